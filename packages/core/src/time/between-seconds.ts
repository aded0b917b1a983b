import { SECOND } from './duration';

/**
 * Tasks start on whole seconds. This shortens a long pause to end on a half second, so that background work does
 * not delay them.
 */
export function betweenSeconds(pause: number, now = Date.now()): number {
  return pause < 1.5 * SECOND ? pause : pause - ((now + pause - SECOND / 2) % SECOND);
}
