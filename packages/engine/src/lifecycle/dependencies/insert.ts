import { lastOf } from '@daywheel/core/schedule/slot-range';
import { DAY, HOUR } from '@daywheel/core/time/duration';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';
import type { Edge } from './edges';
import { recheckOwn } from './release';
import { MOST_SHARING } from './stored';

export interface Dependent {
  id: number;
  runGroupId: number;
  edges: Edge[];
}

/** A row to insert. With more than one instance, each waits for one of its slots. */
interface Row extends Required<Edge> {
  instanceId: number;
  instances: number;
}

function canShare(row: Row, { id, runGroupId }: Dependent, edge: Edge): boolean {
  return (
    edge.count === 1 &&
    row.count === row.instances &&
    row.instances < MOST_SHARING &&
    row.instanceId + row.instances === id &&
    row.upstreamId === edge.upstreamId &&
    row.runGroupId === (edge.runGroupId ?? runGroupId) &&
    row.missing === edge.missing &&
    row.onPrevious === edge.onPrevious &&
    (row.count === 1 ? edge.first > row.first : edge.first === lastOf(row) + row.step)
  );
}

/** Instances that follow an upstream slot by slot, as an hourly task follows another, share a row. */
function rowsOf(dependents: Dependent[]): Row[] {
  const rows: Row[] = [];
  const latest: Row[] = [];
  for (const dependent of dependents) {
    dependent.edges.forEach((edge, at) => {
      const { first, step, count, upstreamId, missing, onPrevious, runGroupId = dependent.runGroupId } = edge;
      const row = latest[at];
      if (row && canShare(row, dependent, edge)) {
        row.step = first - lastOf(row);
        row.count = ++row.instances;
        return;
      }
      latest[at] = {
        first,
        step,
        count,
        upstreamId,
        missing,
        onPrevious,
        runGroupId,
        instanceId: dependent.id,
        instances: 1,
      };
      rows.push(latest[at]);
    });
  }
  return rows;
}

const INSERT: Statement = {
  name: 'insert_dependencies',
  text: `WITH given AS (
      SELECT unnest($1::bigint[]) AS instance_id, unnest($2::int[]) AS instances, unnest($3::bigint[]) AS run_group_id,
        unnest($4::int[]) AS upstream_id, unnest($5::bigint[]) AS first_time, unnest($6::bigint[]) AS step,
        unnest($7::int[]) AS slots, unnest($8::bool[]) AS missing, unnest($9::bool[]) AS on_previous
    ), singles AS (
      INSERT INTO dependency (instance_id, run_group_id, upstream_id, slot_time, awaited_time, missing, on_previous)
      SELECT instance_id, run_group_id, upstream_id, first_time, first_time, missing, on_previous FROM given WHERE slots = 1
    )
    INSERT INTO dependency_range (instance_id, last_instance_id, run_group_id, upstream_id, first_time, last_time, step,
      missing, on_previous, places, unmet)
    SELECT instance_id, instance_id + instances - 1, run_group_id, upstream_id, first_time, first_time + (slots - 1) * step, step,
      missing, on_previous, int4multirange(int4range(0, slots)), int4multirange(int4range(0, slots))
    FROM given WHERE slots > 1`,
};

const SETTLED_UNTIL: Statement = {
  name: 'settled_until',
  text: `SELECT u.id, greatest((SELECT pruned_before FROM task WHERE id = u.id), (
      SELECT max(plan_time) FROM removed_slot WHERE task_id = u.id
    ), (
      SELECT plan_time FROM task_instance
      WHERE task_id = u.id AND plan_time BETWEEN u.earliest AND u.latest
        AND state IN ('succeeded', 'skipped')
      ORDER BY plan_time DESC LIMIT 1
    )) AS until
    FROM unnest($1::int[], $2::bigint[], $3::bigint[]) AS u (id, earliest, latest)`,
};

/**
 * A time after which no slot of any of these `task` rows can be met yet. It asks the tally, which costs a fifth of
 * asking each task's instances. In any zone, a slot after `now` has a date no more than two days back.
 */
export const noneMetAfter = (tasks: string, now: string): string => `greatest(${now},
  (SELECT max(greatest(pruned_before, (SELECT max(plan_time) FROM removed_slot WHERE task_id = t.id))) FROM ${tasks} t),
  (SELECT (max(plan_hour) + 1) * ${HOUR} FROM tally
   WHERE project_id = ANY(ARRAY(SELECT DISTINCT project_id FROM ${tasks})) AND state IN ('succeeded', 'skipped')
     AND plan_date >= date '1970-01-01' + (${now} / ${DAY} - 2)::int AND plan_hour >= ${now} / ${HOUR}))`;

/** The instances with an edge that could be met already. Tomorrow's have none, and need no closer look. */
async function possiblyMet(tx: Tx, rows: Row[]): Promise<number[]> {
  if (rows.length === 0) return [];
  const spans = new Map<number, { id: number; earliest: number; latest: number }>();
  for (const row of rows) {
    const span = spans.get(row.upstreamId) ?? { id: row.upstreamId, earliest: Infinity, latest: -Infinity };
    span.earliest = Math.min(span.earliest, row.first);
    span.latest = Math.max(span.latest, lastOf(row));
    spans.set(span.id, span);
  }
  const found = await tx.run<{ id: number; until: number | null }>(
    SETTLED_UNTIL,
    columns([...spans.values()], 'id', 'earliest', 'latest'),
  );
  const settled = new Map(found.map(({ id, until }) => [id, until ?? -Infinity]));
  const ids = new Set<number>();
  for (const { instanceId, instances, upstreamId, first, step } of rows) {
    for (let at = 0; at < instances && first + at * step <= settled.get(upstreamId)!; at++)
      ids.add(instanceId + at);
  }
  return [...ids];
}

/**
 * Stores the distinct edges of instances whose `unmet` counts all their slots. Returns those that turn out to be free.
 * Slots after `unmetAfter` are known not to be met.
 */
export async function insertDependencies(
  tx: Tx,
  dependents: Dependent[],
  unmetAfter = Infinity,
): Promise<number[]> {
  const rows = rowsOf(dependents);
  if (rows.length === 0) return [];
  const [, candidates] = await Promise.all([
    tx.run(
      INSERT,
      columns(
        rows,
        'instanceId',
        'instances',
        'runGroupId',
        'upstreamId',
        'first',
        'step',
        'count',
        'missing',
        'onPrevious',
      ),
    ),
    possiblyMet(
      tx,
      rows.filter(({ first }) => first <= unmetAfter),
    ),
  ]);
  return recheckOwn(tx, candidates);
}
