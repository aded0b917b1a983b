import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { formatTimeOfDay, parseTimeOfDay } from '../time/time-of-day';

// The short forms of a schedule, each from what people type to its canonical spelling.

const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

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
  throw new Refusal('invalid', msg('not_weekday', { text }));
}

export function respellHourly(typed: string): string {
  const [, minutes, seconds] = /^([0-5]?\d):([0-5]\d)$/.exec(typed.normalize('NFKC').trim()) ?? [];
  if (minutes) return `${minutes.padStart(2, '0')}:${seconds}`;
  throw new Refusal('invalid', msg('not_minutes_and_seconds', { text: typed }));
}

export function respellDaily(typed: string): string {
  return formatTimeOfDay(parseTimeOfDay(typed));
}

function dayAndTime(typed: string, example: string): [day: string, time: string] {
  const [, day, time] = /^([^,\s]+)[,\s]+(\d[^,]*)$/.exec(typed.normalize('NFKC').trim()) ?? [];
  if (day && time) return [day, respellDaily(time)];
  throw new Refusal('invalid', msg('not_day_and_time', { text: typed, example }));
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
  throw new Refusal('invalid', msg('not_day_of_month', { day }));
}
