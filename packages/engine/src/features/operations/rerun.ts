import type { InstanceOperationRequest } from '@daywheel/core/api/operations';
import { idsOf } from '@daywheel/core/ids-of';
import { PAUSE_REASONS } from '@daywheel/core/lifecycle/states';
import type { Subject } from '../../lifecycle/reads/subjects';
import { liftPause, settlePause } from '../../lifecycle/transitions/pause';
import { isOfPausedTask, rerun } from '../../scheduling/rerun';
import { checkResumable, resumeFrom } from '../steps/resume';
import type { Context, Plan } from './plan';
import { downstreamOf, timedOutBelow } from './rerun-set';

/** Those that a rerun leaves paused: by a pause of their own, or with their task. */
function pausedAmong(members: Subject[]): Subject[] {
  return members
    .map((one): Subject =>
      isOfPausedTask(one) ? { ...one, pausedFor: [...new Set([...one.pausedFor, 'task' as const])] } : one,
    )
    .filter(({ pausedFor }) => pausedFor.length > 0);
}

/** Adds to a plan the offer to rerun what gave up waiting for `roots`. `afterPlan` gives one as the plan leaves it. */
export async function withRevival(
  context: Context,
  plan: Plan,
  roots: Subject[],
  revive: boolean,
  afterPlan = (instance: Subject): Subject => instance,
): Promise<Plan> {
  const { members, excluded } = await timedOutBelow(context, roots);
  if (!revive) return { ...plan, timedOut: members };
  return {
    ...plan,
    touched: [...plan.touched, ...members],
    timedOut: members,
    stayPaused: [...(plan.stayPaused ?? []), ...pausedAmong(members.map(afterPlan))],
    excluded,
    async apply(tx, cause) {
      await plan.apply(tx, cause);
      await rerun(tx, members.map(afterPlan), false, { ...cause, cause: 'rerun' });
    },
  };
}

export async function planRerun(
  context: Context,
  chosen: Subject[],
  { scope, latest, fromStep, reviveTimedOut, resume }: InstanceOperationRequest,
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
    async apply(tx, cause) {
      await rerun(tx, touched, latest, cause);
      if (fromStep !== undefined) await resumeFrom(tx, idsOf(chosen), fromStep);
    },
  };
  const whole = below ? plan : await withRevival(context, plan, chosen, reviveTimedOut);
  return resume ? withResume(whole) : whole;
}

function withResume({ stayPaused = [], ...plan }: Plan): Plan {
  return {
    ...plan,
    resumed: stayPaused,
    async apply(tx, cause) {
      await plan.apply(tx, cause);
      await settlePause(tx, await liftPause(tx, idsOf(stayPaused), PAUSE_REASONS), {
        ...cause,
        cause: 'resume',
      });
    },
  };
}
