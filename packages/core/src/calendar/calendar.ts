import { MAX_CALENDAR_DAYS } from '../limits';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { addDays } from '../time/zone';

/** A holiday, or an extra working day. */
export interface CalendarDay {
  date: string;
  working: boolean;
  name: string;
}

export interface Calendar {
  /** The weekdays that are off unless `days` says otherwise. 0 is Sunday. */
  weekend: number[];
  days: CalendarDay[];
}

export const DEFAULT_WEEKEND = [0, 6];

/** How many days before it runs out a calendar raises an alert. */
const WARNING_DAYS = 30;

/** One entry for each date, in order. Of two for a date, the later wins. */
export function mergeDays(...lists: CalendarDay[][]): CalendarDay[] {
  const byDate = new Map(lists.flat().map((day) => [day.date, day]));
  if (byDate.size > MAX_CALENDAR_DAYS) {
    throw new Refusal('too_large', msg('calendar_too_many_dates', { limit: MAX_CALENDAR_DAYS }));
  }
  return [...byDate.values()].sort((a, b) => (a.date < b.date ? -1 : 1));
}

/** The edits that led from `opened` to `edited`, made to `latest`, so that what others saved meanwhile stays. */
export function withEdits(latest: Calendar, opened: Calendar, edited: Calendar): Calendar {
  const keyOf = ({ date, working, name }: CalendarDay): string => `${date} ${working} ${name}`;
  const [before, after] = [new Set(opened.days.map(keyOf)), new Set(edited.days.map(keyOf))];
  const isSameWeekend =
    opened.weekend.toSorted((a, b) => a - b).join() === edited.weekend.toSorted((a, b) => a - b).join();
  return {
    weekend: (isSameWeekend ? latest : edited).weekend,
    days: mergeDays(
      latest.days.filter((day) => after.has(keyOf(day)) || !before.has(keyOf(day))),
      edited.days.filter((day) => !before.has(keyOf(day))),
    ),
  };
}

/** The end of the last year whose holidays are listed; null if none are. */
export function coveredUntil({ days }: Pick<Calendar, 'days'>): string | null {
  const last = days.at(-1);
  return last ? endOfListedYear(last.date) : null;
}

/** A year's list often reaches into the New Year break, so the first week of January does not count for its own year. */
export function endOfListedYear(lastDate: string): string {
  return `${addDays(lastDate, -7).slice(0, 4)}-12-31`;
}

export function isRunningOut(until: string | null, today: string): boolean {
  return until !== null && until < addDays(today, WARNING_DAYS);
}
