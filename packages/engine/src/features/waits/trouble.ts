import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import { MINUTE } from '@daywheel/core/time/duration';
import type { Queryable } from '../../database/connection';
import { TAKES_WORK } from '../../scheduling/dispatch/workers';

export type WaitTrouble = 'probe_failed' | 'not_probed';

/** A probe that no worker has taken this long after it fell due is reported, even if the pool has workers. */
const OVERDUE = 5 * MINUTE;

/** What is wrong with the wait `d`, or null if nothing is. `now` is an SQL expression. */
export const troubleOf = (now: string): string => `CASE WHEN d.due_at IS NULL THEN NULL
  WHEN d.due_at < ${now} - ${OVERDUE}
    OR (d.due_at <= ${now} AND d.pool <> ALL(ARRAY(SELECT pool FROM worker w WHERE ${TAKES_WORK}))) THEN 'not_probed'
  WHEN d.outcome = 'broken' THEN 'probe_failed' END`;

export interface TroubledWait {
  instanceId: number;
  projectId: number;
  taskId: number;
  trouble: WaitTrouble;
  pool: string;
  dueAt: number;
  answer: string | null;
}

/** The waits that will not end by themselves, in these projects or else in all. Test runs of drafts are left out. */
export function troubledWaits(
  db: Queryable,
  now: number,
  projects: number[] | null,
): Promise<TroubledWait[]> {
  return db.query<TroubledWait>(
    `SELECT i.id AS "instanceId", i.project_id AS "projectId", i.task_id AS "taskId", /* not null */ trouble, d.pool,
       /* not null */ d.due_at AS "dueAt", d.answer
     FROM wait d, LATERAL (SELECT ${troubleOf('$1::bigint')} AS trouble) found,
       LATERAL (SELECT * FROM instance WHERE id = d.instance_id OFFSET 0) i
     WHERE d.due_at IS NOT NULL AND ($2::int[] IS NULL OR d.project_id = ANY($2)) AND trouble IS NOT NULL
       AND i.state = 'waiting' AND NOT (SELECT is_draft FROM version WHERE id = i.version_id)
     ORDER BY i.plan_time, i.id LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
    [now, projects],
  );
}
