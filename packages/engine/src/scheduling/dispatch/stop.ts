import type { Cause } from '@daywheel/core/lifecycle/causes';
import type { Tx } from '../../lifecycle/tx';

/**
 * Asks the workers to kill these instances' attempts. Each instance stays `running` until its processes are gone
 * or its worker is lost; then it fails with `killed`, or for a rerun goes back to waiting.
 */
export async function stopIfRunning(tx: Tx, instanceIds: number[], stopFor: 'kill' | 'rerun'): Promise<void> {
  if (instanceIds.length === 0) return;
  await tx.query(
    'UPDATE attempt SET stop_for = $2 WHERE instance_id = ANY($1::bigint[]) AND ended_at IS NULL',
    [instanceIds, stopFor],
  );
  tx.signals.add('stop');
  for (const reaction of tx.reactions) await reaction.onStopping?.(tx, instanceIds, stopFor);
}

/** Forbids further attempts of these running instances. A workflow goes on with its steps, but retries none. */
export async function callOff(tx: Tx, runningIds: number[], cause: Cause): Promise<void> {
  await tx.query(
    `WITH attempts AS (
       UPDATE attempt SET stop_for = 'kill' WHERE instance_id = ANY($1::bigint[]) AND ended_at IS NULL AND stop_for = 'rerun'
     ), runs AS (UPDATE step SET stop_for = 'kill' WHERE id = ANY($1) AND stop_for = 'rerun')
     UPDATE instance SET called_off = true WHERE id = ANY($1)`,
    [runningIds],
  );
  for (const reaction of tx.reactions) await reaction.onCalledOff?.(tx, runningIds, cause);
}
