import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { isPending } from '@daywheel/core/lifecycle/states';
import type { Tx } from '../database/transaction';
import { record } from '../transitions/move';
import { reconsider } from '../transitions/settle';
import type { Subject } from './subjects';

/** Sets or lifts the pause of instances in any state. Lifting it starts the wait for a timeout again. */
export async function setPaused(tx: Tx, instances: Subject[], paused: boolean, cause: Cause): Promise<void> {
  await tx.query(
    `UPDATE instance SET paused = $2, wait_since = CASE WHEN $2 THEN wait_since ELSE $3 END
     WHERE id = ANY($1::bigint[])`,
    [idsOf(instances), paused, tx.now],
  );
  await record(tx, idsOf(instances.filter(({ state }) => !isPending(state))), cause);
  await reconsider(tx, idsOf(instances), cause);
}
