import type { PlanTimes } from '@daywheel/core/api/publish-preview';
import { groupsByKey } from '@daywheel/core/group-by';
import { MAX_INSTANCES_PER_PUBLISH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Schedule } from '@daywheel/core/schedule/schedule';
import { segmentsFrom, type Timeline } from '@daywheel/core/schedule/timeline';
import { DAY } from '@daywheel/core/time/duration';
import { localDate, startOfDay, startOfHour } from '@daywheel/core/time/zone';
import { partition } from 'es-toolkit/array/partition';
import { addAwaited, type Edge } from '../../lifecycle/dependencies/edges';
import { Matcher, type Needs } from '../../lifecycle/dependencies/matcher';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { type GenerationClock, horizonAt } from '../../scheduling/generation/horizon';
import { scheduledSlots } from '../../scheduling/generation/scheduled-slots';
import { EDGE_COST, packed, TASK_COST } from './batch-size';
import { findDependents } from './dependents';
import type { MissingWaits } from './missing';
import { type Existing, frequencyOf, isUnstarted, loadExisting, type Pairing, pairUp } from './pairing';
import { planTimes } from './plan-times';
import { type NewTimeline, type RematchedSpan, retimedFrom, type Stretch } from './retime';
import { needsByVersion } from './versions';
import { type Window, windowsOver, type Work } from './windows';

/** What a plan does to one task's timeline. */
export interface Retiming extends NewTimeline, GenerationClock {
  /** False when only the code changed, so that no downstream needs matching again. */
  slotsChanged: boolean;
  /** The version that is published, and what its instances wait for. */
  published?: Needs & { version: number };
  /** From this plan time on, its overdue instances that have not started move to that version too. */
  repairFrom?: number;
}

export type InstanceCounts = Record<'added' | 'updated' | 'removed' | 'keepOldCode', PlanTimes>;

/** An instance that would be waiting to start. */
interface Unstarted {
  id?: number;
  planTime: number;
  version: number;
}

/** A task whose instances are looked at. */
interface Affected {
  taskId: number;
  retiming?: Retiming;
  /** From this plan time on they are matched again, because an upstream's slots change. */
  rematchFrom?: number;
  /** The earliest plan time that is looked at. */
  from: number;
  /** About how many there are, to bound what is in memory at once. */
  size: number;
}

const INSTANCES_AT_ONCE = 5000;
/** Two days' worth, which is the most that is generated ahead. */
const SLOTS_AHEAD = { minute: 2880, hour: 48, day: 4 };
/** An instance that has timed out can be rerun between the plan and the decision. */
const REMATCH_BACK = 2 * DAY;

function sizeOf(timeline: Timeline, now: number): number {
  const sizes = segmentsFrom(timeline, now).map(({ timing }) =>
    timing ? SLOTS_AHEAD[Schedule.of(timing).frequency] : 0,
  );
  return Math.max(SLOTS_AHEAD.day, ...sizes);
}

/** A day task's instance may move within its day, and an hour task's within its hour, so those are not cut. */
function unitStartOf({ timeline, timezone }: Retiming): (planTime: number) => number {
  const frequency = frequencyOf(timeline);
  if (frequency === 'day') return (time) => startOfDay(localDate(time, timezone), timezone);
  return frequency === 'hour' ? (time) => startOfHour(time, timezone) : (time) => time;
}

/** What one task's instances would be. */
interface Outcome extends Affected {
  pairing: Pairing;
  until: number;
  repaired: Existing[];
  unstarted: Unstarted[];
}

const NO_PAIRING: Pairing = { added: [], updated: [], removed: [] };

/** Works out what new timelines do to the generated instances. It keeps counts and batches, and no instance. */
export class InstancePlan {
  /** By task id, for each retimed task. */
  readonly counts = new Map<number, InstanceCounts>();
  readonly stretches: (Stretch & { cost: number })[] = [];
  readonly rematches: (RematchedSpan & Window)[] = [];
  readonly repairs: Window[] = [];
  private readonly timelines: Map<number, Timeline>;
  private written = 0;
  private awaited = 0;

