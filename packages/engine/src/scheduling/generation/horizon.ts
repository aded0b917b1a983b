import type { Timeline } from '@daywheel/core/schedule/timeline';
import { parseTimeOfDay } from '@daywheel/core/time/time-of-day';
import { addDays, atLocalTime, localDate, nextMidnight } from '@daywheel/core/time/zone';

/** A task's zone, and its project's time for generating. */
export interface GenerationClock {
  timezone: string;
  generateAt: string;
}

/** When the day that starts at `until` is to be generated. */
export function dueFor(until: number, { timezone, generateAt }: GenerationClock): number {
  return atLocalTime(addDays(localDate(until, timezone), -1), parseTimeOfDay(generateAt), timezone);
}

/** The time up to which instances must exist now: the end of today, or after 22:00 the end of tomorrow. */
export function horizonAt(now: number, clock: GenerationClock): number {
  const tonight = nextMidnight(now, clock.timezone);
  return now >= dueFor(tonight, clock) ? nextMidnight(tonight, clock.timezone) : tonight;
}

/** The task has gone offline or lost its schedule by this time. */
export function isDormant(timeline: Timeline, until: number): boolean {
  const last = timeline.at(-1);
  return !last || (last.from <= until && (last.timing === null || last.version === null));
}

/** When to go on from `until`, or null if never. */
export function nextGeneration(timeline: Timeline, until: number, clock: GenerationClock): number | null {
  return isDormant(timeline, until) ? null : dueFor(until, clock);
}
