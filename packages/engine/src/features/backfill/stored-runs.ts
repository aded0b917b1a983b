import { intersect, type RangeSet, subtract } from '@daywheel/core/schedule/range-set';
import type { Slot } from '@daywheel/core/schedule/schedule';
import type { SlotRange } from '@daywheel/core/schedule/slot-range';
import type { Member } from './members';
import type { Outside } from './outside';
import type { Plan } from './plan';
import type { BackfillSlots, Span } from './slots';

/** Absent for a single slot. */
type Length = [step?: number, count?: number];

/** Upstream slots inside the backfill. */
type InsideSlots = [upstreamId: number, first: number, ...Length];
/** Upstream slots outside it. They are `missing` if they have no scheduled instance. */
type OutsideSlots = [upstreamId: number, first: number, missing: boolean, ...Length];

/** An instance that is still to be made. Tuples, because a backfill stores up to half a million of them. */
export type StoredRun = [
  versionId: number,
  lane: number,
  planTime: number,
  sessionTime: number,
  date: string,
  inside: InsideSlots[],
  standsIn: boolean,
  outside?: OutsideSlots[],
];

/** The writer makes this many instances and rows of dependencies in about 50 ms. */
const ROWS_PER_TURN = 1000;

export const rowsOf = ([, , , , , inside, , outside = []]: StoredRun): number =>
  1 + inside.length + outside.length;

/** Cuts runs into batches for one turn each. */
export function* inTurns(runs: Iterable<StoredRun>): Generator<StoredRun[]> {
  let batch: StoredRun[] = [];
  let rows = 0;
  for (const run of runs) {
    if (rows > 0 && rows + rowsOf(run) > ROWS_PER_TURN) {
      yield batch;
      [batch, rows] = [[], 0];
    }
    batch.push(run);
    rows += rowsOf(run);
  }
  if (batch.length > 0) yield batch;
}

const lengthOf = ({ step, count }: SlotRange): Length => (count > 1 ? [step, count] : []);

/** Keeps the dependencies among the backfill's own instances, and those that it awaits outside. */
function upstreamsOf(
  plan: Plan,
  { awaited, missing }: Outside,
  member: Member,
  own: BackfillSlots,
  slot: Slot,
): [InsideSlots[], OutsideSlots[]] {
  const inside: InsideSlots[] = [];
  const outside: OutsideSlots[] = [];
  const add = (taskId: number, span: Span | null): void => {
    const times: RangeSet = span ? plan.slots.get(taskId)!.planTimesIn([span]) : [];
    const run = taskId === member.taskId ? undefined : plan.runs.get(taskId);
    for (const range of intersect(times, run?.times ?? []))
      inside.push([taskId, range.first, ...lengthOf(range)]);
    const unmet = intersect(times, awaited.get(taskId) ?? []);
    const unscheduled = intersect(unmet, missing.get(taskId) ?? []);
    for (const range of subtract(unmet, unscheduled))
      outside.push([taskId, range.first, false, ...lengthOf(range)]);
    for (const range of unscheduled) outside.push([taskId, range.first, true, ...lengthOf(range)]);
  };
  for (const rule of member.upstreams) {
    const upstream = plan.slots.get(rule.taskId);
    if (upstream && (plan.runs.has(rule.taskId) || awaited.get(rule.taskId)?.length))
      add(rule.taskId, own.match(slot, upstream, rule));
  }
  if (member.onPrevious) add(member.taskId, own.before([slot.planTime, slot.planTime + 1]));
  return [inside, outside];
}

/** One at a time, first lane first. A task's dependency on itself goes to its previous run, even across a gap. */
export function* storedRuns(plan: Plan, outside: Outside): Generator<StoredRun> {
  const all = [...plan.runs].flatMap(([taskId, { slots, pieces }]) =>
    pieces.map((piece, at) => ({ member: plan.tasks.get(taskId)!, slots, piece, before: pieces[at - 1] })),
  );
  for (const { member, slots, piece, before } of all.sort((a, b) => a.piece.lane - b.piece.lane)) {
    let previous = member.onPrevious && before && slots.schedule.previous(before.span[1]);
    for (const slot of slots.schedule.slotsBetween(...piece.span)) {
      const planTime = slots.planTimeOf(slot);
      const sessionTime = slot.sessionTime === slot.planTime ? planTime : slot.sessionTime;
      const standsIn = !slots.isPartOfOldSlot(slot, planTime);
      const [inside, awaited] = upstreamsOf(plan, outside, member, slots, slot);
      if (previous) inside.push([member.taskId, slots.planTimeOf(previous)]);
      previous = member.onPrevious && slot;
      yield [member.versionId, piece.lane, planTime, sessionTime, slot.date, inside, standsIn, awaited];
    }
  }
}
