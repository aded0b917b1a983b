import type { Reaction } from '../../lifecycle/reactions';
import { admit, ADMITTED_IN_PASSING } from './admission';

export const backfillReaction: Reaction = {
  onReleased(tx, moved) {
    const own = moved.filter(
      ({ kind, parentId, state }) => kind === 'backfill' && parentId === null && state !== 'queued',
    );
    return admit(
      tx,
      own.map(({ runGroupId }) => runGroupId),
      ADMITTED_IN_PASSING,
    );
  },
};
