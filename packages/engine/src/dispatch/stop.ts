import type { Tx } from '../database/transaction';
import { stopRuns } from '../steps/stop';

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
  await stopRuns(tx, instanceIds, stopFor);
}
