import type { Timeline } from '@daywheel/core/schedule/timeline';
import type { Tx } from '../../lifecycle/tx';
import type { Abandoned } from '../../runtime/changes/kind';
import { isDormant } from '../../scheduling/generation/horizon';
import { stopScheduling } from './offline';

/**
 * A task that has its new timeline, and not yet its instances, may also wait for an upstream that was never stored.
 * It goes offline, and the next publish brings it back.
 */
export async function stopHalfPublished(tx: Tx, { frozen, actor }: Abandoned<unknown>): Promise<void> {
  const tasks = await tx.query<{ taskId: number; timeline: Timeline; until: number }>(
    `SELECT id AS "taskId", timeline, /* not null */ generated_until AS until FROM task
     WHERE $1::text::int4multirange @> id AND generate_due_at IS NULL AND generated_until IS NOT NULL`,
    [frozen],
  );
  const halfDone = tasks.filter(({ timeline, until }) => !isDormant(timeline, until));
  await stopScheduling(tx, halfDone, { cause: 'task_offline', actor }, tx.now);
}
