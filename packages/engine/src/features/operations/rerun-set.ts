import type { Actor } from '@daywheel/core/actor';
import { idsOf } from '@daywheel/core/ids-of';
import { type OperationRefusal, rerunModeRefusal } from '@daywheel/core/lifecycle/operations';
import { isPending } from '@daywheel/core/lifecycle/states';
import { MAX_RERUN_INSTANCES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { NOT_STARTED } from '../../lifecycle/dependencies/stored';
import { depthsFrom, type Graph, nextTo, walkByIndex, withWaiter } from '../../lifecycle/dependencies/walk';
import { loadSubjects, newerModeRefusal, type Subject } from '../../lifecycle/reads/subjects';
import type { Context, Excluded } from './plan';

export interface RerunSet {
  /** Nearest first. */
  members: Subject[];
  excluded: Excluded[];
  stale: Subject[];
}

/** Unlike an instance that is chosen, one downstream need not have ended. */
export function downstreamRefusal(instance: Subject, actor: Actor, latest: boolean): OperationRefusal | null {
  if (!actor.has('operator', instance.projectId)) return 'no_role';
  if (instance.kind === 'scheduled' && instance.taskState === 'offline') return 'is_offline';
  if (instance.state === 'skipped' && instance.reason !== 'delayed' && instance.reason !== 'condition')
    return 'left_skipped';
  const own = isPending(instance.state) ? null : rerunModeRefusal(instance);
  return own ?? (latest ? newerModeRefusal(instance) : null);
}

async function graphBelow({ db }: Context, roots: Subject[], through: string): Promise<Graph> {
  // The roots do not count towards the limit. Otherwise a task that had been paused for a long time could never be
  // resumed.
  const limit = MAX_RERUN_INSTANCES + roots.length;
  const graph = await walkByIndex(db, idsOf(roots), through, limit + 1);
  if (graph.size > limit)
    throw new Refusal('too_large', msg('rerun_too_large', { most: MAX_RERUN_INSTANCES }));
  return graph;
}

async function setIn(
  graph: Graph,
  { db, actor }: Context,
  roots: Subject[],
  latest: boolean,
): Promise<RerunSet> {
  const first = nextTo(graph, idsOf(roots));
  const subjects = await loadSubjects(db, [...depthsFrom(graph, first).keys()]);
  const set: RerunSet = { members: [], excluded: [], stale: [] };
  const reached = depthsFrom(graph, first, (id) => {
    // Outside the lock, an instance may have been removed since the walk.
    const instance = subjects.get(id);
    if (!instance) return false;
    const refusal = downstreamRefusal(instance, actor, latest);
    if (refusal) set.excluded.push({ instance, refusal });
    else set.members.push(instance);
    return !refusal;
  });
  set.stale = [...subjects.values()].filter(
    ({ id, state }) => !reached.has(id) && (state === 'succeeded' || state === 'running'),
  );
  return set;
}

/** All that lies downstream, as far as it may be rerun. */
export async function downstreamOf(context: Context, roots: Subject[], latest: boolean): Promise<RerunSet> {
  return setIn(await graphBelow(context, roots, 'true'), context, roots, latest);
}

/** The downstream that gave up waiting for these, directly or behind others that are due and have not started. */
export async function timedOutBelow(context: Context, roots: Subject[]): Promise<Omit<RerunSet, 'stale'>> {
  const graph = await graphBelow(
    context,
    roots,
    withWaiter(`${NOT_STARTED} AND i.not_before <= ${context.now}`),
  );
  const failed = await context.db.query(
    "SELECT FROM instance WHERE id = ANY($1::bigint[]) AND (state = 'failed') IS TRUE LIMIT 1",
    [nextTo(graph, [...graph.keys()])],
  );
  if (failed.length === 0) return { members: [], excluded: [] };
  const { members, excluded } = await setIn(graph, context, roots, false);
  const rootIds = new Set(idsOf(roots));
  const timedOut = ({ id, state }: Subject): boolean => state === 'failed' && !rootIds.has(id);
  return {
    members: members.filter(timedOut),
    excluded: excluded.filter(({ instance }) => timedOut(instance)),
  };
}
