import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { record } from '../../lifecycle/transitions/move';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';

/** A probe that is under way may have looked too early, so it is disowned. */
export async function probeNow(tx: Tx, ids: number[], cause: Cause): Promise<void> {
  const due = await tx.query<{ id: number }>(
    `UPDATE wait SET due_at = least(due_at, $2), worker_id = NULL
     WHERE instance_id = ANY($1::bigint[]) AND state = 'probing' RETURNING instance_id AS id`,
    [ids, tx.now],
  );
  await record(tx, idsOf(due), cause);
  tx.signals.add('probes');
}

/** The instances start without their data, once nothing else holds them back. */
export async function waiveWaits(tx: Tx, ids: number[], cause: Cause): Promise<void> {
  const waived = await tx.query<{ id: number }>(
    `INSERT INTO wait AS w (instance_id, project_id, pool, state)
     SELECT id, project_id, pool, 'waived' FROM instance WHERE id = ANY($1::bigint[]) AND (state IN ('waiting', 'paused')) IS TRUE
     ON CONFLICT (instance_id) DO UPDATE SET state = 'waived', due_at = NULL, worker_id = NULL WHERE w.state <> 'met'
     RETURNING instance_id AS id`,
    [ids],
  );
  await record(tx, idsOf(waived), cause);
  await reconsider(tx, idsOf(waived), { cause: 'schedule' });
}
