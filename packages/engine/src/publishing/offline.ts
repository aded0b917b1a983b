import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { takeOffline } from '@daywheel/core/schedule/timeline';
import type { Tx } from '../database/transaction';
import type { Moved } from '../transitions/move';
import { transition } from '../transitions/settle';
import { loadTasks } from './candidates';
import { recordTasks } from './versions';

/** Stops scheduling these tasks, and returns the instances that this skipped. The caller checks their downstream. */
export async function goOffline(tx: Tx, taskIds: number[], cause: Cause): Promise<Moved[]> {
  if (taskIds.length === 0) return [];
  const tasks = await loadTasks(tx, "t.id = ANY($1::int[]) AND t.state IN ('scheduling', 'paused')", [
    taskIds,
  ]);
  const ids = tasks.map(({ taskId }) => taskId);
  // Slots that generation has yet to catch up on will never have an instance, so they too count as offline.
  const timelines = tasks.map(({ timeline, generatedUntil }) =>
    JSON.stringify(takeOffline(timeline, Math.min(tx.now, (generatedUntil ?? Infinity) - 1))),
  );
  await tx.query(
    `UPDATE task t SET state = 'offline', timeline = n.timeline, generated_until = NULL, generate_due_at = NULL,
       generation_error = NULL
     FROM unnest($1::int[], $2::jsonb[]) AS n (id, timeline) WHERE t.id = n.id`,
    [ids, timelines],
  );
  await recordTasks(tx, ids, cause);
  const unstarted = await tx.query<{ id: number; was: InstanceState }>(
    `SELECT id, state AS was FROM instance
     WHERE task_id = ANY($1::int[]) AND origin = 0 AND parent_id IS NULL AND state IN ('waiting', 'paused', 'queued')`,
    [ids],
  );
  return transition(
    tx,
    unstarted.map((instance) => ({ ...instance, state: 'skipped', reason: 'offline' })),
    cause,
  );
}
