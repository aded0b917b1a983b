import { LRUCache } from 'lru-cache';
import { FIRST_YEAR } from '../limits';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import type { DateOrder } from './date-order';
import { DAY } from './duration';

const MONTHS = 'january february march april may june july august september october november december';

/** Days since 1970-01-01: the form in which dates are counted and compared. */
export function dayNumber(date: string): number {
  return Date.parse(date) / DAY;
}

const dates = new LRUCache<number, string>({
  max: 4000,
  memoMethod: (day) => new Date(day * DAY).toISOString().split('T')[0]!,
});

export function dateOfDay(day: number): string {
  return dates.memo(day);
}

/** 0 is Sunday. */
export function weekdayOf(day: number): number {
  return new Date(day * DAY).getUTCDay();
}

/** `month` counts from 1. */
export function daysInMonth(year: number, month: number): number {
  return new Date(Date.UTC(year, month, 0)).getUTCDate();
}

/** Reads a date as people type it. `order` settles 1/5/2027, which is refused without it. */
export function parseDate(text: string, order?: DateOrder): string {
  const [year, month, day] = dateParts(text.normalize('NFKC').trim().toLowerCase(), order);
  if (!year || !month || !day || year < FIRST_YEAR || month > 12 || day > daysInMonth(year, month)) {
    throw new Refusal('invalid', msg('not_date', { text }));
  }
  return dateOfDay(Date.UTC(year, month - 1, day) / DAY);
}

function dateParts(text: string, order?: DateOrder): number[] {
  const yearFirst =
    /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?) ?[日号]?$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (yearFirst) return yearFirst.slice(1).map(Number);

  const [, first = '', second = '', year] =
    /^(\d\d?|[a-z]{3,})(?:st|nd|rd|th)?[-/., ]+(\d\d?|[a-z]{3,})(?:st|nd|rd|th)?[-/., ]+(\d{4})$/.exec(
      text,
    ) ?? [];
  if (!year) return [];
  const dayFirst = [Number(year), monthNumber(second), Number(first)];
  const monthFirst = [Number(year), monthNumber(first), Number(second)];
  if (/\D/.test(first) || Number(second) > 12) return monthFirst;
  if (/\D/.test(second) || Number(first) > 12 || Number(first) === Number(second)) return dayFirst;
  if (order) return order === 'day_first' ? dayFirst : monthFirst;
  throw new Refusal(
    'invalid',
    msg('date_order_unclear', { text, dayFirst: dayFirst.join('-'), monthFirst: monthFirst.join('-') }),
  );
}

function monthNumber(text: string): number {
  return Number(text) || MONTHS.split(' ').findIndex((name) => name.startsWith(text)) + 1;
}
