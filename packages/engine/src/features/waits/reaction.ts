import { idsOf } from '@daywheel/core/ids-of';
import { isPending } from '@daywheel/core/lifecycle/states';
import type { Statement } from '../../database/transaction';
import type { Reaction } from '../../lifecycle/reactions';
import { interruptWaits } from '../../lifecycle/transitions/waits';

const FORGET: Statement = {
  name: 'forget_waits',
  text: 'DELETE FROM wait WHERE instance_id = ANY($1::bigint[])',
};

export const waitsReaction: Reaction = {
  /** A rerun waits afresh, and an instance that ends while it waits is probed no more. */
  async onMoved(tx, moved) {
    const own = moved.filter(({ parentId, state }) => parentId === null && state !== 'succeeded');
    const rerun = own.filter(({ was, state }) => !isPending(was) && state === 'waiting');
    const givenUp = own.filter(({ was, state }) => was === 'waiting' && !isPending(state));
    if (rerun.length > 0) await tx.run(FORGET, [idsOf(rerun)]);
    if (givenUp.length > 0) await interruptWaits(tx, idsOf(givenUp));
  },
};
