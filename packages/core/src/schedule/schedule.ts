import { LRUCache } from 'lru-cache';
import { type Calendars, MONDAY_TO_FRIDAY, type WorkingDays } from '../calendar/working-days';
import { firstIndex } from '../binary-search';
import { FIRST_YEAR, LAST_YEAR } from '../limits';
import { dayNumber } from '../time/date';
import { DAY } from '../time/duration';
import { addDays, localDay, startOfDay } from '../time/zone';
import { type DayRanges, expandDay, rangesOfDay, type Slot } from './day-slots';
import {
  type Frequency,
  frequencyOf,
  type Pattern,
  patternOf,
  SCHEDULE_FORMS,
  type ScheduleSpec,
} from './pattern';
import { append, clip, lastOf, type SlotRange } from './slot-range';

export type { Frequency, ScheduleSpec, Slot };

/** All that decides a task's slots. Plain JSON, and never changed in place. */
export interface Timing {
  schedule: ScheduleSpec;
  timezone: string;
  /** The days of the calendar that the schedule names. */
  calendar?: WorkingDays;
}

/** Nothing for `upstream`, which only its upstreams can say more of. */
export function ownSchedule(schedule: ScheduleSpec | 'upstream' | undefined): ScheduleSpec | undefined {
  return schedule === 'upstream' ? undefined : schedule;
}

/** Null for a task with no schedule of its own. Where its calendar is not given, Monday to Friday stand in. */
export function timingOf(
  { schedule, timezone }: { schedule?: ScheduleSpec | 'upstream'; timezone?: string },
  projectZone: string,
  calendars?: Calendars,
): Timing | null {
  if (!schedule || schedule === 'upstream') return null;
  const timing = { schedule, timezone: timezone ?? projectZone };
  return schedule.calendar
    ? { ...timing, calendar: calendars?.get(schedule.calendar) ?? MONDAY_TO_FRIDAY }
    : timing;
}

const KEY_FIELDS = [...SCHEDULE_FORMS, 'day_match', 'calendar', 'working_day', 'start', 'end'] as const;
const LAST_DATE = `${LAST_YEAR}-12-31`;

/** The database does not keep the order of a map's keys, so those of `every` are sorted. */
function keyOf({ timezone, calendar, schedule }: Timing): string {
  const values = KEY_FIELDS.map((field) => schedule[field]).map((value) =>
    typeof value === 'object' ? JSON.stringify(value, Object.keys(value).sort()) : value,
  );
  return [timezone, calendar, ...values].join('|');
}

/** More than there are days with slots, so that a schedule's id and a day make one number. */
const DAYS_PER_ID = (LAST_YEAR - FIRST_YEAR + 2) * 366;

const byTiming = new WeakMap<Timing, Schedule>();
const byKey = new LRUCache<string, Schedule>({ max: 20_000 });
/** One budget of slots for all schedules, so memory does not grow with their number. */
const expandedDays = new LRUCache<number, Slot[]>({
  maxSize: 300_000,
  sizeCalculation: (slots) => slots.length + 4,
});
const rangedDays = new LRUCache<number, DayRanges>({
  maxSize: 100_000,
  sizeCalculation: ({ ranges }) => ranges.length + 4,
});

const indexFrom = (slots: readonly Slot[], time: number): number =>
  firstIndex(slots, ({ planTime }) => planTime >= time);

/** A timing's slots. Only `isEffective` heeds the start and end dates. Slots are shared: never change one. */
export class Schedule {
  private static count = 0;
  readonly timezone: string;
  readonly frequency: Frequency;
  /** Slots with `effectiveFrom <= planTime < effectiveUntil` lie within the start and end dates. */
  readonly effectiveFrom: number;
  readonly effectiveUntil: number;
  private readonly pattern: Pattern;
  /** A short stand-in for `key` in the cache of days, since a calendar makes the key long. */
  private readonly id = ++Schedule.count;

  private constructor(
    /** Equal for timings with the same slots and dates. */
    readonly key: string,
    { schedule, timezone, calendar }: Timing,
  ) {
    this.timezone = timezone;
    this.pattern = patternOf(schedule, calendar);
    this.frequency = frequencyOf(this.pattern);
    this.effectiveFrom = schedule.start ? startOfDay(schedule.start, timezone) : -Infinity;
    const end = schedule.end && schedule.end < LAST_DATE ? schedule.end : LAST_DATE;
    this.effectiveUntil = startOfDay(addDays(end, 1), timezone);
  }

