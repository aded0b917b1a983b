import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { PauseReason } from '@daywheel/core/lifecycle/states';
import { ENDED } from '../../database/ended-states';
import type { Tx } from '../tx';
import { record } from './move';
import { reconsider } from './settle';

/** Gives instances one more reason to be paused, and returns those that lacked it. The caller reconsiders them. */
export async function addPause(
  tx: Tx,
  ids: number[],
  reason: PauseReason,
  evenIfEnded = true,
): Promise<number[]> {
  if (ids.length === 0) return [];
  const changed = await tx.query<{ id: number }>(
    `UPDATE instance SET paused = true, paused_for = paused_for || $2::text
     WHERE id = ANY($1::bigint[]) AND $2 <> ALL(paused_for) AND ($3 OR state NOT IN ${ENDED}) RETURNING id`,
    [ids, reason, evenIfEnded],
  );
  return idsOf(changed);
}

/** Lifting the last reason starts the wait for a timeout again. The caller reconsiders the instances returned. */
export async function liftPause(tx: Tx, ids: number[], reasons: readonly PauseReason[]): Promise<number[]> {
  if (ids.length === 0) return [];
  const changed = await tx.query<{ id: number }>(
    `UPDATE instance SET paused = NOT paused_for <@ $2::text[], wait_since = $3,
       paused_for = ARRAY(SELECT reason FROM unnest(paused_for) reason WHERE reason <> ALL($2))
     WHERE id = ANY($1::bigint[]) AND paused_for && $2 RETURNING id`,
    [ids, reasons, tx.now],
  );
  return idsOf(changed);
}

/** Stops or starts what a change of these instances' pause calls for, their workflows' steps included. */
export async function settlePause(tx: Tx, ids: number[], cause: Cause): Promise<void> {
  if (ids.length === 0) return;
  const steps = await tx.query<{ id: number }>(
    `SELECT id FROM step s JOIN instance i USING (id)
     WHERE s.run_id = ANY($1::bigint[]) AND s.id <> s.run_id AND i.state IN ('queued', 'retrying', 'paused')`,
    [ids],
  );
  const moved = new Set(await reconsider(tx, [...ids, ...idsOf(steps)], cause));
  await record(
    tx,
    ids.filter((id) => !moved.has(id)),
    cause,
  );
}

/** No attempt of these instances or of their steps starts until the reason is lifted. Those under way finish. */
export async function pause(tx: Tx, ids: number[], reason: PauseReason, cause: Cause): Promise<void> {
  // An instance keeps only an operator's pause when it ends.
  await settlePause(tx, await addPause(tx, ids, reason, reason === 'operator'), cause);
}