  private constructor(
    private readonly snapshot: Snapshot,
    timelines: NewTimeline[],
    private readonly missing?: MissingWaits,
  ) {
    this.timelines = new Map(timelines.map(({ taskId, timeline }) => [taskId, timeline]));
  }

  /** `stopped` are tasks that go offline. `missing` is told what the instances would wait for. */
  static async of(
    snapshot: Snapshot,
    retimings: Retiming[],
    stopped: NewTimeline[] = [],
    missing?: MissingWaits,
  ): Promise<InstancePlan> {
    const plan = new InstancePlan(snapshot, [...retimings, ...stopped], missing);
    const affected = await plan.findAffected(retimings, stopped);
    for (const some of packed(affected, ({ size }) => size, INSTANCES_AT_ONCE)) await plan.add(some);
    return plan;
  }

  private async findAffected(retimings: Retiming[], stopped: NewTimeline[]): Promise<Affected[]> {
    const { now } = this.snapshot;
    const changed = [...retimings.filter(({ slotsChanged }) => slotsChanged), ...stopped];
    const dependents = await findDependents(this.snapshot, changed);
    const affected = retimings.map((retiming): Affected => {
      const { taskId, timeline, repairFrom = now } = retiming;
      const { from: rematchFrom, instances = 0 } = dependents.get(taskId) ?? {};
      dependents.delete(taskId);
      const from = Math.min(retimedFrom(retiming), repairFrom, rematchFrom ?? now);
      return { taskId, retiming, rematchFrom, from, size: Math.max(instances, sizeOf(timeline, now)) };
    });
    for (const [taskId, { from, instances }] of dependents)
      affected.push({ taskId, rematchFrom: from, from, size: instances + 1 });
    return affected;
  }

  private async add(tasks: Affected[]): Promise<void> {
    const stored = tasks.filter(({ taskId }) => taskId > 0);
    const existing = stored.length > 0 ? await loadExisting(this.snapshot, stored) : [];
    const existingOf = groupsByKey(existing, ({ taskId }) => taskId);
    const outcomes = tasks.map((task) => this.outcomeOf(task, existingOf.get(task.taskId) ?? []));

    const published = outcomes.flatMap(({ retiming }) => retiming?.published ?? []);
    const older = outcomes.flatMap(({ taskId, retiming, unstarted }) =>
      [...new Set(unstarted.map(({ version }) => version))]
        .filter((version) => version !== retiming?.published?.version)
        .map((version) => ({ taskId, version })),
    );
    const needs = await needsByVersion(this.snapshot, older);
    for (const each of published) needs.set(`${each.taskId} ${each.version}`, each);
    const matcher = await Matcher.for(this.snapshot, needs.values(), this.timelines);

    for (const outcome of outcomes) {
      const { taskId, retiming, from } = outcome;
      this.missing?.replace(taskId, from, outcome.pairing, outcome.repaired);
      const edgeCounts = new Map<number, number>();
      for (const { id, planTime, version } of outcome.unstarted) {
        const own = needs.get(`${taskId} ${version}`);
        if (!own) throw new Refusal('invalid', msg('version_gone', { version }));
        const edges = matcher.edgesAt(own, planTime);
        this.count(edges, id === undefined);
        edgeCounts.set(planTime, edges.length);
        this.missing?.add(taskId, edges, id);
      }
      if (retiming?.published)
        this.missing?.addFirstDay(retiming, retiming.published, matcher, outcome.until);
      this.cut(outcome, ({ planTime }) => ({
        planTime,
        cost: 1 + (edgeCounts.get(planTime) ?? 0) * EDGE_COST,
      }));
    }
    await this.missing?.settle();
  }

