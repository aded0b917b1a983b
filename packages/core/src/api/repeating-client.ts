import { MINUTE, SECOND } from '../time/duration';
import { ApiClient, ApiError, type Arguments, type ResponseOf, type TransportResponse } from './client';
import type { RouteKey } from './routes';

const PAUSES_MS = [200, SECOND];
/** How long an identical request counts as a repeat: after the first was answered, and after it got no answer. */
const DOUBLE_CLICK = SECOND;
const SECOND_TRY = 10 * MINUTE;

interface Change {
  request: string;
  idempotencyKey: string;
  repeatsUntil: number;
}

/** A server that is stopping answers 503, and a proxy in front of a stopped one 502 to 504. */
function isUnanswered(error: unknown): boolean {
  return !(error instanceof ApiError) || (error.status >= 502 && error.status <= 504);
}

/** `crypto.randomUUID` is missing from a page that is served over plain HTTP. */
function randomKey(): string {
  return crypto.getRandomValues(new Uint32Array(4)).join('-');
}

/** Gives each change an idempotency key, so that neither a double click nor a lost answer makes it twice. */
export class RepeatingClient<R extends TransportResponse = TransportResponse> extends ApiClient<R> {
  /** Only the latest change can be repeated: pause, resume, pause are three requests. */
  private latest?: Change;

  /** For a request that changes nothing, although it is not a GET. */
  read<K extends RouteKey>(key: K, ...given: Arguments<K>): Promise<ResponseOf<K>> {
    return super.call(key, ...given);
  }

  override async call<K extends RouteKey>(key: K, ...given: Arguments<K>): Promise<ResponseOf<K>> {
    const input = (given[0] ?? {}) as { params?: object; body?: { dryRun?: boolean }; signal?: AbortSignal };
    if (key.startsWith('GET') || input.body?.dryRun) return this.read(key, ...given);

    const change = this.changeFor(JSON.stringify([key, input.params, input.body]));
    const keyed = [{ ...input, idempotencyKey: change.idempotencyKey }] as unknown as Arguments<K>;
    let unanswered: unknown;
    for (let tries = 0; ; tries++) {
      try {
        const answer = await super.call(key, ...keyed);
        change.repeatsUntil = Date.now() + DOUBLE_CLICK;
        return answer;
      } catch (error) {
        // A restart invalidates the local token, so this refusal does not show whether the earlier try got through.
        if (unanswered && error instanceof ApiError && error.status === 401) throw unanswered;
        change.repeatsUntil = isUnanswered(error) ? Date.now() + SECOND_TRY : 0;
        if (!isUnanswered(error) || input.signal?.aborted) throw error;
        // The first error is the one that tells whether the request got through.
        unanswered ??= error;
        if (tries === PAUSES_MS.length) throw unanswered;
      }
      await new Promise((resolve) => setTimeout(resolve, PAUSES_MS[tries]));
    }
  }

  private changeFor(request: string): Change {
    if (this.latest?.request !== request || Date.now() >= this.latest.repeatsUntil)
      this.latest = { request, idempotencyKey: randomKey(), repeatsUntil: Infinity };
    return this.latest;
  }
}
