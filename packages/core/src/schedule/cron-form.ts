import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { formatTimeOfDay, parseTimeOfDay } from '../time/time-of-day';
import { type DayChoice, parseCron } from './cron';
import { shortWeekday } from './forms';
import { cronOfDays, patternOf, type ScheduleSpec } from './pattern';
import {
  daysOfRepeat,
  END_OF_DAY,
  inMonthOrder,
  inWeekOrder,
  MAX_STEP,
  type Repeat,
  START_OF_DAY,
} from './repeat';
import { stepOf, writeCrons } from './write-cron';

/** Times are `HH:MM` or `HH:MM:SS`. A repeat fires at `from` and at each step after it, up to and including `to`. */
export type FormTimes =
  | { kind: 'once'; at: string }
  | { kind: 'hours' | 'minutes'; every: number; from: string; to: string };

/** A schedule as the console's form shows it. */
export interface ScheduleForm {
  days: DayChoice;
  times: FormTimes;
}

/**
 * The plainest setting that has the form's slots and opens in the form as it was filled in. `hourly`, `daily`,
 * `weekly` and `monthly` have other session times than the rest, so they can be ruled out.
 */
export function scheduleOfForm(typed: ScheduleForm, { shortForms = true } = {}): ScheduleSpec {
  const form = { days: checkedDays(typed.days), times: checkedTimes(typed.times) };
  const { days, times } = form;
  if (times.kind === 'once') {
    const at = parseTimeOfDay(times.at);
    return (shortForms && onceADay(days, formatTimeOfDay(at))) || { cron: writeCrons([at], days)[0] };
  }
  const [from, to] = [times.from, times.to].map((time) => formatTimeOfDay(parseTimeOfDay(time)));
  const every: Repeat = {
    [times.kind]: times.every,
    from,
    to,
    ...(days.kind === 'weekdays' && { weekdays: days.weekdays.map(shortWeekday) }),
    ...(days.kind === 'dates' && { dates: days.dates }),
  };
  const plainer = [...(shortForms ? [{ hourly: from?.slice(3) }] : []), { cron: cronsOf({ every })[0] }];
  return plainer.find((spec) => JSON.stringify(formOfSchedule(spec)) === JSON.stringify(form)) ?? { every };
}

function onceADay(days: DayChoice, time: string): ScheduleSpec | null {
  if (days.kind === 'all') return { daily: time };
  const [day, ...more] = days.kind === 'dates' ? days.dates : days.weekdays.map(shortWeekday);
  return more.length > 0 ? null : { [days.kind === 'dates' ? 'monthly' : 'weekly']: `${day},${time}` };
}

function checkedDays(days: DayChoice): DayChoice {
  if (days.kind === 'all') return days;
  if ((days.kind === 'dates' ? days.dates : days.weekdays).length === 0)
    throw new Refusal('invalid', msg('choose_a_day'));
  return inOrder(days);
}

function inOrder(days: DayChoice): DayChoice {
  if (days.kind === 'dates') return { kind: 'dates', dates: inMonthOrder(days.dates) };
  return days.kind === 'weekdays' ? { kind: 'weekdays', weekdays: inWeekOrder(days.weekdays) } : days;
}

function checkedTimes(times: FormTimes): FormTimes {
  if (times.kind === 'once') return times;
  const { kind, every } = times;
  const [from, to] = [parseTimeOfDay(times.from), parseTimeOfDay(times.to)];
  if (to < from) throw new Refusal('invalid', msg('end_time_before_start_time'));
  if (!Number.isInteger(every) || every < 1 || every > MAX_STEP[kind])
    throw new Refusal('invalid', msg('repeat_out_of_range', { limit: MAX_STEP[kind], unit: kind }));
  return { kind, every, from: shown(from), to: shown(to) };
}

function shown(time: number): string {
  return formatTimeOfDay(time).replace(/:00$/, '');
}

/** The form that shows a schedule of any spelling, or null if the form cannot express it. */
export function formOfSchedule(spec: ScheduleSpec): ScheduleForm | null {
  if (spec.every) {
    const { hours, minutes = 0, from = START_OF_DAY, to = END_OF_DAY } = spec.every;
    const times = { kind: hours ? 'hours' : 'minutes', every: hours ?? minutes, from, to } as const;
    return { days: daysOfRepeat(spec.every), times: checkedTimes(times) };
  }
  const days = parseCron(cronOfDays(spec)).dayChoice;
  const times = timesOf(patternOf(spec).times);
  return days && times && { days: inOrder(days), times };
}

function timesOf(seconds: number[]): FormTimes | null {
  const [first = 0, last = 0, step] = [seconds[0], seconds.at(-1), stepOf(seconds)];
  if (seconds.length === 1) return { kind: 'once', at: shown(first) };
  if (!step) return null;
  // What runs all day ends with the day, so that starting it a few minutes later does not lose its last slot.
  const to = last + step >= 86_400 ? Math.max(last, parseTimeOfDay('23:59')) : last;
  const range = { from: shown(first), to: shown(to) };
  return step % 3600 === 0
    ? { kind: 'hours', every: step / 3600, ...range }
    : { kind: 'minutes', every: step / 60, ...range };
}

/** The standard cron for a schedule's days and times, or several where one cannot say them. */
export function cronsOf(spec: ScheduleSpec): string[] {
  if (spec.cron) return [spec.cron];
  const days = formOfSchedule(spec)?.days;
  return days ? writeCrons(patternOf(spec).times, days) : [];
}
