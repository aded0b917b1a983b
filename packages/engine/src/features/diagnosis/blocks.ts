import type { Actor } from '@daywheel/core/actor';
import type { Blocked, Impact } from '@daywheel/core/api/diagnosis';
import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_DIAGNOSED_INSTANCES, MAX_LISTED } from '@daywheel/core/limits';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { NOT_STARTED } from '../../lifecycle/dependencies/stored';
import { depthsFrom, type Graph, nextTo, walkDown, withWaiter } from '../../lifecycle/dependencies/walk';
import { refOf } from '../../lifecycle/reads/subjects';
import { OWNER } from '../../lifecycle/reads/task-filter';
import { givesUpAt, loadDiagnosed, loadWaiters, type Waiter } from './diagnosed-instances';

/** A cause: instances that have not succeeded, or, for slots that have none, the instances that wait for them. */
export interface BlockSource {
  roots?: number[];
  waiterIds?: number[];
}

/** What a cause holds up, directly or not: instances that wait, and those that gave up waiting. */
export interface Blockage {
  /** Nearest first, each with its depth: 1 if it waits directly. */
  depths: Map<number, number>;
  /** The same instances; if `truncated`, only the nearer ones. */
  instances: Waiter[];
  truncated: boolean;
}

/** The limit on graph steps for all causes together. It bounds the work when many causes block the same instances. */
const STEP_BUDGET = 2_000_000;

/** Some instances, and all that they hold up. */
interface Below {
  graph: Graph;
  diagnosed: Map<number, Waiter>;
}

function spread(
  { graph, diagnosed }: Below,
  { roots = [], waiterIds = [] }: BlockSource,
  budget: number,
): Blockage {
  let truncated = roots.some((id) => !graph.has(id));
  const depths = depthsFrom(graph, [...waiterIds, ...nextTo(graph, roots)], (id) => {
    budget -= 1 + (graph.get(id)?.length ?? 0);
    truncated ||= budget < 0 || !graph.has(id);
    return budget >= 0;
  });
  return { depths, instances: [...depths.keys()].flatMap((id) => diagnosed.get(id) ?? []), truncated };
}

export function startsOf(sources: BlockSource[]): number[] {
  return sources.flatMap(({ roots = [], waiterIds = [] }) => [...roots, ...waiterIds]);
}

function walkHeldUp(db: Queryable, ids: number[]): Promise<Graph> {
  const starts = [...new Set(ids)];
  return walkDown(
    db,
    starts,
    withWaiter(`NOT d.met AND ${NOT_STARTED}`),
    starts.length + MAX_DIAGNOSED_INSTANCES,
  );
}

/** `known` are instances that need not be read again. */
export async function walkBelow(db: Queryable, ids: number[], known: Waiter[] = []): Promise<Below> {
  const graph = await walkHeldUp(db, ids);
  const diagnosed = new Map(known.map((instance) => [instance.id, instance]));
  const others = await loadWaiters(
    db,
    [...graph.keys()].filter((id) => !diagnosed.has(id)),
  );
  return { graph, diagnosed: new Map([...diagnosed, ...others]) };
}

export function blockagesOf(below: Below, sources: BlockSource[]): Blockage[] {
  return sources.map((source) => spread(below, source, STEP_BUDGET / sources.length));
}

/** What each cause blocks, from one walk for them all. */
export async function findBlocked(db: Queryable, sources: BlockSource[]): Promise<Blockage[]> {
  return blockagesOf(await walkBelow(db, startsOf(sources)), sources);
}

/** Times are taken only from the instances that the actor may see. */
export function impactOf({ depths, instances, truncated }: Blockage, actor: Actor): Impact {
  const visible = instances.filter(({ projectId }) => actor.has('viewer', projectId));
  const earliest = (timeOf: (instance: Waiter) => number): string | null => {
    const time = visible.reduce((least, instance) => Math.min(least, timeOf(instance)), Infinity);
    return time === Infinity ? null : formatTime(time, visible.find((one) => timeOf(one) === time)!.timezone);
  };
  return {
    instances: depths.size,
    tasks: new Set(instances.map(({ taskId }) => taskId)).size,
    timedOut: instances.filter(({ state }) => state === 'failed').length,
    late: instances.filter(({ missedDeadline }) => missedDeadline !== null).length,
    firstTimeout: earliest(givesUpAt),
    firstDeadline: earliest(({ slaAt }) => slaAt ?? Infinity),
    truncated,
  };
}

/** Of a project that the actor is not in, only what waits directly for an instance that they may see is named. */
function namedAmong(instances: Waiter[], graph: Graph, rootId: number, actor: Actor): Waiter[] {
  const isOpen = ({ projectId }: Waiter): boolean => actor.has('viewer', projectId);
  const neighbours = new Set(nextTo(graph, [rootId, ...idsOf(instances.filter(isOpen))]));
  return instances.filter((instance) => isOpen(instance) || neighbours.has(instance.id));
}

async function ownersOf(
  db: Queryable,
  instances: Waiter[],
  actor: Actor,
): Promise<Map<number, string | null>> {
  const rows = await db.query<{ id: number; owner: string | null }>(
    `SELECT t.id, ${OWNER} AS owner FROM task t WHERE t.id = ANY($1::int[])`,
    [instances.flatMap(({ taskId, projectId }) => (actor.has('viewer', projectId) ? taskId : []))],
  );
  return new Map(rows.map(({ id, owner }) => [id, owner]));
}

/** Thousands may be counted, but only those that are listed are read in full. */
export async function blockedBy(db: Queryable, instanceId: number, actor: Actor): Promise<Blocked> {
  const graph = await walkDown(db, [instanceId], 'NOT d.met', 1 + MAX_DIAGNOSED_INSTANCES);
  const diagnosed = await loadWaiters(db, [...graph.keys()]);
  // Those that have started are dropped here, which saves the walk a look-up for each dependency.
  const mayWait = (id: number): boolean => diagnosed.has(id) || !graph.has(id);
  for (const [id, next] of graph) graph.set(id, next.filter(mayWait));
  const blockage = spread({ graph, diagnosed }, { roots: [instanceId] }, STEP_BUDGET);
  const groups = groupBy(
    namedAmong(blockage.instances, graph, instanceId, actor),
    ({ taskId }) => taskId,
  ).slice(0, MAX_LISTED);
  const earliest = groups.map((group) =>
    group.reduce((first, other) => (other.planTime < first.planTime ? other : first)),
  );
  const [named, owners] = await Promise.all([
    loadDiagnosed(db, idsOf(earliest)),
    ownersOf(db, earliest, actor),
  ]);
  const byTask = groups.flatMap((group, at) => {
    const first = named.get(earliest[at]!.id);
    return first
      ? {
          ...refOf(first, actor),
          count: group.length,
          depth: blockage.depths.get(group[0].id)!,
          owner: owners.get(first.taskId) ?? null,
        }
      : [];
  });
  return { ...impactOf(blockage, actor), byTask };
}
