import type { RequestState, RequestView } from '@daywheel/core/api/approvals';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import type { ReactNode } from 'react';
import { useSay } from '../../i18n/say';
import { ToneTag } from '../../ui/state-tag';
import { useMessages } from './messages';

const TONES: Record<RequestState, InstanceState> = {
  waiting: 'queued',
  approved: 'succeeded',
  rejected: 'failed',
  withdrawn: 'skipped',
  superseded: 'skipped',
  outdated: 'skipped',
  expired: 'skipped',
};

export function RequestStateTag({ state }: { state: RequestState }): ReactNode {
  return <ToneTag tone={TONES[state]}>{useMessages().states[state]}</ToneTag>;
}

export function Author({ request: { author, onBehalfOf } }: { request: RequestView }): ReactNode {
  const say = useSay();
  return onBehalfOf ? say(msg('request_author', { author, person: onBehalfOf })) : author;
}
