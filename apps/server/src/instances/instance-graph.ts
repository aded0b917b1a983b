import type { Actor } from '@daywheel/core/actor';
import type { StateCounts } from '@daywheel/core/api/fields';
import type { InstanceGraph, InstanceGraphNode, InstanceGraphQuery } from '@daywheel/core/api/instances';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { countOf, lastOf, unionOf } from '@daywheel/core/schedule/slot-range';
import { formatTime } from '@daywheel/core/time/zone';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { FAMILY } from '../tasks/task-families';
import { TASKS_IN_PROJECTS } from '../tasks/task-refs';
import {
  AS_GRAPH_SLOT,
  type Direction,
  type FoldedNode,
  type GraphSlot,
  GraphWalk,
  NEIGHBOURS,
} from './graph-walk';

const INSTANCES_SHOWN = 60;

interface TaskLabel {
  id: number;
  project: string;
  projectId: number;
  task: string;
  family: string | null;
  timezone: string;
}

export async function readInstanceGraph(
  engine: Engine,
  id: number,
  query: InstanceGraphQuery,
  actor: Actor,
): Promise<InstanceGraph> {
  const [centre] = await engine.query<GraphSlot & { id: number }>(
    `SELECT ${AS_GRAPH_SLOT} FROM instance n WHERE id = $1`,
    [id],
  );
  if (!centre) throw new Refusal('not_found', msg('no_such_instance', { id }));
  const walk = new GraphWalk(engine, query, actor);
  await walk.from(centre);

  const nodes = [...walk.nodes.values()];
  const [labels, up, down] = await Promise.all([
    readLabels(engine, nodes.map(taskOf), actor),
    withNeighbours(engine, 'up', nodes),
    withNeighbours(engine, 'down', nodes),
  ]);
  const leadOn = new Set([...up, ...down]);
  return {
    nodes: nodes.map((node) =>
      toView(
        node,
        labels.get(taskOf(node))!,
        node.unexplored.some((id) => leadOn.has(id)),
      ),
    ),
    edges: [...walk.edges.values()],
    truncated: walk.truncated,
  };
}

function taskOf({ slots }: FoldedNode): number {
  return slots.values().next().value!.taskId;
}

async function readLabels(engine: Engine, taskIds: number[], actor: Actor): Promise<Map<number, TaskLabel>> {
  const labels = await engine.query<TaskLabel>(
    `SELECT t.id, p.name AS project, p.id AS "projectId", t.name AS task, ${FAMILY} AS family, coalesce(v.timezone, p.timezone) AS timezone
     FROM ${TASKS_IN_PROJECTS} WHERE t.id = ANY($1)`,
    [taskIds],
  );
  for (const label of labels) if (!actor.has('viewer', label.projectId)) label.family = null;
  return new Map(labels.map((label) => [label.id, label]));
}

/** Returns those of the unexplored instances that have further neighbours in this direction. */
async function withNeighbours(engine: Engine, direction: Direction, nodes: FoldedNode[]): Promise<number[]> {
  const side = nodes.filter(({ key }) => key === 'centre' || key.startsWith(direction));
  const rows = await engine.query<{ id: number }>(
    `SELECT s.id FROM unnest($1::bigint[]) AS s (id), LATERAL (${NEIGHBOURS[direction]} LIMIT 1) n`,
    [side.flatMap(({ unexplored }) => unexplored)],
  );
  return rows.map(({ id }) => id);
}

function toView(
  node: FoldedNode,
  { project, task, family, timezone }: TaskLabel,
  more: boolean,
): InstanceGraphNode {
  const slots = [...node.slots.values()].sort((a, b) => a.first - b.first);
  const instances = slots.flatMap(({ id, state, first: planTime }) =>
    id === null || state === null ? [] : [{ id, state, planTime }],
  );
  const states: StateCounts = {};
  for (const { state } of instances) states[state] = (states[state] ?? 0) + 1;
  const absent = slots.filter(({ id }) => id === null);
  const missing = countOf(unionOf(absent.filter((slot) => slot.missing)));
  const last = slots.reduce((latest, slot) => Math.max(latest, lastOf(slot)), -Infinity);
  return {
    key: node.key,
    project,
    task,
    family,
    states,
    missing,
    notGenerated: countOf(unionOf(absent)) - missing,
    firstPlanTime: formatTime(slots[0]!.first, timezone),
    lastPlanTime: formatTime(last, timezone),
    instances: instances
      .sort((a, b) => Number(a.state === 'succeeded') - Number(b.state === 'succeeded'))
      .slice(0, INSTANCES_SHOWN)
      .map((instance) => ({ ...instance, planTime: formatTime(instance.planTime, timezone) })),
    more,
  };
}
