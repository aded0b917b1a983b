import { addToGroup, groupBy } from '@daywheel/core/group-by';
import { intersect, type RangeSet } from '@daywheel/core/schedule/range-set';
import { unionOf } from '@daywheel/core/schedule/slot-range';
import { nextScheduled } from '@daywheel/core/schedule/timeline';
import { nextMidnight } from '@daywheel/core/time/zone';
import { columns } from '../../database/connection';
import type { Edge } from '../../lifecycle/dependencies/edges';
import type { Matcher, Needs } from '../../lifecycle/dependencies/matcher';
import { UNMET_MISSING } from '../../lifecycle/dependencies/stored';
import { waiversOf } from '../../lifecycle/dependencies/waivers';
import { SCHEDULE_GROUP } from '../../lifecycle/run-groups';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { scheduledSlots } from '../../scheduling/generation/scheduled-slots';
import { dropSucceeded } from '../backfill/drop-succeeded';
import { strandedBy } from './offline';
import type { Existing, Pairing } from './pairing';
import type { Retiming } from './plan-instances';
import type { Span } from './windows';

/** So many instances of the task, generated or still to be, would wait for slots that the upstream will not run. */
export interface Waits {
  taskId: number;
  upstreamId: number;
  instances: number;
}

/** One instance's missing slots of a stored upstream, which a backfill or a waiver may have met. */
interface Doubt {
  id: number | undefined;
  taskId: number;
  upstreamId: number;
  edges: Edge[];
}

/** Matching so many slots takes as long as writing one instance. */
const SLOTS_PER_ITEM = 10;

/** Counts the instances of the published tasks, and of those below them, that would wait for a missing slot. */
export class MissingWaits {
  private readonly waits = new Map<string, Waits>();
  private doubts: Doubt[] = [];
  /** The instances that are counted as they would be, and not as they are stored. */
  private readonly replaced: Span[] = [];
  /** The instances that would no longer be on their present version. */
  readonly superseded = new Set<number>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly publishedIds: Set<number>,
    private readonly prunedIds: number[],
  ) {}

  /** The task's unstarted instances from this plan time on are about to be added as they would be. */
  replace(taskId: number, from: number, { updated, removed }: Pairing, repaired: Existing[]): void {
    if (taskId > 0) this.replaced.push({ taskId, from });
    if (this.prunedIds.length === 0) return;
    for (const { id } of [...updated.map(({ instance }) => instance), ...removed, ...repaired])
      this.superseded.add(id);
  }

  add(taskId: number, edges: Edge[], id?: number): void {
    const { publishedIds } = this;
    const missing = edges.filter(
      (edge) => edge.missing && (publishedIds.has(taskId) || publishedIds.has(edge.upstreamId)),
    );
    if (missing.length === 0) return;
    for (const group of groupBy(missing, ({ upstreamId }) => upstreamId)) {
      const { upstreamId } = group[0];
      if (upstreamId > 0) this.doubts.push({ id, taskId, upstreamId, edges: group });
      else this.count({ taskId, upstreamId, instances: 1 });
    }
  }

  /** The task's first day from `until` on is not generated before the evening, so it is worked out from the schedules. */
  addFirstDay({ taskId, timeline, timezone }: Retiming, needs: Needs, matcher: Matcher, until: number): void {
    const first = needs.upstreams.length > 0 ? nextScheduled(timeline, until - 1) : null;
    if (!first || !matcher.edgesOf(needs, first).some(({ missing }) => missing)) return;
    for (const slot of scheduledSlots(timeline, first.planTime, nextMidnight(first.planTime, timezone))) {
      const edges = matcher.edgesOf(needs, slot);
      this.snapshot.weigh(edges.length / SLOTS_PER_ITEM);
      this.add(taskId, edges);
    }
  }

  /** Counts those of the instances added so far whose missing slots have no success and no waiver. */
  async settle(): Promise<void> {
    const { doubts, snapshot } = this;
    if (doubts.length === 0) return;
    this.doubts = [];
    const waivers = await waiversOf(
      snapshot,
      doubts.flatMap(({ id }) => id ?? []),
    );
    const waived = new Set(waivers.map(({ id, upstreamId }) => `${id} ${upstreamId}`));
    const byUpstream = new Map<number, Doubt[]>();
    for (const doubt of doubts) {
      if (!waived.has(`${doubt.id} ${doubt.upstreamId}`)) addToGroup(byUpstream, doubt.upstreamId, doubt);
    }
    const unfilled = new Map<number, RangeSet>();
    for (const [upstreamId, group] of byUpstream) {
      unfilled.set(upstreamId, unionOf(group.flatMap(({ edges }) => edges)));
    }
    await dropSucceeded(snapshot, unfilled);
    for (const { taskId, upstreamId, edges } of [...byUpstream.values()].flat()) {
      if (edges.some((edge) => intersect([edge], unfilled.get(upstreamId)!).length > 0))
        this.count({ taskId, upstreamId, instances: 1 });
    }
  }

  /** Call it once, after all has been added. */
  async afterPublish(): Promise<Waits[]> {
    const storedIds = [...this.publishedIds].filter((id) => id > 0);
    if (storedIds.length === 0) return [...this.waits.values()];
    const stored = await this.snapshot.query<Waits>(
      `SELECT i.task_id AS "taskId", d.upstream_id AS "upstreamId", count(DISTINCT i.id) AS instances
       FROM ${UNMET_MISSING} d JOIN instance i ON i.id = d.instance_id
       WHERE i.state IN ('waiting', 'paused')
         AND (i.task_id = ANY($1::int[]) OR d.upstream_id = ANY($1)) AND NOT EXISTS (
           SELECT FROM unnest($2::int[], $3::bigint[]) AS r (task_id, since)
           WHERE r.task_id = i.task_id AND i.plan_time >= r.since AND i.run_group_id = ${SCHEDULE_GROUP} AND i.attempts = 0)
       GROUP BY 1, 2 ORDER BY 1, 2`,
      [storedIds, ...columns(this.replaced, 'taskId', 'from')],
    );
    for (const waits of stored) this.count(waits);
    return [...this.waits.values()];
  }

  /** The instances that would wait for a slot which a pruned task no longer runs. */
  async afterPruning(keptUntil: Map<number, number>): Promise<Waits[]> {
    if (this.prunedIds.length === 0) return [];
    const stranded = await strandedBy(this.snapshot, this.prunedIds, ['running'], keptUntil);
    return groupBy(
      stranded.filter(({ id }) => !this.superseded.has(id)),
      ({ taskId, upstreamId }) => `${taskId} ${upstreamId}`,
    ).map((group) => ({ taskId: group[0].taskId, upstreamId: group[0].upstreamId, instances: group.length }));
  }

  private count(more: Waits): void {
    const key = `${more.taskId} ${more.upstreamId}`;
    const known = this.waits.get(key);
    if (known) known.instances += more.instances;
    else this.waits.set(key, more);
  }
}
