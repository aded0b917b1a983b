import { idsOf } from '@daywheel/core/ids-of';
import type { Engine } from '../../runtime/engine';

const BATCH = 100;

// Attempts are numbered as they start, so the old logs are the first.
const NEXT_LOGS = `
  SELECT /* not null */ l.id, (a.started_at >= $2) IS TRUE AS "isYoung", (a.id IS NULL OR a.ended_at < $2) IS TRUE AS "isOver"
  FROM (
    (SELECT DISTINCT attempt_id AS id FROM log_chunk WHERE attempt_id > $1 ORDER BY 1 LIMIT ${BATCH})
    UNION (SELECT DISTINCT attempt_id FROM log_object WHERE attempt_id > $1 AND NOT is_removed ORDER BY 1 LIMIT ${BATCH})
    ORDER BY 1 LIMIT ${BATCH}
  ) l
  LEFT JOIN attempt a USING (id) ORDER BY l.id`;

// Jobs delete the objects, so a log store that is down does not hold retention up.
const REMOVE = `
  WITH marked AS (UPDATE attempt SET log_removed = true WHERE id = ANY($1::bigint[])),
  objects AS (UPDATE log_object SET is_removed = true WHERE attempt_id = ANY($1::bigint[]))
  DELETE FROM log_chunk WHERE attempt_id = ANY($1::bigint[])`;

/** Removes the logs of attempts that ended before the cutoff. */
export async function* removeLogs(engine: Engine, cutoff: number): AsyncGenerator<void> {
  for (let after = 0; ;) {
    const logs = await engine.query<{ id: number; isYoung: boolean; isOver: boolean }>(NEXT_LOGS, [
      after,
      cutoff,
    ]);
    if (logs.every(({ isYoung }) => isYoung)) return;
    await engine.query(REMOVE, [idsOf(logs.filter(({ isOver }) => isOver))]);
    after = logs.at(-1)!.id;
    yield;
  }
}
