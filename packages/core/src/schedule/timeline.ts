import type { WorkingDays } from '../calendar/working-days';
import { DAY } from '../time/duration';
import { Schedule, type Slot, type Timing } from './schedule';
import { clip, lastOf, type SlotRange } from './slot-range';

/** What holds for plan times from `from` up to the next segment's. */
export interface Segment {
  from: number;
  /** Null where there are no slots: the task runs on demand. */
  timing: Timing | null;
  /** Null while the task is offline. */
  version: number | null;
}

/** A task's schedules over time, in order: the truth of which scheduled instances exist. */
export type Timeline = Segment[];

export interface TimelineSlot extends Slot {
  /** Null for a missing slot: before the first segment, while offline, or outside the effective dates. */
  version: number | null;
}

export interface TimelineRange extends SlotRange {
  /** Its slots lie before the first segment, in a time offline, or outside the effective dates. */
  missing: boolean;
}

interface Span {
  from: number;
  until: number;
  schedule: Schedule;
  version: number | null;
}

/** The segments that have slots. The first timing is extended back over all earlier time. */
function spansOf(timeline: Timeline): Span[] {
  const spans: Span[] = [];
  timeline.forEach(({ from, timing, version }, index) => {
    if (!timing) return;
    const schedule = Schedule.of(timing);
    if (index === 0) spans.push({ from: -Infinity, until: from, schedule, version: null });
    spans.push({ from, until: timeline[index + 1]?.from ?? Infinity, schedule, version });
  });
  return spans;
}

/** The parts of the spans in which instances are generated. */
function scheduledSpansOf(timeline: Timeline): Span[] {
  return spansOf(timeline)
    .filter((span) => span.version !== null)
    .map((span) => ({
      ...span,
      from: Math.max(span.from, span.schedule.effectiveFrom),
      until: Math.min(span.until, span.schedule.effectiveUntil),
    }));
}

function within(span: Span, slot: Slot): TimelineSlot {
  const { planTime, sessionTime, periodStart, periodEnd, date } = slot;
  const version = span.schedule.isEffective(slot) ? span.version : null;
  return { planTime, sessionTime, periodStart, periodEnd, date, version };
}

/** `from <= planTime < to`, missing slots included. */
export function slotsOf(timeline: Timeline, from: number, to: number): TimelineSlot[] {
  const found: TimelineSlot[] = [];
  for (const span of spansOf(timeline)) {
    if (span.until <= from || span.from >= to) continue;
    const slots = span.schedule.slotsBetween(Math.max(from, span.from), Math.min(to, span.until));
    for (const slot of slots) found.push(within(span, slot));
  }
  return found;
}

function addPart(found: TimelineRange[], part: SlotRange | null, missing: boolean): void {
  if (part) found.push({ first: part.first, step: part.step, count: part.count, missing });
}

/** Adds what lies in the span, cut where the schedule's effective dates begin and end. */
function addWithin(
  found: TimelineRange[],
  { from, until, schedule, version }: Span,
  ranges: SlotRange[],
): void {
  const start = version === null ? until : Math.min(until, Math.max(from, schedule.effectiveFrom));
  const end = Math.max(start, Math.min(until, schedule.effectiveUntil));
  for (const range of ranges) {
    addPart(found, clip(range, from, start), true);
    addPart(found, clip(range, start, end), false);
    addPart(found, clip(range, end, until), true);
  }
}

/** The plan times with `from <= planTime < to`, missing slots included. */
export function rangesBetween(timeline: Timeline, from: number, to: number): TimelineRange[] {
  const found: TimelineRange[] = [];
  for (const span of spansOf(timeline)) {
    if (span.until <= from || span.from >= to) continue;
    addWithin(found, span, span.schedule.rangesBetween(Math.max(from, span.from), Math.min(to, span.until)));
  }
  return found;
}

/** The plan times of the slots whose periods overlap `[start, end)`, missing ones included. */
export function rangesOverlapping(timeline: Timeline, start: number, end: number): TimelineRange[] {
  const found: TimelineRange[] = [];
  let schedule: Schedule | undefined;
  let ranges: SlotRange[] = [];
  for (const span of spansOf(timeline)) {
    // No period reaches two days from its plan time.
    if (span.until <= start - 2 * DAY || span.from >= end + 2 * DAY) continue;
    if (span.schedule !== schedule) ranges = span.schedule.rangesOverlapping(start, end);
    schedule = span.schedule;
    addWithin(found, span, ranges);
  }
  return found;
}

