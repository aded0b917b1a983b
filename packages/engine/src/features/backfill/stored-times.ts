// Reads sets of plan times as ranges, so that a year of minute slots is a few numbers.
import type { RangeSet } from '@daywheel/core/schedule/range-set';
import { append, countOf, lastOf, type SlotRange } from '@daywheel/core/schedule/slot-range';
import type { Snapshot } from '../../runtime/changes/snapshot';

/** Plan times, by task id. */
export type Times = Map<number, RangeSet>;

/** Each task's first and last time, as the table `s`. The query's parameters come from `spanColumns`. */
export const SPANS = 'unnest($1::int[], $2::bigint[], $3::bigint[]) AS s (task_id, first, last)';
export const IN_SPAN = 'task_id = s.task_id AND plan_time BETWEEN s.first AND s.last';

/** Reading so many instances takes as long as writing one. */
const READ_PER_ITEM = 10;

export function spanColumns(
  snapshot: Snapshot,
  times: Times,
): [taskIds: number[], firsts: number[], lasts: number[]] {
  const sets = [...times].filter(([, set]) => set.length > 0);
  for (const [, set] of sets) snapshot.weigh(countOf(set) / READ_PER_ITEM);
  return [
    sets.map(([taskId]) => taskId),
    sets.map(([, set]) => set[0]!.first),
    sets.map(([, set]) => lastOf(set.at(-1)!)),
  ];
}

/** The times at which the step between plan times changes, each with its place among them all. */
export type Corners = [time: number, place: number][];

/** The `Corners` of a query's column `plan_time`. */
export const cornersOf = (query: string): string => `to_json(ARRAY(
  SELECT ARRAY[plan_time, place] FROM (
    SELECT plan_time, row_number() OVER w AS place, 2 * plan_time = lag(plan_time) OVER w + lead(plan_time) OVER w AS is_between
    FROM (${query}) found GROUP BY plan_time WINDOW w AS (ORDER BY plan_time)
  ) placed WHERE is_between IS NOT TRUE ORDER BY place))`;

export function rangesThrough(corners: Corners): SlotRange[] {
  const ranges: SlotRange[] = [];
  corners.forEach(([time, place], at) => {
    const [from, fromPlace] = corners[at - 1] ?? [time - 1, 0];
    const count = place - fromPlace;
    const step = (time - from) / count;
    append(ranges, { first: from + step, step, count });
  });
  return ranges;
}
