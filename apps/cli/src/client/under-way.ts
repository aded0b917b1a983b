import { msg } from '@daywheel/core/messages/message';
import { say } from '../language';
import type { ClientFlags } from './command';
import { connect } from './connect';
import { printError } from './printable';

/** A read does not wait for a large change, so the user is told when it may show only a part of one. */
export async function notingChanges<T>(
  flags: ClientFlags,
  project: string,
  read: () => Promise<T>,
): Promise<T> {
  for (const { id, kind, actor, state, ...change } of await connect(flags).call('GET /changes')) {
    if (change.project !== project || (state !== 'carrying_out' && state !== 'stuck')) continue;
    const what = msg('change_by', { kind: msg('change_kind', { kind }), actor });
    printError(say(msg('change_partly_shown', { id, what })));
  }
  return read();
}
