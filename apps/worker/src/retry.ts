import { setTimeout as delay } from 'node:timers/promises';
import { causeOf } from '@daywheel/core/error-cause';
import { Refusal } from '@daywheel/core/refusal';
import type { Logger } from 'pino';

const PAUSE_MS = 500;

/** Repeats a call until it works or is refused. Once `signal` is aborted, the next failure is thrown. */
export async function persist<T>(
  work: () => Promise<T>,
  { what, log, signal }: { what: string; log: Logger; signal: AbortSignal },
): Promise<T> {
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await work();
    } catch (error) {
      if (signal.aborted || error instanceof Refusal) throw error;
      if (!isRetry) log.warn({ cause: causeOf(error) }, `could not ${what}; trying until it works`);
      await delay(PAUSE_MS);
    }
  }
}
