import { setTimeout as delay } from 'node:timers/promises';
import { ApiError } from '@daywheel/core/api/client';
import { MINUTE } from '@daywheel/core/time/duration';
import { t } from '../language';
import type { Flags } from '../setting';
import { type Api, connect } from './connect';
import { ServerAway } from './transport';

const LONGEST_WAIT = 10 * MINUTE;
const LOOK_AGAIN_MS = 500;

/** A server that is stopping answers 503, and a proxy in front of a stopped one 502 to 504. */
function isAway(error: unknown): boolean {
  return error instanceof ServerAway || (error instanceof ApiError && error.status >= 502);
}

/** Connects afresh each time: a restart may change the address and the token in the data directory. */
async function serverReturns(flags: Flags): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT;
  for (;;) {
    await delay(LOOK_AGAIN_MS);
    try {
      await connect(flags).call('GET /projects');
      return;
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}

/** For a long wait on a server that has already answered: repeats `work` once the server is back from a restart. */
export async function acrossRestarts<Result>(
  flags: Flags,
  work: (api: Api) => Promise<Result>,
): Promise<Result> {
  for (let api = connect(flags); ; api = connect(flags)) {
    try {
      return await work(api);
    } catch (error) {
      if (!isAway(error)) throw error;
    }
    console.error(t('server_away'));
    await serverReturns(flags);
  }
}
