import { columns, type Queryable } from '../database/connection';
import { removedSuccesses } from '../retention/removed-successes';

/** Removes the times at which the task has a success, scheduled or backfilled. */
export async function dropSucceeded(
  db: Queryable,
  times: Map<number, Set<number> | Map<number, unknown>>,
): Promise<number> {
  const spans = [...times].map(([taskId, ofTask]) => {
    const sorted = Float64Array.from(ofTask.keys()).sort();
    return { taskId, first: sorted[0], last: sorted.at(-1) };
  });
  const rows = await db.query<{ taskId: number; times: number[] }>(
    `SELECT s.task_id AS "taskId", to_json(ARRAY(
       SELECT plan_time FROM instance WHERE task_id = s.task_id AND plan_time BETWEEN s.first AND s.last
         AND origin >= 0 AND parent_id IS NULL AND state = 'succeeded'
     )) AS times FROM unnest($1::int[], $2::bigint[], $3::bigint[]) AS s (task_id, first, last)`,
    columns(spans, 'taskId', 'first', 'last'),
  );
  let dropped = 0;
  for (const { taskId, times: succeeded } of [...rows, ...(await removedSuccesses(db, spans))]) {
    for (const time of succeeded) dropped += Number(times.get(taskId)?.delete(time));
  }
  return dropped;
}
