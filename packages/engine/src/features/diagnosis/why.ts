import type { Actor } from '@daywheel/core/actor';
import { type Diagnosis, FINDING_KINDS, type Root } from '@daywheel/core/api/diagnosis';
import { groupsByKey } from '@daywheel/core/group-by';
import { MAX_LISTED } from '@daywheel/core/limits';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { formatTime } from '@daywheel/core/time/zone';
import { sortBy } from 'es-toolkit/array/sortBy';
import { uniq } from 'es-toolkit/array/uniq';
import type { Queryable } from '../../database/connection';
import { runOrSelf } from '../../lifecycle/reads/run-or-self';
import { refOf } from '../../lifecycle/reads/subjects';
import { skipsAt } from '../../lifecycle/transitions/next-state';
import type { Engine } from '../../runtime/engine';
import { foldAlike } from './alike-causes';
import { type Chain, followChain, type Link } from './chain';
import { type DiagnosisContext, openDiagnosis } from './context';
import {
  type DiagnosedInstance,
  givesUpAt,
  loadDiagnosed,
  loadWaiters,
  obstaclesOf,
} from './diagnosed-instances';
import { describe } from './findings';
import { foldAbsent, foldInstances, type Obstacle, obstacleOf } from './obstacle';

/** How many instances are shown from each end of a long chain. */
const CHAIN_ENDS = 4;
const BY_URGENCY = Object.keys(FINDING_KINDS);

type Blocker = Obstacle & { waiterIds: number[] };

/** Folds the slots that these links wait for, by task and by what `kindOf` makes of each instance. */
async function fold(
  db: Queryable,
  links: Link[],
  diagnosed: DiagnosedInstance[],
  kindOf: (instance: DiagnosedInstance) => Obstacle['kind'] | undefined,
): Promise<Blocker[]> {
  const linksTo = groupsByKey(links, ({ id }) => id);
  const held = diagnosed.flatMap((instance) => {
    const kind = linksTo.has(instance.id) && kindOf(instance);
    return kind ? [{ instance, kind }] : [];
  });
  const present = foldInstances(held).map((obstacle) => {
    const waiterIds = obstacle.instances.flatMap(({ id }) =>
      linksTo.get(id)!.map(({ waiterId }) => waiterId),
    );
    return { ...obstacle, waiterIds: [...new Set(waiterIds)] };
  });
  return [...present, ...(await foldAbsent(db, linksTo.get(null) ?? []))];
}

/** The instance's own links to as many upstream tasks as are shown. Those with an instance come first, oldest first. */
function directLinks({ links }: Chain, instanceId: number): Link[] {
  const direct = links.filter(({ waiterId }) => waiterId === instanceId);
  const inOrder = sortBy(direct, [({ id }) => Number(id === null), 'first', 'id']);
  const shown = new Set(uniq(inOrder.map(({ taskId }) => taskId)).slice(0, MAX_LISTED));
  return direct.filter(({ taskId }) => shown.has(taskId));
}

const endsOf = (path: number[]): number[] =>
  path.filter((_, at) => at < CHAIN_ENDS || at >= path.length - CHAIN_ENDS);

async function rootsOf(
  context: DiagnosisContext,
  chain: Chain,
  ends: Link[],
  diagnosed: Map<number, DiagnosedInstance>,
  /** The project whose families are folded, if any. */
  foldsIn: number | undefined,
): Promise<Pick<Untranslated<Diagnosis>, 'roots' | 'rootCount'>> {
  const { db, now, actor, poolOf } = context;
  const apart = await fold(
    db,
    ends,
    [...diagnosed.values()],
    (instance) => obstaclesOf(instance, poolOf(instance.pool), now)[0],
  );
  const obstacles = foldsIn === undefined ? apart : await foldAlike(db, foldsIn, apart);
  const shown = obstacles
    .sort((a, b) => BY_URGENCY.indexOf(a.kind) - BY_URGENCY.indexOf(b.kind))
    .slice(0, MAX_LISTED)
    .map((obstacle) => {
      const path = chain.pathTo(obstacle.waiterIds[0]!);
      return { obstacle, depth: path.length + 1, via: endsOf(path) };
    });
  const isUnread = (id: number): boolean => !diagnosed.has(id);
  const [waiters, between] = await Promise.all([
    loadWaiters(db, shown.flatMap(({ obstacle }) => obstacle.waiterIds).filter(isUnread)),
    loadDiagnosed(db, shown.flatMap(({ via }) => via).filter(isUnread)),
  ]);
  const pick = <One>(ids: number[], others: Map<number, One>): (DiagnosedInstance | One)[] =>
    ids.map((id) => diagnosed.get(id) ?? others.get(id)).filter((one) => one !== undefined);
  const roots = shown.map(async ({ obstacle, depth, via }): Promise<Untranslated<Root>> => ({
    ...(await describe(context, { ...obstacle, waiters: pick(obstacle.waiterIds, waiters) })),
    depth,
    via: pick(via, between).map((instance) => refOf(instance, actor)),
  }));
  return { roots: await Promise.all(roots), rootCount: obstacles.length };
}

/** Explains why an instance is not running. For a workflow's step it explains the run. */
export async function why(
  engine: Engine,
  instanceId: number,
  actor: Actor,
  foldsFamilies = false,
): Promise<Untranslated<Diagnosis>> {
  const [context, runId] = await Promise.all([openDiagnosis(engine, actor), runOrSelf(engine, instanceId)]);
  const chain = await followChain(engine, runId);
  const direct = directLinks(chain, runId);
  const ends = chain.links.filter(({ isRoot }) => isRoot);
  const aboveIds = [...direct, ...ends].flatMap(({ id }) => id ?? []);
  // Most chains have one root, and then one query reads all that is shown.
  const via = ends[0] ? endsOf(chain.pathTo(ends[0].waiterId)) : [];
  const diagnosed = await loadDiagnosed(engine, uniq([runId, ...aboveIds, ...via]), context.now);
  const instance = diagnosed.get(runId);
  if (!instance) throw new Refusal('not_found', msg('no_such_instance', { id: instanceId }));

  const own = obstaclesOf(instance, context.poolOf(instance.pool), context.now).map((kind) =>
    obstacleOf(kind, [instance]),
  );
  const upstreams = (await fold(engine, direct, [...diagnosed.values()], () => 'upstream'))
    .slice(0, MAX_LISTED)
    .map((upstream): Obstacle => ({ ...upstream, kind: 'upstream', waiters: [instance] }));
  const [reasons, roots] = await Promise.all([
    Promise.all([...own, ...upstreams].map((obstacle) => describe(context, obstacle))),
    rootsOf(context, chain, ends, diagnosed, foldsFamilies ? instance.projectId : undefined),
  ]);
  const timeOf = (time: number): string | null =>
    time === Infinity ? null : formatTime(time, instance.timezone);
  const timesOut = givesUpAt(instance);
  return {
    instance: refOf(instance, actor),
    reasons,
    ...roots,
    truncated: chain.truncated,
    timesOutAt: timeOf(timesOut),
    skipsAt: skipsAt(instance) <= timesOut && timesOut !== Infinity ? timeOf(skipsAt(instance)) : null,
  };
}
