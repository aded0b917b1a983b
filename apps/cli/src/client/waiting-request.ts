import type { WaitingRequest } from '@daywheel/core/api/publish-preview';
import { PROD } from '@daywheel/core/environment';
import { t } from '../language';
import type { ClientFlags } from './command';
import { connect } from './connect';
import { print } from './print';
import { printError } from './printable';

/** The exit status when a change has become a request for approval. */
const WAITS_FOR_APPROVAL = 3;

export async function reportWaiting(
  { project, id, isRepeat }: WaitingRequest,
  flags: ClientFlags,
): Promise<void> {
  const { link } = await connect(flags, PROD).call('GET /projects/:project/requests/:requestId', {
    params: { project, requestId: id },
  });
  (flags.json ? printError : print)(t('request_made', { id, link, isRepeat }));
  process.exitCode = WAITS_FOR_APPROVAL;
}
