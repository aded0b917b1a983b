import type { InstanceOperationRequest } from '@daywheel/core/api/operations';
import { idsOf } from '@daywheel/core/ids-of';
import { PAUSE_REASONS } from '@daywheel/core/lifecycle/states';
import type { Queryable } from '../../database/connection';
import { waivedAmong } from '../../lifecycle/dependencies/waivers';
import type { Subject } from '../../lifecycle/reads/subjects';
import { isOfPausedTask } from '../../scheduling/rerun';
import { checkResumable } from '../steps/resume';
import { type Action, actionsOn } from './actions';
import type { Context, Plan } from './plan';
import { downstreamOf, type RerunSet, timedOutBelow } from './rerun-set';

/** Those that a rerun leaves paused: by a pause of their own, or with their task. */
function pausedAmong(members: Subject[]): Subject[] {
  return members
    .map((one): Subject =>
      isOfPausedTask(one) ? { ...one, pausedFor: [...new Set([...one.pausedFor, 'task' as const])] } : one,
    )
    .filter(({ pausedFor }) => pausedFor.length > 0);
}

/** A rerun drops the waivers among its members. Each action drops only its own, so those that span two follow. */
async function rerunActions(db: Queryable, ids: number[], latest: boolean): Promise<Action[]> {
  const reruns = actionsOn(ids, (some) => ({ do: 'rerun', ids: some, latest, cause: 'rerun' }));
  const pairs = reruns.length > 1 ? await waivedAmong(db, ids) : [];
  return [
    ...reruns,
    ...actionsOn(pairs, (some) => ({ do: 'drop waivers', ids: some.flat(), cause: 'rerun' })),
  ];
}

/** Adds to a plan the offer to rerun what gave up waiting for `roots`. `afterPlan` gives one as the plan leaves it. */
export async function withRevival(
  context: Context,
  plan: Plan,
  roots: Subject[],
  revive: boolean,
  afterPlan?: (instance: Subject) => Subject,
): Promise<Plan> {
  const timedOut = await timedOutBelow(context, roots);
  return revive
    ? planRevival(context.db, plan, timedOut, afterPlan)
    : { ...plan, timedOut: timedOut.members };
}

export async function planRevival(
  db: Queryable,
  plan: Plan,
  { members, excluded }: Omit<RerunSet, 'stale'>,
  afterPlan = (instance: Subject): Subject => instance,
): Promise<Plan> {
  return {
    ...plan,
    touched: [...plan.touched, ...members],
    timedOut: members,
    stayPaused: [...(plan.stayPaused ?? []), ...pausedAmong(members.map(afterPlan))],
    excluded,
    actions: [...plan.actions, ...(await rerunActions(db, idsOf(members), false))],
  };
}

export async function planRerun(
  context: Context,
  chosen: Subject[],
  {
    scope,
    latest,
    fromStep,
    reviveTimedOut,
    resume,
  }: Pick<InstanceOperationRequest, 'scope' | 'latest' | 'fromStep' | 'reviveTimedOut' | 'resume'>,
): Promise<Plan> {
  if (fromStep !== undefined) await checkResumable(context.db, chosen, fromStep, scope);
  const below = scope === 'self' ? undefined : await downstreamOf(context, chosen, latest);
  const members = [...(scope === 'downstream' ? [] : chosen), ...(below?.members ?? [])];
  const byId = new Map(members.map((member) => [member.id, member]));
  const touched = [...byId.values()];
  const killed = touched.filter(({ state }) => state === 'running').length;
  const outdated = touched.filter(({ newerMode }) => newerMode);
  const plan: Plan = {
    touched,
    killed,
    outdated: outdated.length,
    effects: [
      ...(killed > 0 ? ['kill'] : []),
      ...(latest ? outdated : []).map(({ taskId }) => `use latest of task ${taskId}`),
    ],
    stayPaused: pausedAmong(touched),
    excluded: below?.excluded.filter(({ instance }) => !byId.has(instance.id)),
    stale: below?.stale.filter(({ id }) => !byId.has(id)),
    actions: [
      ...(await rerunActions(context.db, idsOf(touched), latest)),
      ...(fromStep === undefined
        ? []
        : actionsOn(idsOf(chosen), (ids) => ({ do: 'keep steps', ids, fromStep }))),
    ],
  };
  const whole = below ? plan : await withRevival(context, plan, chosen, reviveTimedOut);
  return resume ? withResume(whole) : whole;
}

function withResume({ stayPaused = [], ...plan }: Plan): Plan {
  return {
    ...plan,
    resumed: stayPaused,
    actions: [
      ...plan.actions,
      ...actionsOn(idsOf(stayPaused), (ids) => ({
        do: 'lift',
        ids,
        reasons: PAUSE_REASONS,
        cause: 'resume',
      })),
    ],
  };
}
