import { matchRanges } from '@daywheel/core/matching/match';
import type { MatchRule } from '@daywheel/core/matching/rule';
import { Schedule, type Slot } from '@daywheel/core/schedule/schedule';
import { rangeAt } from '@daywheel/core/schedule/slot-range';
import {
  previousScheduled,
  slotsOf,
  type Timeline,
  type TimelineRange,
  timingAt,
} from '@daywheel/core/schedule/timeline';
import type { Queryable } from '../../database/connection';
import type { Upstream } from '../../database/entities/version';
import type { Edge } from './edges';

export interface Needs {
  taskId: number;
  upstreams: Upstream[];
  onPrevious: boolean;
}

/** Finds what scheduled instances wait for, by the timelines of their own tasks and of their upstreams. */
export class Matcher {
  private constructor(private readonly timelines: Map<number, Timeline>) {}

  /** The timelines in `planned` take the place of the stored ones. */
  static async for(
    db: Queryable,
    needs: Iterable<Needs>,
    planned?: ReadonlyMap<number, Timeline>,
  ): Promise<Matcher> {
    const ids = new Set<number>();
    for (const { taskId, upstreams, onPrevious } of needs) {
      if (upstreams.length > 0 || onPrevious) ids.add(taskId);
      for (const upstream of upstreams) ids.add(upstream.taskId);
    }
    // Many tasks have the same timeline, which is then sent and parsed once.
    const rows = await db.query<{ ids: number[]; timeline: Timeline }>(
      'SELECT json_agg(id) AS ids, timeline FROM task WHERE id = ANY($1::int[]) GROUP BY timeline',
      [[...ids].filter((id) => !planned?.has(id))],
    );
    const timelines = new Map(rows.flatMap(({ ids: alike, timeline }) => alike.map((id) => [id, timeline])));
    for (const id of ids) if (planned?.has(id)) timelines.set(id, planned.get(id)!);
    return new Matcher(timelines);
  }

  /** For a plan that settles its timelines one after another. */
  replaceTimeline(taskId: number, timeline: Timeline): void {
    this.timelines.set(taskId, timeline);
  }

  edgesAt(needs: Needs, planTime: number): Edge[] {
    const [slot] = slotsOf(this.timelines.get(needs.taskId) ?? [], planTime, planTime + 1);
    return slot ? this.edgesOf(needs, slot) : [];
  }

  edgesOf(needs: Needs, slot: Slot): Edge[] {
    return this.edges(needs, slot, matchRanges);
  }

  /**
   * An `edgesOf` that remembers its matches, for a batch of bounded size. Tasks with the same timeline are given the
   * same slot objects, and often wait for upstreams that are alike too.
   */
  remembering(): (needs: Needs, slot: Slot) => Edge[] {
    const known = new Map<Slot, Map<Timeline, { rule: MatchRule; ranges: TimelineRange[] }>>();
    const match: typeof matchRanges = (schedule, slot, upstream, rule) => {
      let ofSlot = known.get(slot);
      if (!ofSlot) {
        ofSlot = new Map();
        known.set(slot, ofSlot);
      }
      const last = ofSlot.get(upstream);
      if (last && last.rule.match === rule.match && last.rule.offset === rule.offset) return last.ranges;
      const ranges = matchRanges(schedule, slot, upstream, rule);
      ofSlot.set(upstream, { rule, ranges });
      return ranges;
    };
    return (needs, slot) => this.edges(needs, slot, match);
  }

  private edges({ taskId, upstreams, onPrevious }: Needs, slot: Slot, match: typeof matchRanges): Edge[] {
    const own = this.timelines.get(taskId);
    const timing = own && timingAt(own, slot.planTime);
    if (!timing) return [];
    const schedule = Schedule.of(timing);
    const edges: Edge[] = [];
    for (const rule of upstreams) {
      const upstream = this.timelines.get(rule.taskId) ?? [];
      for (const { first, step, count, missing } of match(schedule, slot, upstream, rule))
        edges.push({ first, step, count, upstreamId: rule.taskId, missing, onPrevious: false });
    }
    const previous = onPrevious ? previousScheduled(own, slot.planTime) : null;
    if (previous)
      edges.push({ ...rangeAt(previous.planTime), upstreamId: taskId, missing: false, onPrevious: true });
    return edges;
  }
}
