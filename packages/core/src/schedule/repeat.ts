import { parseTimeOfDay } from '../time/time-of-day';
import type { DayChoice } from './cron';
import { type MonthDate, parseWeekday } from './forms';

/** The `every` setting: a first time of day, and each step after it up to and including the last. */
export interface Repeat {
  minutes?: number;
  hours?: number;
  from?: string;
  to?: string;
  weekdays?: string[];
  dates?: MonthDate[];
}

export const MAX_STEP = { minutes: 1440, hours: 24 };
export const START_OF_DAY = '00:00:00';
export const END_OF_DAY = '23:59:59';

/** Seconds since midnight, ascending. */
export function timesOfRepeat({
  minutes = 0,
  hours = 0,
  from = START_OF_DAY,
  to = END_OF_DAY,
}: Repeat): number[] {
  const [first, last, step] = [parseTimeOfDay(from), parseTimeOfDay(to), hours * 3600 + minutes * 60];
  return Array.from({ length: Math.floor((last - first) / step) + 1 }, (_, index) => first + index * step);
}

export function daysOfRepeat({ weekdays, dates }: Repeat): DayChoice {
  if (weekdays) return { kind: 'weekdays', weekdays: inWeekOrder(weekdays.map(parseWeekday)) };
  return dates ? { kind: 'dates', dates: inMonthOrder(dates) } : { kind: 'all' };
}

/** Monday first. */
export function inWeekOrder(weekdays: number[]): number[] {
  return weekdays.toSorted((a, b) => (a || 7) - (b || 7));
}

export function inMonthOrder(dates: MonthDate[]): MonthDate[] {
  const place = (date: MonthDate): number => (date === 'L' ? 32 : date);
  return dates.toSorted((a, b) => place(a) - place(b));
}
