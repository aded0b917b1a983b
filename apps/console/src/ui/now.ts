import { SECOND } from '@daywheel/core/time/duration';
import { localDate } from '@daywheel/core/time/zone';
import { useSyncExternalStore } from 'react';
import { useProject } from '../session';

function everySecond(listener: () => void): () => void {
  const timer = setInterval(listener, SECOND);
  return () => clearInterval(timer);
}

/** The time, rounded down to `step`. The component renders again when that changes. */
export function useNow(step = SECOND): number {
  return useSyncExternalStore(everySecond, () => Math.floor(Date.now() / step) * step);
}

/** The date in the project's zone, which turns at midnight. */
export function useToday(): string {
  const { timezone } = useProject();
  return useSyncExternalStore(everySecond, () => localDate(Date.now(), timezone));
}
