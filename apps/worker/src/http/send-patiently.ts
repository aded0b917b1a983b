import { setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '@daywheel/core/refusal';
import { formatDuration, SECOND } from '@daywheel/core/time/duration';
import { causeOf } from '@daywheel/engine/credentials/cause';
import type { AttemptLog } from '../logs/attempt-log';
import { type HttpRequest, type HttpResponse, sendRequest } from './send-request';

const FIRST_PAUSE = SECOND / 2;
const LONGEST_PAUSE = 30 * SECOND;

/** Sends a request again, with growing pauses, while it fails in a way that may pass. `timeout` is for each try. */
export async function sendPatiently(
  request: HttpRequest,
  { tries, timeout }: { tries: number; timeout: number },
  { log, signal }: { log: AttemptLog; signal: AbortSignal },
): Promise<HttpResponse> {
  for (let tried = 1; ; tried++) {
    let fault: string;
    try {
      const response = await sendWithin(request, timeout, signal);
      const { status, statusText } = response;
      if (tried === tries || !(status >= 500 || status === 408 || status === 429)) return response;
      fault = `The answer was ${status} ${statusText}.`;
    } catch (error) {
      if (tried === tries || signal.aborted || error instanceof Refusal) throw error;
      fault = causeOf(error);
    }
    const pause = Math.min(FIRST_PAUSE * 2 ** (tried - 1), LONGEST_PAUSE);
    log.line(`${fault} Trying again in ${formatDuration(pause)}.`);
    await delay(pause, undefined, { signal });
  }
}

async function sendWithin(request: HttpRequest, timeout: number, signal: AbortSignal): Promise<HttpResponse> {
  const late = AbortSignal.timeout(timeout);
  try {
    return await sendRequest(request, AbortSignal.any([signal, late]));
  } catch (error) {
    throw late.aborted ? new Error(`There was no answer within ${formatDuration(timeout)}.`) : error;
  }
}
