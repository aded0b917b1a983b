import { setTimeout as delay } from 'node:timers/promises';
import { msg } from '@daywheel/core/messages/message';
import { Refusal, KnownError } from '@daywheel/core/refusal';
import { formatDuration, SECOND } from '@daywheel/core/time/duration';
import { causeOf } from '@daywheel/core/error-cause';
import type { TaskLog } from '../logs/task-log';
import { type HttpRequest, type HttpResponse, sendRequest } from './send-request';

const FIRST_PAUSE = SECOND / 2;
const LONGEST_PAUSE = 30 * SECOND;

export interface RetryPolicy {
  /** For each try. */
  timeout: number;
  /** Decides after each try. The response is null if none came. */
  triesAgain(tried: number, response: HttpResponse | null): boolean;
}

/** The server says that it did nothing with the request, and that it may be sent again. */
export const isDeferred = (status: number): boolean => status === 408 || status === 429;

export const mayPass = (status: number): boolean => status >= 500 || isDeferred(status);

/** Sends a request again, with growing pauses, for as long as `retryPolicy` says. */
export async function sendWithRetries(
  request: HttpRequest,
  retryPolicy: RetryPolicy,
  { log, signal }: { log: TaskLog; signal: AbortSignal },
): Promise<HttpResponse> {
  for (let tried = 1; ; tried++) {
    let fault: string;
    try {
      const response = await sendWithin(request, retryPolicy.timeout, signal);
      if (!retryPolicy.triesAgain(tried, response)) return response;
      fault = `The answer was ${response.status} ${response.statusText}, ${response.size} bytes.`;
    } catch (error) {
      if (signal.aborted || error instanceof Refusal || !retryPolicy.triesAgain(tried, null)) throw error;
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
    throw late.aborted
      ? new KnownError(msg('request_timed_out', { timeout: formatDuration(timeout) }))
      : error;
  }
}
