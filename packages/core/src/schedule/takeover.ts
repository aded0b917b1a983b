import type { EffectiveMode } from './effective-mode';
import { DAY, HOUR } from '../time/duration';
import { addDays, endOfHour, localDate, nextMidnight, startOfDay, startOfHour } from '../time/zone';
import { Schedule, type Slot, type Timing } from './schedule';
import {
  amendFrom,
  compactTimeline,
  previousScheduled,
  type Segment,
  segmentAt,
  segmentsFrom,
  slotsOf,
  type Timeline,
  timingAt,
} from './timeline';

// When a published version takes over from the one before. Each rule gives the timeline's new tail.

export interface Publication {
  timing: Timing | null;
  version: number;
  mode: EffectiveMode;
  now: number;
  skipMissed?: boolean;
  /** The project's schedules are off, so the task gets its timing and no scheduled slots. */
  isOff?: boolean;
}

export interface Takeover {
  timeline: Timeline;
  /** Instances planned from this time on must be reconciled with the new timeline. */
  changedFrom: number;
  /** Plan times since an expired end. They are listed even when `skipMissed` leaves them out. */
  missedSlots: number[];
}

type Change = Publication & { timing: Timing };
/** Never empty. */
type Tail = Segment[];

export function publishOnto(timeline: Timeline, publication: Publication): Takeover {
  const takeover = takeOver(timeline, publication);
  if (!publication.isOff) return takeover;
  const { now } = publication;
  const off = amendFrom(takeover.timeline, now, (segment) => ({ ...segment, version: null }));
  return { timeline: off, changedFrom: now, missedSlots: [] };
}

function takeOver(timeline: Timeline, publication: Publication): Takeover {
  const { timing, version, mode, now, skipMissed } = publication;
  const wasOffline = timeline.at(-1)?.version === null;
  const online = wasOffline ? amendFrom(timeline, now, (segment) => ({ ...segment, version })) : timeline;
  const finish = (base: Timeline, tail: Tail, earliest = now, missedSlots: number[] = []): Takeover => ({
    timeline: compactTimeline([...base.filter(({ from }) => from < tail[0]!.from), ...tail], -Infinity),
    changedFrom: wasOffline ? now : Math.max(earliest, tail[0]!.from),
    missedSlots,
  });

  if (!timing) {
    const old = segmentAt(online, now)?.timing;
    return finish(online, [
      { from: old && mode === 'next_day' ? nextMidnight(now, old.timezone) : now, timing, version },
    ]);
  }
  const change = { ...publication, timing };
  const base = withoutOnDemandEnd(online, change);
  const from = resumptionAfterEnd(base, change);
  if (from === null)
    return finish(base, mode === 'next_day' ? fromTomorrow(base, change) : fromNow(base, change));

  const resumed = { from, timing, version };
  const missed = slotsOf([resumed], from, now).flatMap((slot) =>
    slot.version === null ? [] : slot.planTime,
  );
  return skipMissed
    ? finish(
        base,
        [
          { ...resumed, version: null },
          { ...resumed, from: now },
        ],
        now,
        missed,
      )
    : finish(base, [resumed], from, missed);
}

function isDayTask(timing: Timing): boolean {
  return Schedule.of(timing).frequency === 'day';
}

/** Once a task gets a schedule, its slots in the time when it ran on demand count as missing. */
function withoutOnDemandEnd(timeline: Timeline, { timing, now }: Change): Timeline {
  const lastScheduled = timeline.findLastIndex((segment) => segment.timing);
  return timeline.map((segment, index) =>
    index > lastScheduled && segment.from <= now ? { from: segment.from, timing, version: null } : segment,
  );
}

/** Where an extended end picks up, or null if no expired end is extended. Time offline is not caught up. */
function resumptionAfterEnd(timeline: Timeline, { timing, now }: Change): number | null {
  const old = segmentAt(timeline, now)?.timing;
  const ended = old ? Schedule.of(old).effectiveUntil : Infinity;
  if (ended > now || Schedule.of(timing).effectiveUntil <= ended) return null;
  const onlineSince = timeline[timeline.findLastIndex((segment) => segment.version === null) + 1]?.from;
  const lastRun = previousScheduled(timeline, now + 1);
  const from = Math.max(ended, onlineSince ?? Infinity, lastRun?.periodEnd ?? -Infinity);
  return from <= now ? from : null;
}

/** The timing that is giving the task its slots, or last did. */
function lastTiming(timeline: Timeline, now: number): Timing | undefined {
  return timeline.findLast((segment) => segment.timing && segment.from <= now)?.timing ?? undefined;
}

