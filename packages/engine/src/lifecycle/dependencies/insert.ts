import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';
import type { Edge } from './matcher';
import { recheckOwn } from './release';

export interface Dependent {
  id: number;
  runGroupId: number;
  edges: Edge[];
}

/** Two rules on one upstream can name the same slot. */
export function distinctEdges(edges: Edge[]): Edge[] {
  const ascending = edges.every((edge, at) => {
    const before = edges[at - 1];
    return !before || (edge.upstreamId - before.upstreamId || edge.slotTime - before.slotTime) > 0;
  });
  return ascending
    ? edges
    : [...new Map(edges.map((edge) => [`${edge.upstreamId} ${edge.slotTime}`, edge])).values()];
}

const INSERT: Statement = {
  name: 'insert_dependencies',
  text: `INSERT INTO dependency (instance_id, run_group_id, upstream_id, slot_time, awaited_time, missing, on_previous)
    SELECT instance_id, run_group_id, upstream_id, slot_time, slot_time, missing, on_previous FROM (
      SELECT unnest($1::bigint[]) AS instance_id, unnest($2::bigint[]) AS run_group_id, unnest($3::int[]) AS upstream_id,
        unnest($4::bigint[]) AS slot_time, unnest($5::bool[]) AS missing, unnest($6::bool[]) AS on_previous
    ) given`,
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

/** The instances with an edge that could be met already. Tomorrow's have none, and need no closer look. */
async function possiblyMet(tx: Tx, dependents: Dependent[]): Promise<number[]> {
  const spans = new Map<number, { id: number; earliest: number; latest: number }>();
  for (const { edges } of dependents) {
    for (const { upstreamId: id, slotTime } of edges) {
      const span = spans.get(id) ?? { id, earliest: slotTime, latest: slotTime };
      span.earliest = Math.min(span.earliest, slotTime);
      span.latest = Math.max(span.latest, slotTime);
      spans.set(id, span);
    }
  }
  const rows = await tx.run<{ id: number; until: number | null }>(
    SETTLED_UNTIL,
    columns([...spans.values()], 'id', 'earliest', 'latest'),
  );
  const settled = new Map(rows.map(({ id, until }) => [id, until ?? -Infinity]));
  return dependents
    .filter(({ edges }) => edges.some(({ upstreamId, slotTime }) => slotTime <= settled.get(upstreamId)!))
    .map(({ id }) => id);
}

/** Stores the edges of instances whose `unmet` counts them all. Returns those that turn out to be free. */
export async function insertDependencies(tx: Tx, dependents: Dependent[]): Promise<number[]> {
  const owners = dependents.flatMap((dependent) => dependent.edges.map(() => dependent));
  if (owners.length === 0) return [];
  const edges = dependents.flatMap((dependent) => dependent.edges);
  const [, candidates] = await Promise.all([
    tx.run(INSERT, [
      ...columns(owners, 'id'),
      edges.map(({ runGroupId }, at) => runGroupId ?? owners[at]!.runGroupId),
      ...columns(edges, 'upstreamId', 'slotTime', 'missing', 'onPrevious'),
    ]),
    possiblyMet(tx, dependents),
  ]);
  return recheckOwn(tx, candidates);
}
