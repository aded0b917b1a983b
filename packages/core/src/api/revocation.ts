import { type Message, msg } from '../messages/message';
import type { WorkerTokenView } from './worker-tokens';

/** What revoking the token would stop. */
export function revocationOf({ workers }: WorkerTokenView): Message {
  if (workers.length === 0) return msg('worker_token_unused');
  return msg('worker_token_in_use', {
    hosts: workers.map(({ host }) => host),
    running: workers.reduce((sum, { running }) => sum + running, 0),
  });
}
