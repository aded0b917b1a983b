import { dateOfDay } from '../time/date';
import { DAY, HOUR, MINUTE, SECOND } from '../time/duration';
import { offsetAt } from '../time/offsets';
import { endOfHour, fromWallClock, startOfHour, toWallClock } from '../time/zone';
import { frequencyOf, isSameEveryHour, type Pattern } from './pattern';
import { rangesOf, type SlotRange } from './slot-range';

export interface Slot {
  planTime: number;
  sessionTime: number;
  periodStart: number;
  periodEnd: number;
  /** The local date of the plan time. */
  date: string;
}

type Period = [start: number, end: number];

interface LocalDay {
  number: number;
  zone: string;
  start: number;
  end: number;
}

function localDayOf(number: number, zone: string): LocalDay {
  return {
    number,
    zone,
    start: fromWallClock(number * DAY, zone),
    end: fromWallClock((number + 1) * DAY, zone),
  };
}

/** The slots planned on one local day. Their plan times and their periods both ascend. */
export function expandDay(pattern: Pattern, dayNumber: number, zone: string): Slot[] {
  const day = localDayOf(dayNumber, zone);
  const date = dateOfDay(dayNumber);
  const own = timesOn(pattern, day).filter((time) => time < day.end);
  // Where the clocks skip the hour before midnight, they push yesterday's last times into today.
  const yesterday = localDayOf(dayNumber - 1, zone);
  const wasShort = yesterday.end - yesterday.start < DAY;
  const pushed = wasShort
    ? timesOn(pattern, yesterday).filter((t) => t >= day.start && !own.includes(t))
    : [];
  const planTimes = [...new Set([...pushed, ...own])].sort((a, b) => a - b);

  const frequency = frequencyOf(pattern);
  const periodOf = (time: number, index: number): Period => {
    if (frequency === 'minute') return minutePeriod(planTimes, index, zone);
    if (frequency === 'hour') return hourPeriod(planTimes, time, day);
    const { start, end } = pushed.includes(time) && yesterday.start < yesterday.end ? yesterday : day;
    return [start, end];
  };
  return planTimes.map((planTime, index) => {
    const [periodStart, periodEnd] = periodOf(planTime, index);
    const sessionTime = pattern.session === 'plan' ? planTime : periodStart;
    return { planTime, sessionTime, periodStart, periodEnd, date };
  });
}

/** The plan times of one local day, which lasts from `start` to `end`. */
export interface DayRanges {
  start: number;
  end: number;
  ranges: SlotRange[];
}

const timesOfDay = new WeakMap<Pattern, SlotRange[]>();

/** Lists the day's slots only around a change of the clocks. */
export function rangesOfDay(pattern: Pattern, dayNumber: number, zone: string): DayRanges {
  const { start, end } = localDayOf(dayNumber, zone);
  if (end - start !== DAY || start - localDayOf(dayNumber - 1, zone).start < DAY) {
    const slots = expandDay(pattern, dayNumber, zone);
    return { start, end, ranges: rangesOf(slots.map(({ planTime }) => planTime)) };
  }
  if (!timesOfDay.has(pattern)) timesOfDay.set(pattern, rangesOf(pattern.times.map((time) => time * SECOND)));
  const ranges = pattern.firesOn(dayNumber) ? timesOfDay.get(pattern)! : [];
  return { start, end, ranges: ranges.map((range) => ({ ...range, first: start + range.first })) };
}

function timesOn(pattern: Pattern, { number, zone, start, end }: LocalDay): number[] {
  if (!pattern.firesOn(number)) return [];
  if (end - start === DAY) return pattern.times.map((time) => start + time * SECOND);
  const walls = pattern.times.map((time) => number * DAY + time * SECOND);
  if (!isSameEveryHour(pattern)) return walls.map((wall) => fromWallClock(wall, zone));
  // Following elapsed time means firing whenever the clocks show a listed time: twice, or not at all.
  return [offsetAt(start - 1, zone), offsetAt(end, zone)].flatMap((offset) =>
    walls.map((wall) => wall - offset).filter((time) => offsetAt(time, zone) === offset),
  );
}

function hourPeriod(planTimes: number[], time: number, { zone, end }: LocalDay): Period {
  const start = startOfHour(time, zone);
  const next = planTimes.find((other) => other > time && startOfHour(other, zone) > start);
  if (next !== undefined) return [start, startOfHour(next, zone)];
  const previous = planTimes.findLast((other) => other < start);
  // The length is taken on the wall clock, so that slots at 00:00 and 12:00 cover a short day too.
  const wallHour = (of: number): number => Math.floor(toWallClock(of, zone) / HOUR) * HOUR;
  const length = previous === undefined ? HOUR : Math.max(HOUR, wallHour(time) - wallHour(previous));
  return [start, Math.min(end, fromWallClock(wallHour(time) + length, zone))];
}

function minutePeriod(planTimes: number[], index: number, zone: string): Period {
  const minuteAt = (at: number): number => Math.floor((planTimes[at] ?? NaN) / MINUTE) * MINUTE;
  const start = minuteAt(index);
  const hourEnd = endOfHour(start, zone);
  if (minuteAt(index + 1) < hourEnd) return [start, minuteAt(index + 1)];
  const previous = minuteAt(index - 1);
  return [start, previous >= hourEnd - HOUR ? Math.min(hourEnd, 2 * start - previous) : hourEnd];
}