/** Lists the slots of ranges that were found on this timeline. */
export function slotsIn(timeline: Timeline, ranges: SlotRange[]): TimelineSlot[] {
  return ranges.flatMap((range) => slotsOf(timeline, range.first, lastOf(range) + 1));
}

/** The slots whose periods overlap `[start, end)`, missing ones included. */
export function slotsOverlapping(timeline: Timeline, start: number, end: number): TimelineSlot[] {
  return slotsIn(timeline, rangesOverlapping(timeline, start, end));
}

function lastBefore(spans: Span[], time: number): TimelineSlot | null {
  for (const span of spans.toReversed()) {
    const slot = span.from < time ? span.schedule.previous(Math.min(time, span.until)) : null;
    if (slot && slot.planTime >= span.from) return within(span, slot);
  }
  return null;
}

/** The last slot strictly before `time`, even if it is missing. */
export function previousSlot(timeline: Timeline, time: number): TimelineSlot | null {
  return lastBefore(spansOf(timeline), time);
}

/** The last slot strictly before `time` that is not missing. */
export function previousScheduled(timeline: Timeline, time: number): TimelineSlot | null {
  return lastBefore(scheduledSpansOf(timeline), time);
}

/** The first slot strictly after `time` that is not missing. Null once the schedule has ended. */
export function nextScheduled(timeline: Timeline, time: number): TimelineSlot | null {
  for (const span of scheduledSpansOf(timeline)) {
    const slot = span.until > time ? span.schedule.next(Math.max(time, span.from - 1)) : null;
    if (slot && slot.planTime < span.until) return within(span, slot);
  }
  return null;
}

/** From when the latest timing holds without a break. Null if the task is offline, or has no schedule. */
export function latestTimingFrom(timeline: Timeline): number | null {
  const latest = compactTimeline(timeline, Infinity).at(-1);
  return latest?.timing && latest.version !== null ? latest.from : null;
}

export function segmentAt(timeline: Timeline, time: number): Segment | undefined {
  return timeline.findLast((segment) => segment.from <= time);
}

export function timingAt(timeline: Timeline, time: number): Timing | null {
  return (segmentAt(timeline, time) ?? timeline[0])?.timing ?? null;
}

/** The part of a timeline that holds from `time` on. */
export function segmentsFrom(timeline: Timeline, time: number): Timeline {
  const current = segmentAt(timeline, time);
  return [...(current ? [{ ...current, from: time }] : []), ...timeline.filter(({ from }) => from > time)];
}

/** Leaves what held before `time` as it is, and amends all that holds from then on. */
export function amendFrom(timeline: Timeline, time: number, amend: (segment: Segment) => Segment): Timeline {
  const past = timeline.filter(({ from }) => from < time);
  return compactTimeline([...past, ...segmentsFrom(timeline, time).map(amend)], -Infinity);
}

/** A changed calendar holds for the slots after `now`. */
export function withCalendar(timeline: Timeline, name: string, calendar: WorkingDays, now: number): Timeline {
  return amendFrom(timeline, now + 1, (segment) =>
    segment.timing?.schedule.calendar === name
      ? { ...segment, timing: { ...segment.timing, calendar } }
      : segment,
  );
}

/** A slot planned at this very moment may have started, so it still counts as scheduled. */
export function takeOffline(timeline: Timeline, now: number): Timeline {
  return amendFrom(timeline, now + 1, (segment) => ({ ...segment, version: null }));
}

/** Merges neighbours that are alike. Up to `before`, where all is generated, the version does not count. */
export function compactTimeline(timeline: Timeline, before: number): Timeline {
  const keyOf = ({ timing }: Segment): string | null => timing && Schedule.of(timing).key;
  const merged: Timeline = [];
  for (const segment of timeline) {
    const last = merged.at(-1);
    const isAlike =
      last &&
      keyOf(last) === keyOf(segment) &&
      (last.version === segment.version ||
        (segment.from <= before && last.version !== null && segment.version !== null));
    if (isAlike) merged[merged.length - 1] = { ...segment, from: last.from };
    else merged.push(segment);
  }
  return merged;
}

/** The timeline of a timing that has always held, for questions about the schedules alone. */
export function timelineOf(timing: Timing): Timeline {
  return [{ from: 0, timing, version: 1 }];
}
