import { environmentFlag } from '../environment';
import { type Message, msg } from '../messages/message';
import type { ChangeView } from './changes';

/** How much of it has been carried out. The last turns follow the last batch, so it stops short of 100. */
export function percentDone({ batches, batchesDone }: ChangeView): number {
  return Math.floor((100 * batchesDone) / (batches + 1));
}

/** Where a long request stands, for the CLI and the console. */
export function progressOf(change: ChangeView, environment: string): Message {
  if (change.state === 'stuck')
    return msg('change_stuck', {
      id: change.id,
      cause: change.error ?? '',
      env: environmentFlag(environment),
    });
  if (change.state === 'carrying_out') return msg('change_carrying_out', { percent: percentDone(change) });
  return msg(`change_${change.state}`);
}
