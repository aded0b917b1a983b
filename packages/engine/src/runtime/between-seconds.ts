import { SECOND } from '@daywheel/core/time/duration';

/** Plan times are whole seconds. This shortens a long pause to end on a half second, out of their way. */
export function betweenSeconds(pause: number, now = Date.now()): number {
  return pause < 1.5 * SECOND ? pause : pause - ((now + pause - SECOND / 2) % SECOND);
}