  private outcomeOf(task: Affected, existing: Existing[]): Outcome {
    const { now } = this.snapshot;
    const { taskId, retiming } = task;
    if (!retiming)
      return {
        pairing: NO_PAIRING,
        until: now,
        repaired: [],
        unstarted: existing.filter(isUnstarted),
        ...task,
      };

    const { timeline, timezone, published, repairFrom } = retiming;
    const from = retimedFrom(retiming);
    const until = Math.max(horizonAt(now, retiming), retiming.generatedUntil ?? 0);
    // Listing a year of missed slots is itself too much work for the writer's turn.
    this.snapshot.weigh(Math.max(0, Math.floor((now - from) / DAY)) * task.size);
    const pairing = pairUp(
      existing.filter(({ planTime }) => planTime >= from),
      scheduledSlots(timeline, from, until),
      { frequency: frequencyOf(timeline), timezone },
    );
    const { added, updated, removed } = pairing;
    this.snapshot.weigh(added.length);
    this.written += added.length + updated.length;
    if (this.written > MAX_INSTANCES_PER_PUBLISH)
      throw new Refusal('too_large', msg('publish_too_large', { most: MAX_INSTANCES_PER_PUBLISH }));

    const paired = new Set([...removed, ...updated.map(({ instance }) => instance)]);
    const left = existing.filter((instance) => !paired.has(instance));
    const isOld = ({ version }: Unstarted): boolean => version !== published?.version;
    const isRepaired = (instance: Existing): boolean =>
      repairFrom !== undefined && instance.planTime <= now && isUnstarted(instance) && isOld(instance);
    const repaired = left.filter(isRepaired);
    const moved = updated.map(({ instance, slot }) => ({ id: instance.id, ...slot }));
    const waiting = left.filter(({ state }) => state === 'waiting' || state === 'paused');
    const onOldCode = [...waiting, ...moved, ...added].filter((each) => each.planTime > now && isOld(each));
    this.counts.set(taskId, {
      added: planTimes(added, timezone),
      updated: planTimes([...repaired, ...moved], timezone),
      removed: planTimes(removed, timezone),
      keepOldCode: planTimes(
        onOldCode.sort((a, b) => a.planTime - b.planTime),
        timezone,
      ),
    });
    const staying = left
      .filter(isUnstarted)
      .map((instance) => (isRepaired(instance) ? { ...instance, version: published!.version } : instance));
    // V8 makes a new class for each object that has fields after a spread, which is slow for many tasks.
    return { pairing, until, repaired, unstarted: [...staying, ...moved, ...added], ...task };
  }

  private count(edges: Edge[], isAdded: boolean): void {
    this.snapshot.weigh(edges.length * EDGE_COST);
    if (isAdded) this.awaited = addAwaited(this.awaited, edges);
  }

  /** Cuts one task's work into pieces that each fit a batch. */
  private cut(outcome: Outcome, workOn: (instance: { planTime: number }) => Work): void {
    const { taskId, retiming, rematchFrom, pairing, unstarted, repaired } = outcome;
    const isRematched = rematchFrom !== undefined;
    const retimedSince = retiming ? retimedFrom(retiming) : Infinity;
    const [retimed, earlier] = partition(unstarted, ({ planTime }) => planTime >= retimedSince);
    if (isRematched) {
      const from = Math.min(rematchFrom, this.snapshot.now - REMATCH_BACK);
      for (const window of windowsOver(taskId, from, earlier.map(workOn)))
        this.rematches.push({ isRetimed: retiming !== undefined, ...window });
    }
    if (!retiming) return;
    const { slotsChanged, repairFrom } = retiming;
    const written = isRematched ? retimed : [...pairing.added, ...pairing.updated.map(({ slot }) => slot)];
    const work = [...written, ...pairing.removed].map(workOn);
    for (const { until, cost } of windowsOver(taskId, retimedSince, work, unitStartOf(retiming))) {
      const end = Math.min(until ?? Infinity, outcome.until);
      this.stretches.push({
        taskId,
        until: end,
        isLast: until === undefined,
        isNew: taskId < 0,
        slotsChanged,
        isRematched,
        // A new task has no instances to read first.
        cost: taskId < 0 ? cost - TASK_COST / 2 : cost,
      });
    }
    if (repairFrom === undefined) return;
    for (const window of windowsOver(taskId, repairFrom, repaired.map(workOn))) this.repairs.push(window);
  }
}
