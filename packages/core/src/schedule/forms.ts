import { Refusal } from '../refusal';
import { formatTimeOfDay, parseTimeOfDay } from '../time/time-of-day';

// The short forms of a schedule, each from what people type to its canonical spelling.

export const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

/** `L` is the last day of the month. */
export type MonthDate = number | 'L';

export function shortWeekday(weekday: number): string {
  return WEEKDAYS[weekday]?.slice(0, 3) ?? '';
}

/** 0 is Sunday. */
export function parseWeekday(text: string): number {
  const typed = text.trim().toLowerCase();
  if (/^[0-7]$/.test(typed)) return Number(typed) % 7;
  const chinese = /^(?:周|星期|礼拜)([日一二三四五六天])$/.exec(typed)?.[1];
  if (chinese) return '日一二三四五六天'.indexOf(chinese) % 7;
  const weekday = WEEKDAYS.findIndex((name) => typed.length >= 2 && name.toLowerCase().startsWith(typed));
  if (weekday >= 0) return weekday;
  throw new Refusal(
    'invalid',
    `"${text}" is not a weekday. Write Mon to Sun, or 0 to 7 with 0 and 7 for Sunday.`,
  );
}

export function respellHourly(typed: string): string {
  const [, minutes, seconds] = /^([0-5]?\d):([0-5]\d)$/.exec(typed.normalize('NFKC').trim()) ?? [];
  if (minutes) return `${minutes.padStart(2, '0')}:${seconds}`;
  throw new Refusal(
    'invalid',
    `"${typed}" is not minutes and seconds past the hour. Half past is "30:00"; every two hours is minutes_interval: 120.`,
  );
}

export function respellDaily(typed: string): string {
  return formatTimeOfDay(parseTimeOfDay(typed));
}

function dayAndTime(typed: string, example: string): [day: string, time: string] {
  const [, day, time] = /^([^,\s]+)[,\s]+(\d[^,]*)$/.exec(typed.normalize('NFKC').trim()) ?? [];
  if (day && time) return [day, respellDaily(time)];
  throw new Refusal(
    'invalid',
    `"${typed}" is not one day and a time, like "${example}" with its quotes. For several days, use cron.`,
  );
}

export function respellWeekly(typed: string): string {
  const [day, time] = dayAndTime(typed, 'Mon,07:00');
  return `${shortWeekday(parseWeekday(day))},${time}`;
}

export function respellMonthly(typed: string): string {
  const [day, time] = dayAndTime(typed, '1,07:00');
  return `${parseMonthDate(day)},${time}`;
}

export function parseMonthDate(day: string): MonthDate {
  if (/^(l|last)$/i.test(day)) return 'L';
  const date = Number(/^(\d\d?)(?:st|nd|rd|th|日|号)?$/i.exec(day)?.[1]);
  if (date >= 1 && date <= 31) return date;
  throw new Refusal('invalid', `"${day}" is not a day of the month. Write 1 to 31, or L for the last.`);
}
