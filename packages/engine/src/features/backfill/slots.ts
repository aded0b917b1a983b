import type { BackfillRequest } from '@daywheel/core/api/backfills';
import { firstIndex } from '@daywheel/core/binary-search';
import { LAST_YEAR } from '@daywheel/core/limits';
import { matchRanges } from '@daywheel/core/matching/match';
import { type MatchRule, parseOffset } from '@daywheel/core/matching/rule';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { hasTime, intersect, type RangeSet, subtract } from '@daywheel/core/schedule/range-set';
import { Schedule, type Slot } from '@daywheel/core/schedule/schedule';
import { append, countOf, lastOf, setOf, type SlotRange } from '@daywheel/core/schedule/slot-range';
import {
  rangesBetween,
  slotsOf,
  slotsOverlapping,
  type Timeline,
  timelineOf,
  timingAt,
} from '@daywheel/core/schedule/timeline';
import { DAY } from '@daywheel/core/time/duration';
import { localDate, nextMidnight, parseTime, startOfDay } from '@daywheel/core/time/zone';
import { isEqual } from 'es-toolkit';

/** `[from, to)` */
export type Span = [from: number, to: number];

/** No period reaches further than this from its plan time. */
export const REACH = 2 * DAY;

const ALL_SLOTS: Span = [-REACH, Date.UTC(LAST_YEAR + 1, 0) + REACH];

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
 *
 * A span stands for the slots that the current schedule has in it. Ranges hold the plan times under which they are run.
 */
export class BackfillSlots {
  readonly schedule: Schedule;
  private readonly current: Timeline;
  private readonly hasMoved: boolean;
  /** Equal for tasks with the same slots. */
  readonly key: string;

  private constructor(private readonly timeline: Timeline) {
    const timing = timeline.at(-1)!.timing!;
    this.schedule = Schedule.of(timing);
    this.current = timelineOf(timing);
    this.hasMoved = timeline.some(
      (segment) => segment.timing && Schedule.of(segment.timing).key !== this.schedule.key,
    );
    const segments = timeline.map((segment) => [
      segment.from,
      segment.timing && Schedule.of(segment.timing).key,
    ]);
    this.key = this.hasMoved ? segments.join() : this.schedule.key;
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

  /** The slots that are run at a time within these spans. No result crosses midnight, and none is empty. */
  *within(spans: Span[]): Generator<Span> {
    const margin = this.hasMoved ? REACH : 0;
    for (const [from, to] of spans) {
      for (const day of this.daysOf([from - margin, to + margin])) {
        const part: Span = [Math.max(day[0], from), Math.min(day[1], to)];
        if (this.hasMovedIn(day)) yield* this.select(day, (time) => time >= from && time < to);
        else if (this.hasAnyIn(part)) yield part;
      }
    }
  }

  hasAnyIn([from, to]: Span): boolean {
    return from < to && this.schedule.rangesBetween(from, to).length > 0;
  }

  countIn(span: Span): number {
    return countOf(this.schedule.rangesBetween(...span));
  }

  /** The plan times under which these slots are run. The spans are in order. */
  planTimesIn(spans: Span[]): SlotRange[] {
    const times: SlotRange[] = [];
    for (const span of spans) {
      for (const part of this.hasMovedIn(span) ? this.daysOf(span) : [span]) {
        const ranges = this.hasMovedIn(part)
          ? setOf(this.schedule.slotsBetween(...part).map((slot) => this.planTimeOf(slot)))
          : this.schedule.rangesBetween(...part);
        for (const range of ranges) append(times, range);
      }
    }
    return times;
  }

  /** Those slots of a day that are run at one of these times. */
  keep(span: Span, times: RangeSet): Span[] {
    const own = this.planTimesIn([span]);
    const kept = intersect(own, times);
    if (kept.length === 0) return [];
    return countOf(kept) === countOf(own) ? [span] : this.select(span, (time) => hasTime(kept, time));
  }

  /** The slots that come just before each of these, for a task that depends on its own previous instance. */
  before([from, to]: Span): Span {
    return [this.schedule.previous(from)?.planTime ?? from, this.schedule.previous(to)!.planTime];
  }

  /** The upstream's slots that this slot depends on. They are always consecutive. */
  match(slot: Slot, upstream: BackfillSlots, rule: MatchRule): Span | null {
    const ranges = matchRanges(this.schedule, slot, upstream.current, rule);
    return ranges[0] ? [ranges[0].first, lastOf(ranges.at(-1)!) + 1] : null;
  }

  /** Each slot depends on the upstream's slot at its own time, and on no other. */
  follows(upstream: BackfillSlots, { match = 'period', offset }: MatchRule): boolean {
    return match === 'period' && !offset && upstream.schedule.key === this.schedule.key;
  }

  /** Cuts a day's slots into spans of which all slots depend on the same upstream slots. */
  *matchAll(
    [from, to]: Span,
    upstream: BackfillSlots,
    rule: MatchRule,
  ): Generator<[own: Span, awaited: Span]> {
    const slots = this.schedule.slotsBetween(from, to);
    // The slots that overlap one upstream day are consecutive, so a binary search finds where they end.
    const isByDay = upstream.schedule.frequency === 'day' && (rule.match ?? 'period') === 'period';
    for (let at = 0, end = 1; at < slots.length; at = end++) {
      const awaited = this.match(slots[at]!, upstream, rule);
      if (!awaited) continue;
      const differs = (slot: Slot): boolean => !isEqual(this.match(slot, upstream, rule), awaited);
      if (isByDay) end += firstIndex(slots.slice(end), differs);
      yield [[at === 0 ? from : slots[at]!.planTime, slots[end]?.planTime ?? to], awaited];
    }
  }

  /** Spans that hold every slot which could depend on these slots of the upstream, and some more. */
  spansBelow(upstream: BackfillSlots, spans: Span[], rule: MatchRule): Span[] {
    const { days, elapsed } = parseOffset(rule.offset ?? '0d');
    const shift = days * DAY + elapsed;
    const near = mergeSpans(spans.map(([from, to]): Span => [from - REACH, to - 1 + REACH]));
    return near.map(([from, to]): Span => {
      const superseded = upstream.schedule.next(to - REACH)?.planTime ?? Infinity;
      const ownNext = this.schedule.next(to - shift)?.planTime ?? 0;
      return [from - shift, Math.max(superseded + REACH - shift, ownNext + 1)];
    });
  }

  private *daysOf([from, to]: Span): Generator<Span> {
    const end = Math.min(to, ALL_SLOTS[1]);
    for (let start = Math.max(from, ALL_SLOTS[0]); start < end;) {
      const day: Span = [start, Math.min(end, nextMidnight(start, this.schedule.timezone))];
      yield day;
      start = day[1];
    }
  }

  /** No slot is run under another time where the current schedule has every plan time that earlier ones had. */
  private hasMovedIn([from, to]: Span): boolean {
    if (!this.hasMoved) return false;
    const near: Span = [from - REACH, to + REACH];
    return subtract(rangesBetween(this.timeline, ...near), this.schedule.rangesBetween(...near)).length > 0;
  }

  private select([from, to]: Span, isWanted: (planTime: number) => boolean): Span[] {
    const slots = this.schedule.slotsBetween(from, to);
    return mergeSpans(
      slots.flatMap((slot, at): Span[] =>
        isWanted(this.planTimeOf(slot)) ? [[slot.planTime, slots[at + 1]?.planTime ?? to]] : [],
      ),
    );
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
