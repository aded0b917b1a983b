import { LRUCache } from 'lru-cache';
import { dayNumber, daysInMonth, weekdayOf } from '../time/date';
import { DAY } from '../time/duration';
import { type Calendar, DEFAULT_WEEKEND } from './calendar';

/**
 * A calendar without its names, small enough for each task's timeline to carry: the weekend's digits, a
 * colon, then the distance in days from each exception to that rule to the next. `06:20819,38,1`
 */
export type WorkingDays = `${string}:${string}`;

/** A project's calendars, by name. */
export type Calendars = ReadonlyMap<string, WorkingDays>;

export function workingDaysOf({ weekend, days }: Calendar): WorkingDays {
  const exceptions = days
    .filter(({ date, working }) => working === weekend.includes(weekdayOf(dayNumber(date))))
    .map(({ date }) => dayNumber(date));
  return `${weekend.join('')}:${exceptions.map((day, index) => day - (exceptions[index - 1] ?? 0)).join()}`;
}

export const MONDAY_TO_FRIDAY = workingDaysOf({ weekend: DEFAULT_WEEKEND, days: [] });

const tests = new LRUCache<WorkingDays, (day: number) => boolean>({
  max: 200,
  memoMethod: (calendar) => {
    const [weekend = '', distances] = calendar.split(':');
    let last = 0;
    const exceptions = new Set(
      distances ? distances.split(',').map((distance) => (last += Number(distance))) : [],
    );
    return (day) => weekend.includes(`${weekdayOf(day)}`) === exceptions.has(day);
  },
});

/** Tells whether a day is a working day or, with `nth`, that working day of its month. -1 is the last. */
export function workingDayRule(calendar: WorkingDays, nth?: number): (day: number) => boolean {
  const isWorking = tests.memo(calendar);
  if (!nth) return isWorking;
  return (day) => {
    if (!isWorking(day)) return false;
    const date = new Date(day * DAY);
    const first = day - date.getUTCDate() + 1;
    const length = daysInMonth(date.getUTCFullYear(), date.getUTCMonth() + 1);
    const working = Array.from({ length }, (_, index) => first + index).filter(isWorking);
    return working.at(nth > 0 ? nth - 1 : nth) === day;
  };
}