  static of(timing: Timing): Schedule {
    const known = byTiming.get(timing);
    if (known) return known;
    const key = keyOf(timing);
    const schedule = byKey.get(key) ?? new Schedule(key, timing);
    byKey.set(key, schedule);
    byTiming.set(timing, schedule);
    return schedule;
  }

  isEffective({ planTime }: Slot): boolean {
    return planTime >= this.effectiveFrom && planTime < this.effectiveUntil;
  }

  slotsOn(date: string): readonly Slot[] {
    return this.slotsOnDay(dayNumber(date));
  }

  /** `from <= planTime < to` */
  slotsBetween(from: number, to: number): Slot[] {
    const found: Slot[] = [];
    for (let day = this.dayOf(from), lastDay = this.dayOf(to - 1); day <= lastDay; day++) {
      const slots = this.slotsOnDay(day);
      found.push(...slots.slice(indexFrom(slots, from), indexFrom(slots, to)));
    }
    return found;
  }

  /** The slots whose periods overlap `[start, end)`. */
  slotsOverlapping(start: number, end: number): Slot[] {
    const ranges = this.rangesOverlapping(start, end);
    return ranges.flatMap((range) => this.slotsBetween(range.first, lastOf(range) + 1));
  }

  /** `from <= planTime < to` */
  rangesBetween(from: number, to: number): SlotRange[] {
    const found: SlotRange[] = [];
    for (let day = this.dayOf(from), lastDay = this.dayOf(to - 1); day <= lastDay; day++) {
      for (const range of this.rangesOnDay(day)?.ranges ?? []) append(found, clip(range, from, to));
    }
    return found;
  }

  /** The plan times of the slots whose periods overlap `[start, end)`. Only a day that it cuts is listed. */
  rangesOverlapping(start: number, end: number): SlotRange[] {
    const found: SlotRange[] = [];
    // A day's slot is planned on the day after it when the clocks skip its time into tomorrow.
    const isDaily = this.frequency === 'day';
    for (
      let day = this.dayOf(start), lastDay = this.dayOf(end - 1) + Number(isDaily);
      day <= lastDay;
      day++
    ) {
      const whole = this.rangesOnDay(day);
      if (!whole) continue;
      let { start: from, end: to } = whole;
      if (isDaily || from < start || to > end) {
        const slots = this.slotsOnDay(day);
        from = slots[firstIndex(slots, (slot) => slot.periodEnd > start)]?.planTime ?? to;
        to = slots[firstIndex(slots, (slot) => slot.periodStart >= end)]?.planTime ?? to;
      }
      for (const range of whole.ranges) append(found, clip(range, from, to));
    }
    return found;
  }

  /** The last slot planned strictly before `time`. */
  previous(time: number): Slot | null {
    for (let day = this.dayOf(time); day >= this.pattern.firstDay; day--) {
      const slots = this.slotsOnDay(day);
      const slot = slots[indexFrom(slots, time) - 1];
      if (slot) return slot;
    }
    return null;
  }

  /** The first slot planned strictly after `time`. */
  next(time: number): Slot | null {
    for (let day = this.dayOf(time); day <= this.pattern.lastDay; day++) {
      const slots = this.slotsOnDay(day);
      const slot = slots[firstIndex(slots, ({ planTime }) => planTime > time)];
      if (slot) return slot;
    }
    return null;
  }

  /** The day is clamped to just outside the pattern's years, so that a search over an open range ends. */
  private dayOf(time: number): number {
    const { firstDay, lastDay } = this.pattern;
    return localDay(Math.min(Math.max(time, (firstDay - 1) * DAY), (lastDay + 2) * DAY), this.timezone);
  }

  private keyOfDay(day: number): number {
    return this.id * DAYS_PER_ID + day;
  }

  private rangesOnDay(day: number): DayRanges | undefined {
    const key = this.keyOfDay(day);
    const known = rangedDays.get(key);
    if (known || !this.mayFireOn(day)) return known;
    const ranges = rangesOfDay(this.pattern, day, this.timezone);
    rangedDays.set(key, ranges);
    return ranges;
  }

  /** The clocks may push yesterday's last slots into today. */
  private mayFireOn(day: number): boolean {
    return this.pattern.firesOn(day) || this.pattern.firesOn(day - 1);
  }

  private slotsOnDay(day: number): readonly Slot[] {
    const key = this.keyOfDay(day);
    const known = expandedDays.get(key);
    if (known) return known;
    if (!this.mayFireOn(day)) return [];
    const slots = expandDay(this.pattern, day, this.timezone);
    expandedDays.set(key, slots);
    return slots;
  }
}
