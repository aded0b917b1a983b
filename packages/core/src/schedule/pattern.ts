import { workingDayRule, type WorkingDays } from '../calendar/working-days';
import { FIRST_YEAR, LAST_YEAR } from '../limits';
import { dayNumber } from '../time/date';
import { parseTimeOfDay } from '../time/time-of-day';
import { parseCron } from './cron';
import { parseWeekday } from './forms';
import { daysOfRepeat, type Repeat, timesOfRepeat } from './repeat';
import { dayFields } from './write-cron';

export const SCHEDULE_FORMS = [
  'hourly',
  'daily',
  'weekly',
  'monthly',
  'minutes_interval',
  'every',
  'cron',
] as const;
export const FREQUENCIES = ['minute', 'hour', 'day'] as const;
export type Frequency = (typeof FREQUENCIES)[number];

/** A task's `schedule` setting. It has exactly one of the forms. */
export interface ScheduleSpec {
  hourly?: string;
  daily?: string;
  weekly?: string;
  monthly?: string;
  minutes_interval?: number;
  every?: Repeat;
  cron?: string;
  day_match?: 'both' | 'either';
  /** Only the working days of this calendar have slots. */
  calendar?: string;
  /** Only this working day of each month: 1 is the first, -1 the last. */
  working_day?: number;
  start?: string;
  end?: string;
  skip_on_overtime?: boolean;
  skip_delayed_by?: string;
}

/** What every form comes down to, before a time zone is applied: on which days, and at which times. */
export interface Pattern {
  /** Seconds since midnight, ascending. */
  times: number[];
  /** The session time is the start of the slot's hour or day, or the plan time itself. */
  session: 'hour' | 'day' | 'plan';
  firstDay: number;
  lastDay: number;
  firesOn(day: number): boolean;
}

export function patternOf(spec: ScheduleSpec, calendar?: WorkingDays): Pattern {
  const isChosen = calendar ? workingDayRule(calendar, spec.working_day) : () => true;
  const cron = parseCron(cronOfDays(spec));
  const dayTime = (spec.daily ?? spec.weekly ?? spec.monthly)?.split(',').at(-1);
  const days = {
    firstDay: dayNumber(`${cron.years[0] ?? FIRST_YEAR}-01-01`),
    lastDay: dayNumber(`${cron.years.at(-1) ?? LAST_YEAR}-12-31`),
    firesOn: (day: number) => cron.firesOn(day, spec.day_match) && isChosen(day),
  };
  if (dayTime) return { ...days, session: 'day', times: [parseTimeOfDay(dayTime)] };
  if (spec.hourly)
    return { ...days, session: 'hour', times: timesOfRepeat({ hours: 1, from: `0:${spec.hourly}` }) };
  const repeat = spec.minutes_interval ? { minutes: spec.minutes_interval } : spec.every;
  return { ...days, session: 'plan', times: repeat ? timesOfRepeat(repeat) : cron.times };
}

/** A cron that fires on the schedule's days. */
export function cronOfDays({ cron, every, weekly, monthly }: ScheduleSpec): string {
  if (cron) return cron;
  if (every) return `0 0 ${dayFields(daysOfRepeat(every))}`;
  const [weekday] = weekly?.split(',') ?? [];
  const [date = '*'] = monthly?.split(',') ?? [];
  return `0 0 ${date} * ${weekday ? parseWeekday(weekday) : '*'}`;
}

export function frequencyOf({ times }: Pattern): Frequency {
  if (times.length === 1) return 'day';
  return new Set(times.map((time) => Math.floor(time / 3600))).size === times.length ? 'hour' : 'minute';
}

export function isSameEveryHour({ times }: Pattern): boolean {
  const perHour = times.length / 24;
  return (
    Number.isInteger(perHour) && times.slice(perHour).every((time, index) => time - 3600 === times[index])
  );
}

export function everFires(pattern: Pattern): boolean {
  for (let day = pattern.firstDay; day <= pattern.lastDay; day++) if (pattern.firesOn(day)) return true;
  return false;
}
