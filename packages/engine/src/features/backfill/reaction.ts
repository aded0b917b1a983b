import type { Reaction } from '../../lifecycle/reactions';
import { admit } from './admission';

export const backfillReaction: Reaction = {
  onReleased(tx, moved) {
    const own = moved.filter(
      ({ kind, parentId, state }) => kind === 'backfill' && parentId === null && state !== 'queued',
    );
    return admit(
      tx,
      own.map(({ runGroupId }) => runGroupId),
    );
  },
};
