import type { Queryable } from '../../database/connection';
import { SCHEDULE_GROUP } from '../run-groups';
import { coversSlot } from './slot-result';
import { dependenciesInGroupOn, dependenciesOn, singlesWhere } from './stored';

/** Instances, nearest first, each with those that wait for it directly. */
export type Graph = Map<number, number[]>;

/** The first slot of the stretch `d` has the instance `u`. */
export const AWAITS =
  'd.upstream_id = u.task_id AND d.awaited_time = u.plan_time AND d.run_group_id = u.run_group_id';

/** The dependencies on a scheduled slot for which the backfill's instance `u` stands in. */
const STOOD_IN_FOR = `SELECT * FROM ${dependenciesInGroupOn('u', `${SCHEDULE_GROUP}`)} d
  WHERE u.kind = 'backfill' AND ${coversSlot('u')} AND d.met AND NOT EXISTS (
    SELECT FROM task_instance s WHERE (s.task_id, s.plan_time, s.run_group_id) = (u.task_id, u.plan_time, ${SCHEDULE_GROUP})
      AND s.state NOT IN ('failed', 'skipped'))`;

/** The dependencies that went on to another slot, because the instance `u` had been skipped. */
const PASSED_OVER = singlesWhere(
  'upstream_id = u.task_id AND slot_time = u.plan_time AND run_group_id = u.run_group_id AND awaited_time <> slot_time',
);

const ON_INSTANCE = `${dependenciesOn('u')} UNION ALL ${STOOD_IN_FOR} UNION ALL ${PASSED_OVER}`;

/** For a condition of a walk that reads the waiting instance `i`. That costs a look-up for each dependency. */
export const withWaiter = (condition: string): string =>
  `(SELECT ${condition} FROM instance i WHERE i.id = d.instance_id)`;

/**
 * Follows dependencies down from `roots`, which the graph includes, and stops at `limit` instances.
 * `through` is a condition on each dependency `d` and its upstream instance `u`.
 */
export async function walkDown(
  db: Queryable,
  roots: number[],
  through: string,
  limit: number,
): Promise<Graph> {
  // OFFSET 0 keeps each step an index look-up, whatever the statistics say.
  const next = `ARRAY(
    SELECT DISTINCT instance_id FROM (
      SELECT d.instance_id FROM task_instance u, LATERAL (${ON_INSTANCE} OFFSET 0) d
      WHERE u.id = below.id AND ${through} LIMIT $2
    ) waiting)`;
  // Only the id goes into the recursion, so that UNION drops a repeat before its neighbours are read.
  const [found] = await db.query<{ graph: [id: number, next: number[]][] }>(
    `WITH RECURSIVE below (id, next) AS (
       SELECT unnest($1::bigint[]), NULL::bigint[]
       UNION SELECT step.* FROM below, LATERAL (
         SELECT below.id, ${next} WHERE below.next IS NULL UNION ALL SELECT unnest(below.next), NULL
       ) step
     ) SELECT to_json(ARRAY(SELECT json_build_array(id, next) FROM below WHERE next IS NOT NULL LIMIT $2)) AS graph`,
    [roots, limit],
  );
  return new Map(found!.graph);
}

/**
 * Where most dependencies are on one task, statistics suggest reading the whole table at each step of the walk. With
 * 10,000 of them that took 0.8 ms a step.
 */
export async function walkByIndex(
  db: Queryable,
  roots: number[],
  through: string,
  limit: number,
): Promise<Graph> {
  await db.query("SELECT FROM set_config('enable_seqscan', 'off', true)");
  const walk = (most: number): Promise<Graph> => walkDown(db, roots, through, most);
  const graph = await (db.readUpTo?.(limit, walk) ?? walk(limit));
  await db.query("SELECT FROM set_config('enable_seqscan', 'on', true)");
  return graph;
}

export function nextTo(graph: Graph, ids: number[]): number[] {
  return ids.flatMap((id) => graph.get(id) ?? []);
}

/** The depth of all that lies at or below `first`, which have depth 1. It goes on only from those that `passes`. */
export function depthsFrom(
  graph: Graph,
  first: number[],
  passes: (id: number) => boolean = () => true,
): Map<number, number> {
  const depths = new Map(first.map((id) => [id, 1]));
  for (const [id, depth] of depths) {
    if (!passes(id)) continue;
    for (const next of graph.get(id) ?? []) if (!depths.has(next)) depths.set(next, depth + 1);
  }
  return depths;
}
