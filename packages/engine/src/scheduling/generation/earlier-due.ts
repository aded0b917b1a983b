import { idsOf } from '@daywheel/core/ids-of';
import { DAY } from '@daywheel/core/time/duration';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';
import type { InstanceRow } from './insert-instances';

/** No more than this is generated ahead, so a plan time that passed unseen lies this near the task's latest. */
const GENERATED_AHEAD = 2 * DAY;

const EARLIER = `FROM task_instance
  WHERE task_id = t.task_id AND run_group_id = ${SCHEDULE_GROUP} AND plan_time < t.first`;

/**
 * After downtime or a jump of the clock, new instances are overdue while the timers of older ones have yet to fire.
 * Returns those older ones, which must be looked at first, or `max_active` and `skip_on_overtime` would favour the new.
 */
export async function earlierDue(tx: Tx, overdue: InstanceRow[]): Promise<number[]> {
  if (overdue.length === 0) return [];
  const rows = await tx.query<{ id: number }>(
    `SELECT /* not null */ due.id
     FROM (SELECT task_id, min(plan_time) AS first FROM unnest($2::int[], $3::bigint[]) AS new (task_id, plan_time) GROUP BY 1) t,
     LATERAL (
       SELECT id ${EARLIER} AND plan_time > (SELECT plan_time ${EARLIER} ORDER BY plan_time DESC LIMIT 1) - ${GENERATED_AHEAD}
         AND (state = 'waiting' AND (due_at <= $1 OR unmet = 0 AND NOT held)) IS TRUE
       UNION ALL
       SELECT id FROM task_instance
       WHERE task_id = t.task_id AND state IN ('queued', 'retrying') AND (due_at <= $1) IS TRUE
     ) due`,
    [tx.now, overdue.map(({ template }) => template.taskId), overdue.map(({ planTime }) => planTime)],
  );
  return idsOf(rows);
}
