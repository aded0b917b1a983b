import { LRUCache } from 'lru-cache';
import { type Message, msg, sentences } from '../messages/message';
import { Schedule, type Slot, type Timing } from '../schedule/schedule';
import { lastOf, type SlotRange } from '../schedule/slot-range';
import { type Timeline, timelineOf } from '../schedule/timeline';
import { DAY } from '../time/duration';
import { formatTime, localDate, localDay, startOfDay } from '../time/zone';
import { matchRanges } from './match';
import { formatOffset, type MatchRule, parseOffset } from './rule';

/** Sentences about one dependency. They say "the upstream", for the caller to name. */
export interface Advice {
  refusal: Message | null;
  notes: Message[];
}

interface Link {
  downstream: Schedule;
  upstream: Timeline;
  rule: MatchRule;
}

const advised = new LRUCache<string, Advice>({ max: 20_000 });

export function adviseOn(downstream: Timing, upstream: Timing, rule: MatchRule, now: number): Advice {
  const link = { downstream: Schedule.of(downstream), upstream: timelineOf(upstream), rule };
  const today = localDay(now, downstream.timezone);
  const key = [link.downstream.key, Schedule.of(upstream).key, rule.match, rule.offset, today].join('\n');
  const advice = advised.get(key) ?? adviseOnLink(link, upstream, now);
  advised.set(key, advice);
  return advice;
}

function adviseOnLink(link: Link, upstream: Timing, now: number): Advice {
  const { downstream } = link;
  const from = Math.max(
    startOfDay(localDate(now, downstream.timezone), downstream.timezone),
    downstream.effectiveFrom,
  );
  const week = [...daysFrom(downstream, from, 7)].flatMap(samplesOf);
  const unmatched = week.filter((slot) => matchesOf(link, slot).length === 0);
  if (week.length > 0 && unmatched.length === week.length && !everMatches(link, from)) {
    return {
      refusal: msg('dependency_never_matches'),
      notes: [],
    };
  }

  const notes: Message[] = [];
  const late = week.find((slot) => earliestStart(link, slot) > slot.planTime);
  if (late) notes.push(lateNote(link, late, week));
  if (unmatched[0]) {
    const planTime = formatTime(unmatched[0].planTime, downstream.timezone);
    notes.push(msg('dependency_partly_matches', { planTime }));
  }
  if (Schedule.of(upstream).effectiveUntil < downstream.effectiveUntil) {
    notes.push(msg('upstream_schedule_ends', { end: upstream.schedule.end! }));
  }
  return { refusal: null, notes };
}

function matchesOf({ downstream, upstream, rule }: Link, slot: Slot): SlotRange[] {
  return matchRanges(downstream, slot, upstream, rule);
}

function earliestStart(link: Link, slot: Slot): number {
  const last = matchesOf(link, slot).at(-1);
  return last ? lastOf(last) : slot.planTime;
}

function* daysFrom(schedule: Schedule, from: number, count: number): Generator<readonly Slot[]> {
  let slot = schedule.next(from - 1);
  for (let day = 0; slot && day < count; day++) {
    const slots = schedule.slotsOn(slot.date);
    yield slots;
    slot = schedule.next((slots.at(-1) ?? slot).planTime);
  }
}

/** A sample of a day's slots that is enough for a note: the first two, and the last. */
function samplesOf(slots: readonly Slot[]): Slot[] {
  return slots.filter((_, index) => index < 2 || index === slots.length - 1);
}

/** Eight years of days reach any leap day. Finer schedules cost more, and are followed for 14 months. */
function everMatches(link: Link, from: number): boolean {
  if (link.rule.match === 'nearest' || link.rule.match === 'since_previous') return true;
  for (const slots of daysFrom(link.downstream, from, link.downstream.frequency === 'day' ? 3000 : 430)) {
    if (slots.some((slot) => matchesOf(link, slot).length > 0)) return true;
  }
  return false;
}

function lateNote(link: Link, slot: Slot, week: Slot[]): Message {
  const { downstream, rule } = link;
  const planTime = formatTime(slot.planTime, downstream.timezone);
  const start = formatTime(earliestStart(link, slot), downstream.timezone);
  const { days, elapsed } = parseOffset(rule.offset ?? '0d');
  const period = downstream.frequency === 'day' ? DAY : slot.periodEnd - slot.periodStart;
  const steps = [period, DAY, 2 * DAY].map((step) =>
    formatOffset(step < DAY ? { days, elapsed: elapsed - step } : { days: days - step / DAY, elapsed }),
  );
  const looksAhead = days > 0 || elapsed > 0;
  const meant = steps.find((offset) =>
    week.every((each) => earliestStart({ ...link, rule: { ...rule, offset } }, each) <= each.planTime),
  );
  const hint = meant && !looksAhead ? msg('offset_for_period_before', { offset: meant }) : undefined;
  return sentences(msg('upstream_planned_later', { planTime, start }), hint);
}
