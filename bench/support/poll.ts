import { setTimeout as delay } from 'node:timers/promises';
import { MINUTE } from '@daywheel/core/time/duration';

const LONGEST_WAIT = 15 * MINUTE;

/** Each look costs the product that is being measured, so the caller chooses how often. */
export async function pollUntil(
  what: string,
  every: number,
  isDone: () => boolean | Promise<boolean>,
): Promise<void> {
  const deadline = Date.now() + LONGEST_WAIT;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for: ${what}`);
    await delay(every);
  }
}
