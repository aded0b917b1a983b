import { type Message, msg } from '../messages/message';
import type { RequestState, RequestView } from './approvals';

/** What became of a closed request. */
export function outcomeOf(request: Pick<RequestView, 'id' | 'state' | 'closedBy' | 'supersededBy'>): Message {
  const { id, state, closedBy, supersededBy } = request;
  if (state === 'outdated') return msg('request_outdated', { id });
  return msg('request_is', { id, state: nameOfState(state), by: closedBy, later: supersededBy });
}

export const nameOfState = (state: RequestState): Message =>
  msg(state === 'outdated' ? 'request_is_outdated' : `request_${state}`);
