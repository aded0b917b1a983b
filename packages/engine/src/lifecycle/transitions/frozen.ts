import { columns } from '../../database/connection';
import type { Tx } from '../tx';

// A large change is carried out over many transactions. Meanwhile its tasks are frozen: they start nothing and are
// not generated, so nothing acts on a change that is half done.

/** The subquery runs once for a statement, and each row costs a binary search. */
const FROZEN_TASKS = "(SELECT range_agg(ids) FROM change, unnest(frozen) ids WHERE state = 'carrying_out')";

/** True if the task whose id is in this column is frozen. */
export const isFrozen = (taskId: string): string => `((${FROZEN_TASKS} @> ${taskId}) IS TRUE)`;

export interface Deferral {
  id: number;
  taskId: number;
  planTime: number;
}

/** Notes instances of frozen tasks to look at again when their change has been carried out. */
export async function defer(tx: Tx, deferrals: Deferral[]): Promise<void> {
  if (deferrals.length === 0) return;
  await tx.query(
    `INSERT INTO change_deferral (change_id, plan_time, instance_id)
     SELECT c.id, d.plan_time, d.id FROM unnest($1::bigint[], $2::int[], $3::bigint[]) AS d (id, task_id, plan_time)
       JOIN change c ON c.state = 'carrying_out' AND c.frozen @> d.task_id
     ON CONFLICT DO NOTHING`,
    columns(deferrals, 'id', 'taskId', 'planTime'),
  );
}
