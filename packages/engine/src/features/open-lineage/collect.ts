import { idsOf } from '@daywheel/core/ids-of';
import { DAY } from '@daywheel/core/time/duration';
import { tablesOfVersions } from '../../lifecycle/reads/version-tables';
import { ownerFor } from '../../lifecycle/reads/owner';
import type { Engine } from '../../runtime/engine';
import type { RunFacts } from './event';

// Attempts get their ids under the writer's lock, and so appear in the order of those. A cursor therefore finds every
// one, and dispatch does nothing for OpenLineage.

const BATCH = 500;

/**
 * Call it before any attempt can start. The first time, it leaves out all earlier attempts. After a time without a
 * receiver, it leaves out all but the last day's.
 */
export async function placeCursor(engine: Engine): Promise<void> {
  await engine.query(
    `INSERT INTO open_lineage_cursor AS c (attempt_id) SELECT coalesce(max(id), 0) FROM attempt
     ON CONFLICT (is_only) DO UPDATE SET attempt_id = coalesce(
       (SELECT id FROM attempt WHERE id > c.attempt_id
          AND started_at < (SELECT started_at FROM attempt ORDER BY id DESC LIMIT 1) - ${DAY} ORDER BY id DESC LIMIT 1),
       c.attempt_id)`,
  );
}

interface Started extends Omit<RunFacts, 'reads' | 'writes'> {
  id: number;
  versionId: number;
  isSent: boolean;
}

const STARTED = `
  SELECT a.id, a.version_id AS "versionId", a.started_at AS "startedAt", i.plan_time AS "planTime", p.name AS project,
    p.environment, t.name AS task, v.type, ${ownerFor("v.definition->>'owner'")} AS owner, i.parent_id IS NULL AND NOT v.is_draft AS "isSent"
  FROM (SELECT id, instance_id, version_id, started_at FROM attempt WHERE id > $1 ORDER BY id LIMIT ${BATCH}) a
    JOIN instance i ON i.id = a.instance_id JOIN version v ON v.id = a.version_id JOIN task t ON t.id = i.task_id
    JOIN project p ON p.id = i.project_id
  ORDER BY a.id`;

/** Of two servers that have read the same attempts, only one moves the cursor and stores them. */
const STORE = `
  WITH moved AS (UPDATE open_lineage_cursor SET attempt_id = $2 WHERE attempt_id = $1 RETURNING attempt_id)
  INSERT INTO open_lineage_run (attempt_id, facts)
  SELECT r.id, r.facts FROM jsonb_to_recordset($3) AS r (id bigint, facts jsonb), moved RETURNING attempt_id AS id`;

/** A workflow's attempt ends when it has unfolded, and gets its real outcome when its steps have ended. */
const NOTE_ENDS = `
  WITH ended AS MATERIALIZED (
    SELECT r.attempt_id, jsonb_build_object('at', coalesce(a.ended_at, $1::bigint), 'exitCode', a.exit_code,
      'reason', CASE WHEN a.id IS NULL THEN 'taken_back' ELSE a.reason END) AS ending
    FROM open_lineage_run r LEFT JOIN LATERAL (SELECT * FROM attempt WHERE id = r.attempt_id OFFSET 0) a ON true
    WHERE r.ending IS NULL AND (a.id IS NULL OR (a.ended_at IS NOT NULL
      AND NOT EXISTS (SELECT FROM instance WHERE id = a.instance_id AND attempts = a.number AND state = 'running' OFFSET 0)))
    LIMIT ${BATCH}
  )
  UPDATE open_lineage_run r SET ending = e.ending, due_at = coalesce(due_at, 0) FROM ended e
  WHERE r.attempt_id = e.attempt_id AND r.ending IS NULL RETURNING r.attempt_id AS id`;

/** Stores a batch of new attempts and one of ends. Returns the attempts that have a new event. */
export async function collectEvents(engine: Engine): Promise<{ ids: number[]; hasMore: boolean }> {
  const [cursor] = await engine.query<{ id: number }>('SELECT attempt_id AS id FROM open_lineage_cursor');
  const started = await engine.query<Started>(STARTED, [cursor!.id]);
  const stored = started.length > 0 ? await storeRuns(engine, cursor!.id, started) : [];
  const ended = await engine.query<{ id: number }>(NOTE_ENDS, [engine.clock.now()]);
  return {
    ids: [...new Set(idsOf([...stored, ...ended]))],
    hasMore: started.length === BATCH || ended.length === BATCH,
  };
}

async function storeRuns(engine: Engine, cursor: number, started: Started[]): Promise<{ id: number }[]> {
  const sent = started.filter(({ isSent }) => isSent);
  const tables = await tablesOfVersions(engine, [...new Set(sent.map(({ versionId }) => versionId))]);
  const runs = sent.map(({ id, versionId, isSent: _isSent, ...facts }) => ({
    id,
    facts: { ...facts, reads: [], writes: [], ...tables.get(versionId) } satisfies RunFacts,
  }));
  return engine.query<{ id: number }>(STORE, [cursor, started.at(-1)!.id, JSON.stringify(runs)]);
}
