import { idsOf } from '@daywheel/core/ids-of';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { rejudgeBelow } from '../../lifecycle/dependencies/rejudging';
import type { Reaction } from '../../lifecycle/reactions';
import type { Moved } from '../../lifecycle/transitions/move';

const isRerun = ({ was, state }: Moved): boolean => hasEnded(was) && state === 'waiting';

export const conditionsReaction: Reaction = {
  async onMoved(tx, moved) {
    // A plain success, which is nearly every move, changes no condition.
    const unusual = moved.filter(
      ({ was, state, parentId }) =>
        (hasEnded(was) || state === 'failed' || state === 'skipped') && parentId === null,
    );
    if (unusual.length === 0) return;
    const those = (test: (one: Moved) => boolean): number[] => idsOf(unusual.filter(test));
    await Promise.all([
      rejudgeBelow(
        tx,
        'blockage',
        those(({ was, state }) => was === 'failed' || state === 'failed'),
      ),
      rejudgeBelow(tx, 'rerun', those(isRerun)),
      rejudgeBelow(
        tx,
        'unskipped',
        those((one) => isRerun(one) && one.was === 'skipped'),
      ),
      rejudgeBelow(
        tx,
        'failure',
        those(({ reason }) => reason === 'marked'),
      ),
    ]);
  },
};
