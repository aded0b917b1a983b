import { openRequest } from '@daywheel/connectors/http/open-request';
import { causeOf } from '@daywheel/core/error-cause';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';

export interface Receiver {
  url: string;
  endpoint: string;
  apiKey?: string;
  /** Of the jobs. */
  namespace: string;
}

export interface Failure {
  /** For the log. It holds nothing of the answer, which may quote the key. */
  cause: string;
  /** The receiver is there, and may object to this one event. */
  isRefusal: boolean;
}

/** 500 is among them because receivers also give it for an event that they cannot store. */
const REFUSALS = [400, 409, 413, 422, 500];

/** The endpoint goes after the address's own path, unless the address ends with it already. */
function addressOf({ url, endpoint }: Receiver): string {
  const base = url.replace(/\/+$/, '');
  const path = endpoint.replace(/^\/+/, '');
  return base.endsWith(`/${path}`) ? base : `${base}/${path}`;
}

/** Gives null if the receiver took the event. */
export async function postEvent(
  receiver: Receiver,
  event: object,
  stopping: AbortSignal,
): Promise<Failure | null> {
  const { apiKey } = receiver;
  // Not `AbortSignal.any`, which in Node 20 leaves something behind on the long-lived signal at each call.
  const abort = new AbortController();
  const stop = (): void => abort.abort();
  const timer = setTimeout(stop, CONNECT_TIMEOUT);
  stopping.addEventListener('abort', stop);
  try {
    const { status, body } = await openRequest(
      {
        method: 'POST',
        url: addressOf(receiver),
        headers: { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
        body: JSON.stringify(event),
      },
      abort.signal,
    );
    body.destroy();
    return status < 300 ? null : { cause: `HTTP ${status}`, isRefusal: REFUSALS.includes(status) };
  } catch (error) {
    return { cause: causeOf(error), isRefusal: false };
  } finally {
    clearTimeout(timer);
    stopping.removeEventListener('abort', stop);
  }
}
