import { LRUCache } from 'lru-cache';
import { type Calendars, MONDAY_TO_FRIDAY, type WorkingDays } from '../calendar/working-days';
import { firstIndex } from '../binary-search';
import { LAST_YEAR } from '../limits';
import { dayNumber } from '../time/date';
import { DAY } from '../time/duration';
import { addDays, localDay, startOfDay } from '../time/zone';
import { expandDay, type Slot } from './day-slots';
import {
  type Frequency,
  frequencyOf,
  type Pattern,
  patternOf,
  SCHEDULE_FORMS,
  type ScheduleSpec,
} from './pattern';

export type { Frequency, ScheduleSpec, Slot };

/** All that decides a task's slots. Plain JSON, and never changed in place. */
export interface Timing {
  schedule: ScheduleSpec;
  timezone: string;
  /** The days of the calendar that the schedule names. */
  calendar?: WorkingDays;
}

/** Null for a task that runs on demand. Where its calendar is not given, Monday to Friday stand in. */
export function timingOf(
  { schedule, timezone }: { schedule?: ScheduleSpec; timezone?: string },
  projectZone: string,
  calendars?: Calendars,
): Timing | null {
  if (!schedule) return null;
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

const byTiming = new WeakMap<Timing, Schedule>();
const byKey = new LRUCache<string, Schedule>({ max: 20_000 });
/** One budget of slots for all schedules, so memory does not grow with their number. */
const expandedDays = new LRUCache<string, Slot[]>({
  maxSize: 300_000,
  sizeCalculation: (slots) => slots.length + 4,
});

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
    return this.collect(
      this.dayOf(from),
      this.dayOf(to - 1),
      (slot) => slot.planTime >= from,
      (slot) => slot.planTime >= to,
    );
  }

  /** The slots whose periods overlap `[start, end)`. */
  slotsOverlapping(start: number, end: number): Slot[] {
    // A day's slot is planned on the day after it when the clocks skip its time into tomorrow.
    const lastDay = this.dayOf(end - 1) + (this.frequency === 'day' ? 1 : 0);
    return this.collect(
      this.dayOf(start),
      lastDay,
      (slot) => slot.periodEnd > start,
      (slot) => slot.periodStart >= end,
    );
  }

  /** The last slot planned strictly before `time`. */
  previous(time: number): Slot | null {
    for (let day = this.dayOf(time); day >= this.pattern.firstDay; day--) {
      const slots = this.slotsOnDay(day);
      const slot = slots[firstIndex(slots, ({ planTime }) => planTime >= time) - 1];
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

  private collect(
    firstDay: number,
    lastDay: number,
    isReached: (slot: Slot) => boolean,
    isPast: (slot: Slot) => boolean,
  ): Slot[] {
    const found: Slot[] = [];
    for (let day = firstDay; day <= lastDay; day++) {
      const slots = this.slotsOnDay(day);
      found.push(...slots.slice(firstIndex(slots, isReached), firstIndex(slots, isPast)));
    }
    return found;
  }

  private slotsOnDay(day: number): readonly Slot[] {
    const key = `${day}|${this.id}`;
    const known = expandedDays.get(key);
    if (known) return known;
    if (!this.pattern.firesOn(day) && !this.pattern.firesOn(day - 1)) return [];
    const slots = expandDay(this.pattern, day, this.timezone);
    expandedDays.set(key, slots);
    return slots;
  }
}
