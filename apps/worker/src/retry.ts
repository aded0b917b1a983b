import { setTimeout as delay } from 'node:timers/promises';
import type { Engine } from '@daywheel/engine/runtime/engine';

const PAUSE_MS = 500;

/** Repeats a call to the database until it works. Once `signal` is aborted, the next failure is thrown. */
export async function persist<T>(
  work: (isRetry: boolean) => Promise<T>,
  { what, log, signal }: { what: string; log: Engine['log']; signal: AbortSignal },
): Promise<T> {
  for (let isRetry = false; ; isRetry = true) {
    try {
      return await work(isRetry);
    } catch (error) {
      if (signal.aborted) throw error;
      // The error itself is not logged, because it carries the query's parameters.
      if (!isRetry) log.warn({ cause: String(error) }, `could not ${what}; trying until it works`);
      await delay(PAUSE_MS);
    }
  }
}