function fromTomorrow(timeline: Timeline, change: Change): Tail {
  const { timing, version, now } = change;
  const old = lastTiming(timeline, now);
  const midnight = nextMidnight(now, (old ?? timing).timezone);
  if (!old || !isDayTask(old) || !isDayTask(timing)) return [{ from: midnight, timing, version }];
  return dateByDate(timeline, change, midnight, localDate(midnight, old.timezone));
}

function fromNow(timeline: Timeline, change: Change): Tail {
  const { timing, version, now } = change;
  const schedule = Schedule.of(timing);
  const old = lastTiming(timeline, now);
  if (!old) return [{ from: now, timing, version }];
  if (schedule.effectiveFrom > now) return fromTomorrow(timeline, change);

  const [first] = timing.schedule.start ? schedule.slotsOn(timing.schedule.start) : [];
  const keepsUnit = schedule.frequency !== 'minute' && schedule.frequency === Schedule.of(old).frequency;
  const start = (keepsUnit ? first?.periodStart : first?.planTime) ?? now;
  if (start > now || schedule.frequency === 'minute')
    return [{ from: Math.max(start, now), timing, version }];

  const [unitStart, unitEnd] = isDayTask(timing)
    ? [startOfDay(localDate(now, old.timezone), old.timezone), nextMidnight(now, old.timezone)]
    : [startOfHour(now, old.timezone), endOfHour(now, old.timezone)];
  const tail = isDayTask(timing)
    ? dateByDate(timeline, change, now)
    : oncePerHour(timeline, change, unitStart, unitEnd);
  // A missing slot moves too, or downstreams would wait for it beside the new one.
  const slots = slotsOf(timeline, unitStart, unitEnd);
  const wasMissing = unitStart < now && slots.length > 0 && slots.every((slot) => slot.version === null);
  return wasMissing ? [{ from: unitStart, timing, version: null }, ...tail] : tail;
}

/** The scheduled slots that a timing of the same frequency as the new one gave. */
function slotsLike(timeline: Timeline, { timing }: Change, from: number, to: number): Slot[] {
  return slotsOf(timeline, from, to).filter(({ planTime, version }) => {
    const its = timingAt(timeline, planTime);
    return version !== null && its && Schedule.of(its).frequency === Schedule.of(timing).frequency;
  });
}

/** No two zones are further apart, so no slot beyond this shares a date with one nearby. */
const DATES_APART = 3 * DAY;

/**
 * A day task has one slot for each date, also across zones. The old timeline keeps the slots before `cut`,
 * and any later one for whose date the new time comes too early.
 */
function dateByDate(timeline: Timeline, change: Change, cut: number, earliestDate = ''): Tail {
  const { timing, now } = change;
  const schedule = Schedule.of(timing);
  let firstDate = earliestDate;
  let keptUntil = now;
  for (const { planTime, date } of slotsLike(timeline, change, now - DATES_APART, cut + DAY + HOUR)) {
    const isTooEarly = schedule
      .slotsOn(date)
      .some((slot) => slot.planTime < keptUntil && schedule.isEffective(slot));
    if (planTime >= cut && planTime > now && date >= firstDate && !isTooEarly) break;
    keptUntil = Math.max(keptUntil, planTime + 1);
    if (date >= firstDate) firstDate = addDays(date, 1);
  }
  const from = firstDate ? startOfDay(firstDate, timing.timezone) : now;
  return handOver(timeline, change, cut, keptUntil, Math.max(keptUntil, from));
}

/** An hour task keeps this hour's old slot if that is due, or if the new time has passed. */
function oncePerHour(timeline: Timeline, change: Change, start: number, end: number): Tail {
  const { timing, version, now } = change;
  const schedule = Schedule.of(timing);
  const hasPassed = schedule.slotsBetween(start, now).some((slot) => schedule.isEffective(slot));
  const kept = slotsLike(timeline, change, start, end).find(({ planTime }) => planTime <= now || hasPassed);
  return kept
    ? handOver(timeline, change, now, Math.max(now, kept.planTime + 1), end)
    : [{ from: now, timing, version }];
}

/** The old slots before `keptUntil` stay, from `cut` on with the new version; then there are none until `from`. */
function handOver(
  timeline: Timeline,
  { timing, version }: Change,
  cut: number,
  keptUntil: number,
  from: number,
): Tail {
  const oldUntil = slotsOf(timeline, keptUntil, from).find((slot) => slot.version !== null)?.planTime ?? from;
  const kept = segmentsFrom(timeline, cut)
    .filter((segment) => segment.from < oldUntil)
    .map((segment) => ({ ...segment, version }));
  const pause = oldUntil < from ? [{ from: oldUntil, timing: null, version }] : [];
  return [...kept, ...pause, { from, timing, version }];
}
