import { LRUCache } from 'lru-cache';
import type { Schedule, Slot } from '../schedule/schedule';
import { rangeAt } from '../schedule/slot-range';
import {
  previousSlot,
  rangesBetween,
  rangesOverlapping,
  slotsIn,
  type Timeline,
  type TimelineRange,
  type TimelineSlot,
  timingAt,
} from '../schedule/timeline';
import { DAY } from '../time/duration';
import { fromWallClock, localDay, toWallClock } from '../time/zone';
import { type MatchRule, type Offset, parseOffset } from './rule';

const NO_OFFSET: Offset = { days: 0, elapsed: 0 };
const offsets = new LRUCache<string, Offset>({ max: 1000, memoMethod: parseOffset });

/** Lists the slots of `matchRanges`. */
export function matchUpstream(
  downstream: Schedule,
  slot: Slot,
  upstream: Timeline,
  rule: MatchRule,
): TimelineSlot[] {
  return slotsIn(upstream, matchRanges(downstream, slot, upstream, rule));
}

/** The upstream slots that the downstream's instance at `slot` waits for, in order of plan time. */
export function matchRanges(
  downstream: Schedule,
  slot: Slot,
  upstream: Timeline,
  rule: MatchRule,
): TimelineRange[] {
  const offset = rule.offset === undefined ? NO_OFFSET : offsets.memo(rule.offset);
  const zone = downstream.timezone;
  switch (rule.match ?? 'period') {
    case 'period': {
      const [start, end] = shiftPeriod(downstream, slot, offset);
      const overlapping = rangesOverlapping(upstream, start, end);
      return overlapping.length > 0 || !runsOnDayOf(upstream, start)
        ? overlapping
        : lastBefore(upstream, start);
    }
    case 'since_previous': {
      const previous = downstream.previous(slot.planTime);
      if (!previous) return [];
      const [start] = shiftPeriod(downstream, previous, offset);
      const [end] = shiftPeriod(downstream, slot, offset);
      return rangesOverlapping(upstream, start, end);
    }
    case 'earlier': {
      const planTime = shift(slot.planTime, offset, zone);
      return rangesBetween(upstream, dayStart(planTime, 0, zone), planTime + 1);
    }
    case 'nearest':
      return lastBefore(upstream, shift(slot.planTime, offset, zone) + 1);
  }
}

function shift(time: number, { days, elapsed }: Offset, zone: string): number {
  return (days === 0 ? time : fromWallClock(toWallClock(time, zone) + days * DAY, zone)) + elapsed;
}

function dayStart(time: number, daysLater: number, zone: string): number {
  return fromWallClock((localDay(time, zone) + daysLater) * DAY, zone);
}

/** A day becomes another whole day, of whatever length; a shorter period keeps its length. */
function shiftPeriod(schedule: Schedule, slot: Slot, offset: Offset): [start: number, end: number] {
  const { periodStart, periodEnd } = slot;
  if (schedule.frequency === 'day' && offset.days !== 0) {
    const edge = (days: number): number => dayStart(periodStart, days, schedule.timezone) + offset.elapsed;
    return [edge(offset.days), edge(offset.days + 1)];
  }
  const start = shift(periodStart, offset, schedule.timezone);
  return [start, start + periodEnd - periodStart];
}

function runsOnDayOf(upstream: Timeline, time: number): boolean {
  const zone = timingAt(upstream, time)?.timezone;
  return (
    zone !== undefined && rangesBetween(upstream, dayStart(time, 0, zone), dayStart(time, 1, zone)).length > 0
  );
}

function lastBefore(upstream: Timeline, time: number): TimelineRange[] {
  const slot = previousSlot(upstream, time);
  return slot ? [{ ...rangeAt(slot.planTime), missing: slot.version === null }] : [];
}
