import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Actor } from '@daywheel/core/actor';
import type { BackfillRequest } from '@daywheel/core/api/backfills';
import { MAX_BACKFILL_INSTANCES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Slot } from '@daywheel/core/schedule/schedule';
import type { Queryable } from '../../database/connection';
import { chooseDownstream, loadMembers, loadRoot, type Member } from './members';
import { BackfillSlots, mergeSpans, type Span, spansOf } from './slots';

export interface UpstreamSlot {
  upstreamId: number;
  slotTime: number;
}

/** One slot that the backfill reaches. */
export interface Run {
  member: Member;
  slot: Slot;
  planTime: number;
  /** Its success counts for the scheduled slot at its plan time. */
  standsIn: boolean;
  lane: number;
  /** All that it depends on, inside the backfill or not. */
  upstreams: UpstreamSlot[];
}

export interface Plan {
  root: Member;
  /** By task id, then by plan time; both in order. */
  runs: Map<number, Map<number, Run>>;
  /** Every task that is named above, by id. */
  tasks: Map<number, Member>;
}

export function allRuns({ runs }: Plan): Run[] {
  return [...runs.values()].flatMap((ofTask) => [...ofTask.values()]);
}

/** Walks down from the root's range, task by task. A slot's lane is the last lane among those that it waits for. */
class Walk {
  readonly runs: Plan['runs'] = new Map();
  private readonly slots = new Map<number, BackfillSlots | null>();
  private count = 0;

  constructor(tasks: Plan['tasks']) {
    for (const { taskId, timeline } of tasks.values()) this.slots.set(taskId, BackfillSlots.of(timeline));
  }

  addRoot(root: Member, spans: Span[], order: BackfillRequest['order']): void {
    const runs = [...this.add(root, spans, () => true).values()];
    const dates = [...new Set(runs.map(({ slot }) => slot.date))];
    const lanes = new Map(
      (order === 'newest' ? dates.toReversed() : dates).map((date, lane) => [date, lane]),
    );
    for (const run of runs) run.lane = lanes.get(run.slot.date)!;
  }

  addDownstream(member: Member, now: number): void {
    const own = this.slots.get(member.taskId);
    const spans = member.upstreams.flatMap((rule) => {
      const [upstream, reached] = [this.slots.get(rule.taskId), this.runs.get(rule.taskId)];
      return own && upstream && reached ? own.spansBelow(upstream, reached.keys(), rule) : [];
    });
    const due = mergeSpans(spans).map(([from, to]): Span => [from, Math.min(to, now + 1)]);
    this.add(member, due, ({ lane }) => lane >= 0);
  }

  /** The slot before this one, for a task that depends on its own previous instance. */
  previousOf({ member, slot }: Run): number | null {
    const own = this.slots.get(member.taskId)!;
    const previous = own.previous(slot);
    return previous && own.planTimeOf(previous);
  }

  private add(member: Member, spans: Span[], belongs: (run: Run) => boolean): Map<number, Run> {
    const own = this.slots.get(member.taskId);
    const runs = new Map<number, Run>();
    this.runs.set(member.taskId, runs);
    if (!own) return runs;
    for (const slot of own.within(spans)) {
      const planTime = own.planTimeOf(slot);
      const run: Run = {
        member,
        slot,
        planTime,
        standsIn: !own.isPartOfOldSlot(slot, planTime),
        lane: -1,
        upstreams: [],
      };
      for (const rule of member.upstreams) {
        const upstream = this.slots.get(rule.taskId);
        for (const slotTime of upstream ? own.match(slot, upstream, rule) : []) {
          run.upstreams.push({ upstreamId: rule.taskId, slotTime });
          run.lane = Math.max(run.lane, this.runs.get(rule.taskId)?.get(slotTime)?.lane ?? -1);
        }
      }
      if (!belongs(run)) continue;
      runs.set(run.planTime, run);
      if (++this.count > MAX_BACKFILL_INSTANCES) {
        throw new Refusal('too_large', msg('backfill_too_large', { most: MAX_BACKFILL_INSTANCES }));
      }
    }
    return runs;
  }
}

/** Finds the slots of a backfill. Nothing is stored. */
export async function planBackfill(
  db: Queryable,
  projectId: number,
  request: BackfillRequest,
  actor: Actor,
  now: number,
): Promise<Plan> {
  const root = await loadRoot(db, projectId, request.task);
  if (!root.timeline.at(-1)?.timing) {
    throw new Refusal('invalid', msg('backfill_needs_schedule', { task: root.name }));
  }
  const { walked, chosen } = await chooseDownstream(db, root, request.downstream, actor);
  const tasks = new Map([root, ...walked].map((member) => [member.taskId, member]));
  const outside = [...tasks.values()].flatMap(({ upstreams }) => upstreams.map(({ taskId }) => taskId));
  for (const member of await loadMembers(
    db,
    outside.filter((id) => !tasks.has(id)),
  ))
    tasks.set(member.taskId, member);

  const walk = new Walk(tasks);
  walk.addRoot(root, spansOf(request.ranges, root.timezone), request.order);
  for (const member of walked) {
    await yieldToOthers();
    walk.addDownstream(member, now);
  }
  for (const member of [root, ...walked]) {
    if (member !== root && !chosen.has(member)) walk.runs.delete(member.taskId);
    for (const run of (member.onPrevious && walk.runs.get(member.taskId)?.values()) || []) {
      const slotTime = walk.previousOf(run);
      if (slotTime !== null) run.upstreams.push({ upstreamId: member.taskId, slotTime });
    }
  }
  return { root, runs: walk.runs, tasks };
}
