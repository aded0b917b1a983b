import type { EffectiveMode } from '../definition/task';
import { addDays, endOfHour, localDate, startOfDay, startOfHour } from '../time/zone';
import { Schedule, type Timing } from './schedule';
import {
  amendFrom,
  compactTimeline,
  previousScheduled,
  type Segment,
  segmentAt,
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
}

export interface Takeover {
  timeline: Timeline;
  /** Instances planned from this time on must be reconciled with the new timeline. */
  changedFrom: number;
  /** Plan times since an expired end. They are listed even when `skipMissed` leaves them out. */
  missedSlots: number[];
}

type Change = Publication & { timing: Timing };
type Tail = [Segment, ...Segment[]];

export function publishOnto(timeline: Timeline, publication: Publication): Takeover {
  const { timing, version, mode, now, skipMissed } = publication;
  const wasOffline = timeline.at(-1)?.version === null;
  const online = wasOffline ? amendFrom(timeline, now, (segment) => ({ ...segment, version })) : timeline;
  const finish = (base: Timeline, tail: Tail, earliest = now, missedSlots: number[] = []): Takeover => ({
    timeline: compactTimeline([...base.filter(({ from }) => from < tail[0].from), ...tail], -Infinity),
    changedFrom: wasOffline ? now : Math.max(earliest, tail[0].from),
    missedSlots,
  });

  if (!timing) {
    const old = segmentAt(online, now)?.timing;
    return finish(online, [
      { from: old && mode === 'next_day' ? nextMidnight(now, old) : now, timing, version },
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

function nextMidnight(now: number, { timezone }: Timing): number {
  return startOfDay(addDays(localDate(now, timezone), 1), timezone);
}

function isDayTask(timing: Timing): boolean {
  return Schedule.of(timing).frequency === 'day';
}

/** Once a task has a schedule, the time in which it ran on demand is time in which its slots are missing. */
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

function fromTomorrow(timeline: Timeline, change: Change): Tail {
  const { timing, version, now } = change;
  const current = segmentAt(timeline, now);
  const old = current?.timing;
  if (!old || !isDayTask(old) || !isDayTask(timing))
    return [{ from: nextMidnight(now, old ?? timing), timing, version }];

  const tail = afterDate(localDate(now, old.timezone), old, change);
  // An earlier move to another zone may begin before midnight here; this change replaces that one too.
  const moved = timeline.find((segment) => segment.from > now && segment.timing?.timezone !== old.timezone);
  return moved && moved.from < tail[0].from ? [{ ...current, from: moved.from }, ...tail] : tail;
}

/** One day task follows another so that each date has one slot, even when their zones differ. */
function afterDate(lastOldDate: string, old: Timing, change: Change, mayWait = true): Tail {
  const { timing, version, now } = change;
  const date = addDays(lastOldDate, 1);
  const oldEnd = startOfDay(date, old.timezone);
  const newStart = startOfDay(date, timing.timezone);
  if (newStart >= oldEnd) return afterPause(oldEnd, newStart, change);

  const lastOld = Schedule.of(old).slotsOn(lastOldDate).at(-1);
  const from = Math.max(newStart, now, (lastOld?.planTime ?? -Infinity) + 1);
  const firstNew = Schedule.of(timing).slotsOn(date).at(-1);
  return mayWait && firstNew && firstNew.planTime < from
    ? [{ from: oldEnd, timing: old, version }, ...afterDate(date, old, change, false)]
    : [{ from, timing, version }];
}

function afterPause(pauseFrom: number, from: number, { timing, version }: Change): Tail {
  if (from <= pauseFrom) return [{ from: pauseFrom, timing, version }];
  return [
    { from: pauseFrom, timing: null, version },
    { from, timing, version },
  ];
}

function fromNow(timeline: Timeline, change: Change): Tail {
  const { timing, version, now } = change;
  const schedule = Schedule.of(timing);
  const old = timeline.findLast((segment) => segment.timing && segment.from <= now)?.timing;
  if (!old) return [{ from: now, timing, version }];
  if (schedule.effectiveFrom > now) return fromTomorrow(timeline, change);

  const [first] = timing.schedule.start ? schedule.slotsOn(timing.schedule.start) : [];
  const keepsUnit = schedule.frequency !== 'minute' && schedule.frequency === Schedule.of(old).frequency;
  const start = (keepsUnit ? first?.periodStart : first?.planTime) ?? now;
  if (start > now) return [{ from: start, timing, version }];
  return schedule.frequency === 'minute'
    ? [{ from: now, timing, version }]
    : withinUnit(timeline, old, change);
}

/** A day task has one slot in the current day, and an hour task one in the current hour, whatever moves. */
function withinUnit(timeline: Timeline, old: Timing, change: Change): Tail {
  const { timing, version, now } = change;
  const schedule = Schedule.of(timing);
  const isDay = schedule.frequency === 'day';
  const today = localDate(now, old.timezone);
  const start = isDay ? startOfDay(today, old.timezone) : startOfHour(now, old.timezone);
  const end = isDay ? nextMidnight(now, old) : endOfHour(now, old.timezone);
  const slots = slotsOf(timeline, start, end);
  const scheduled = slots.filter((slot) => slot.version !== null);
  const moved = (isDay ? schedule.slotsOn(today) : schedule.slotsBetween(start, end)).at(-1);
  const hasPassed = moved && moved.planTime < now && schedule.isEffective(moved);

  for (const { planTime } of scheduled) {
    const held = timingAt(timeline, planTime);
    if (!held || Schedule.of(held).frequency !== schedule.frequency || (planTime > now && !hasPassed))
      continue;
    const rest: Tail = isDay ? afterDate(today, held, change) : [{ from: end, timing, version }];
    return rest[0].from > now ? [{ from: now, timing: held, version }, ...rest] : rest;
  }

  const tail = afterPause(now, isDay && isDayTask(old) ? startOfDay(today, timing.timezone) : now, change);
  // A missing slot moves too, or downstreams would wait for it beside the new one.
  const wasMissing = slots.length > 0 && scheduled.length === 0 && start < now;
  return wasMissing ? [{ from: start, timing, version: null }, ...tail] : tail;
}
