import type { Actor } from '@daywheel/core/actor';
import type { Tx } from '../../lifecycle/tx';
import { act, type Action } from '../backfill/actions';

/** One that has not started could otherwise run its draft at any later time. A running attempt finishes, and is not retried. */
export async function cancelTestRuns(tx: Tx, projectId: number, actor: Actor): Promise<void> {
  const runs = await tx.query<{ id: number }>(
    `SELECT DISTINCT /* not null */ run_group_id AS id FROM instance i
     WHERE project_id = $1 AND kind = 'manual' AND parent_id IS NULL AND state BETWEEN 'waiting' AND 'paused'
       AND (SELECT is_draft FROM version WHERE id = i.version_id)`,
    [projectId],
  );
  const order = { kill: false, latest: false, cause: { cause: 'drop' as const, actor: actor.name } };
  for (const { id } of runs)
    for (let rest: Action | void = { do: 'drop' }; rest;) rest = await act(tx, rest, { ...order, id });
}
