import type { BackfillRequest } from '@daywheel/core/api/backfills';
import { matchUpstream } from '@daywheel/core/matching/match';
import { type MatchRule, parseOffset } from '@daywheel/core/matching/rule';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Schedule, type Slot } from '@daywheel/core/schedule/schedule';
import {
  slotsOf,
  slotsOverlapping,
  type Timeline,
  timelineOf,
  timingAt,
} from '@daywheel/core/schedule/timeline';
import { DAY } from '@daywheel/core/time/duration';
import { localDate, nextMidnight, parseTime, startOfDay } from '@daywheel/core/time/zone';

/** `[from, to)` */
export type Span = [from: number, to: number];

/** No period reaches further than this from its plan time. */
export const REACH = 2 * DAY;

/** Sorts spans, and joins those that touch. */
export function mergeSpans(spans: Span[]): Span[] {
  const merged: Span[] = [];
  for (const [from, to] of spans.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged;
}

/** A bare date at the end of a range stands for the whole of that day. */
export function spansOf(ranges: BackfillRequest['ranges'], zone: string): Span[] {
  return mergeSpans(
    ranges.map(({ from, to }): Span => {
      const [first, last] = [parseTime(from, zone), parseTime(to, zone)];
      const isDate = !/[:：]/.test(to) && last === startOfDay(localDate(last, zone), zone);
      const end = isDate ? nextMidnight(last, zone) : last + 1;
      if (end <= first) throw new Refusal('invalid', msg('backfill_range_reversed', { from, to }));
      return [first, end];
    }),
  );
}

/**
 * A task's slots by its current schedule, whatever its effective dates. Where an earlier schedule had a slot for
 * the same period, that slot's plan time is kept: it is the one that old instances wait for.
 */
export class BackfillSlots {
  private readonly schedule: Schedule;
  private readonly current: Timeline;
  private readonly hasMoved: boolean;

  private constructor(private readonly timeline: Timeline) {
    const timing = timeline.at(-1)!.timing!;
    this.schedule = Schedule.of(timing);
    this.current = timelineOf(timing);
    this.hasMoved = timeline.some(
      (segment) => segment.timing && Schedule.of(segment.timing).key !== this.schedule.key,
    );
  }

  /** Null for a task that runs on demand. */
  static of(timeline: Timeline): BackfillSlots | null {
    return timeline.at(-1)?.timing ? new BackfillSlots(timeline) : null;
  }

  /** The plan time under which the slot is run. */
  planTimeOf(slot: Slot): number {
    if (!this.hasMoved) return slot.planTime;
    const then = slotsOverlapping(this.timeline, slot.periodStart, slot.periodEnd);
    return (then.find((old) => this.isCounterpart(old, slot)) ?? slot).planTime;
  }

  /** Whether an earlier schedule had, at the same plan time, a slot of which this one covers only a part. */
  isPartOfOldSlot(slot: Slot, planTime: number): boolean {
    const [old] = this.hasMoved ? slotsOf(this.timeline, planTime, planTime + 1) : [];
    if (!old || this.isCounterpart(old, slot)) return false;
    return old.periodStart < slot.periodStart || old.periodEnd > slot.periodEnd;
  }

  /** Whether the slot that is run at this time is only a part of an earlier schedule's. */
  isPartAt(planTime: number): boolean {
    const [slot] = slotsOf(this.current, planTime, planTime + 1);
    return slot !== undefined && this.isPartOfOldSlot(slot, planTime);
  }

  /** One at a time, so that the caller can stop at a limit. */
  *within(spans: Span[]): Generator<Slot> {
    const margin = this.hasMoved ? REACH : 0;
    for (const [from, to] of spans) {
      for (
        let slot = this.schedule.next(from - margin - 1);
        slot && slot.planTime < to + margin;
        slot = this.schedule.next(slot.planTime)
      ) {
        const planTime = this.planTimeOf(slot);
        if (planTime >= from && planTime < to) yield slot;
      }
    }
  }

  previous(slot: Slot): Slot | null {
    return this.schedule.previous(slot.planTime);
  }

  /** The plan times of the upstream's slots that this slot depends on. */
  match(slot: Slot, upstream: BackfillSlots, rule: MatchRule): number[] {
    return matchUpstream(this.schedule, slot, upstream.current, rule).map((found) =>
      upstream.planTimeOf(found),
    );
  }

  /** Spans that hold every slot which could depend on the upstream's slots at these times, and some more. */
  spansBelow(upstream: BackfillSlots, planTimes: Iterable<number>, rule: MatchRule): Span[] {
    const { days, elapsed } = parseOffset(rule.offset ?? '0d');
    const shift = days * DAY + elapsed;
    const near = mergeSpans([...planTimes].map((time): Span => [time - REACH, time + REACH]));
    return near.map(([from, to]): Span => {
      const superseded = upstream.schedule.next(to - REACH)?.planTime ?? Infinity;
      const ownNext = this.schedule.next(to - shift)?.planTime ?? 0;
      return [from - shift, Math.max(superseded + REACH - shift, ownNext + 1)];
    });
  }

  /** The same period; or, for a day task that has changed zone, the same date, if the old time falls within it. */
  private isCounterpart(old: Slot, { periodStart, periodEnd, date }: Slot): boolean {
    if (old.periodStart === periodStart && old.periodEnd === periodEnd) return true;
    if (old.date !== date || old.planTime < periodStart || old.planTime >= periodEnd) return false;
    return [this.schedule, Schedule.of(timingAt(this.timeline, old.planTime)!)].every(
      ({ frequency }) => frequency === 'day',
    );
  }
}
