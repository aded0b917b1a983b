import { Refusal } from '../refusal';
import { formatTimeOfDay, parseTimeOfDay } from '../time/time-of-day';
import { type DayChoice, parseCron } from './cron';
import { daysAsCron, patternOf, type ScheduleSpec } from './pattern';

/**
 * Times are `HH:MM` or `HH:MM:SS`. Cron repeats the same minutes in every hour, so `minutes` starts again
 * at the minute of `from` in each hour, and runs through the whole hour in which `to` lies.
 */
export type FormTimes =
  | { kind: 'once'; at: string }
  | { kind: 'hours' | 'minutes'; every: number; from: string; to: string };

/** A schedule as the console's form shows it. */
export interface ScheduleForm {
  days: DayChoice;
  times: FormTimes;
}

export function cronOfForm({ days, times }: ScheduleForm): string {
  const first = parseTimeOfDay(times.kind === 'once' ? times.at : times.from);
  const dates = days.kind === 'dates' ? listField(days.dates) : '*';
  const weekdays = days.kind === 'weekdays' ? listField(days.weekdays) : '*';
  const second = first % 60 === 0 ? [] : [first % 60];
  return [...second, ...minuteAndHour(times, first), dates, '*', weekdays].join(' ');
}

function listField(values: (number | 'L')[]): string {
  if (values.length === 0) throw new Refusal('invalid', 'Choose at least one day.');
  const rank = (value: number | 'L'): number => (value === 'L' ? 32 : value);
  return [...new Set(values)].sort((a, b) => rank(a) - rank(b)).join(',');
}

function minuteAndHour(times: FormTimes, first: number): string[] {
  const [hour, minute] = [Math.floor(first / 3600), Math.floor(first / 60) % 60];
  if (times.kind === 'once') return [`${minute}`, `${hour}`];
  const last = parseTimeOfDay(times.to);
  const most = times.kind === 'hours' ? 23 : 59;
  if (last < first) throw new Refusal('invalid', 'The end time is before the start time.');
  if (!Number.isInteger(times.every) || times.every < 1 || times.every > most) {
    throw new Refusal('invalid', `Repeat every 1 to ${most} ${times.kind}.`);
  }
  return times.kind === 'hours'
    ? [`${minute}`, rangeField(hour, hour + Math.floor((last - first) / 3600), times.every, 23)]
    : [rangeField(minute, 59, times.every, 59), rangeField(hour, Math.floor(last / 3600), 1, 23)];
}

function rangeField(from: number, to: number, step: number, max: number): string {
  if (from + step > to) return `${from}`;
  const range = from === 0 && to + step > max ? '*' : `${from}-${to}`;
  return step === 1 ? range : `${range}/${step}`;
}

/** The form that shows a schedule of any spelling, or null if the form cannot express it. */
export function formOfSchedule(spec: ScheduleSpec): ScheduleForm | null {
  const days = parseCron(spec.cron ?? daysAsCron(spec)).dayChoice;
  const { times: seconds } = patternOf(spec);
  const times = timesOf(seconds);
  if (!days || (times.kind !== 'once' && !Number.isInteger(times.every))) return null;
  return parseCron(cronOfForm({ days, times })).times.join() === seconds.join() ? { days, times } : null;
}

function timesOf(seconds: number[]): FormTimes {
  const [first = 0, second] = seconds;
  const write = (time: number): string => formatTimeOfDay(time).replace(/:00$/, '');
  if (second === undefined) return { kind: 'once', at: write(first) };
  const range = { from: write(first), to: write(seconds.at(-1) ?? first) };
  const minutes = (second - first) / 60;
  return minutes < 60
    ? { kind: 'minutes', every: minutes, ...range }
    : { kind: 'hours', every: minutes / 60, ...range };
}
