import type { PlanTimes } from '@daywheel/core/api/publish-preview';
import { formatTime } from '@daywheel/core/time/zone';

const TIMES_SHOWN = 5;

export const NO_TIMES: PlanTimes = { count: 0, first: [] };

export function planTimes(items: ({ planTime: number } | number)[], zone: string): PlanTimes {
  if (items.length === 0) return NO_TIMES;
  const first = items
    .slice(0, TIMES_SHOWN)
    .map((item) => formatTime(typeof item === 'number' ? item : item.planTime, zone));
  return { count: items.length, first };
}
