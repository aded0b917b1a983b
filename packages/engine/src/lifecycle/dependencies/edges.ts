import { groupBy } from '@daywheel/core/group-by';
import { MAX_AWAITED } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { clip, includes, type SlotRange, unionOf } from '@daywheel/core/schedule/slot-range';

/** Slots of one upstream that an instance waits for. */
export interface Edge extends SlotRange {
  upstreamId: number;
  missing: boolean;
  onPrevious: boolean;
  /** By default, that of the instance that waits. A backfill's instance may also wait for a scheduled slot. */
  runGroupId?: number;
}

/** Judging so many slots of a range takes as long as storing one dependency. */
const SLOTS_PER_DEPENDENCY = 10;

/** Adds the cost of these edges to `sum`, and refuses if that passes the limit. */
export function addAwaited(sum: number, edges: Edge[]): number {
  for (const { count } of edges) sum += Math.ceil(count / SLOTS_PER_DEPENDENCY);
  if (sum <= MAX_AWAITED) return sum;
  throw new Refusal('too_large', msg('too_many_awaited', { most: MAX_AWAITED, slots: SLOTS_PER_DEPENDENCY }));
}

function without(edge: Edge, time: number): Edge[] {
  if (!includes(edge, time)) return [edge];
  const sides = [clip(edge, -Infinity, time), clip(edge, time + 1, Infinity)];
  return sides.flatMap((side) => (side ? { ...edge, ...side } : []));
}

/**
 * The same slots, each once and in few edges. Two rules on one upstream can name the same slot, and the dependency on
 * the previous run then prevails.
 */
export function distinctEdges(edges: Edge[]): Edge[] {
  if (edges.every((edge, at) => at === 0 || edge.upstreamId > edges[at - 1]!.upstreamId)) return edges;
  if (new Set(edges.map(({ upstreamId }) => upstreamId)).size === edges.length) return edges;
  const previous = edges.findLast(({ onPrevious }) => onPrevious);
  const apart = edges.flatMap((edge) =>
    edge.upstreamId === previous?.upstreamId && !edge.onPrevious ? without(edge, previous.first) : [edge],
  );
  const alike = groupBy(
    apart,
    (edge) => `${edge.upstreamId} ${edge.runGroupId} ${edge.missing} ${edge.onPrevious}`,
  );
  return alike.flatMap((group) => unionOf(group).map((range) => ({ ...group[0], ...range })));
}
