import type { Actor } from '@daywheel/core/actor';
import type { Confirmable } from '@daywheel/core/api/confirmation';
import type { RunGroupOutcome } from '@daywheel/core/api/run-groups';
import { idsOf } from '@daywheel/core/ids-of';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { loadSubjects, newerModeRefusal, type Subject } from '../../lifecycle/reads/subjects';
import { requestChange } from '../../runtime/changes/request';
import type { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import { rejudgedBy } from '../conditions/preview';
import { isRerunnable, membersWith, showRunGroup } from '../runs/group';
import { actionsOn, isBeforeQueue } from './actions';
import { type Context, effectOn, operationKind, type Plan, type Prepared } from './plan';
import { planRerun } from './rerun';

type Options = { operation: 'cancel'; kill: boolean } | { operation: 'rerun'; latest: boolean };

export type RunGroupCommand = Options &
  Confirmable & {
    /** Any instance of the group. */
    id: number;
    projectId: number;
    actor: Actor;
    comment?: string;
  };

type Choice = Pick<Prepared<object>, 'cause' | 'plan' | 'effects'>;

/** Drops what has not started. What is running finishes without an automatic rerun, unless it is killed. */
function planCancel(members: Subject[], kill: boolean): Choice {
  const touched = members.filter(({ state }) => !hasEnded(state));
  if (touched.length === 0) throw new Refusal('conflict', msg('run_has_ended'));
  const killed = kill ? touched.filter(({ state }) => state === 'running').length : 0;
  const actions = actionsOn(idsOf(touched), (ids) => ({ do: 'cancel', ids, kill }));
  return { cause: 'drop', plan: { touched, killed, actions }, effects: killed > 0 ? ['kill'] : [] };
}

/** With `latest`, those that have yet to start move to the latest versions too. */
async function planGroupRerun(
  context: Context,
  members: Subject[],
  latest: boolean,
  confirmation: Confirmation,
): Promise<Choice> {
  const allowed = members.filter((one) => isRerunnable(one) && !(latest && newerModeRefusal(one)));
  if (allowed.length === 0) throw new Refusal('conflict', msg('run_has_no_failure'));
  const chosen = confirmation.narrow(allowed, effectOn);
  const rerun = await planRerun(context, chosen, { scope: 'self', latest, reviveTimedOut: false });
  const moving = latest ? members.filter((one) => one.newerMode && isBeforeQueue(one)) : [];
  const plan: Plan = {
    ...rerun,
    touched: [...rerun.touched, ...moving],
    // Those that gave up waiting have failed, and so are among the chosen.
    timedOut: [],
    rejudged: await rejudgedBy(context.db, 'rerun', chosen),
    actions: [...actionsOn(idsOf(moving), (ids) => ({ do: 'use latest', ids })), ...rerun.actions],
  };
  return { cause: 'rerun', plan, effects: chosen.map(effectOn) };
}

export const runGroupOperation = operationKind(
  'run_group_operation',
  async (context, command: RunGroupCommand, confirmation) => {
    const { db, actor } = context;
    const members = [...(await loadSubjects(db, idsOf(await membersWith(db, command.id)))).values()];
    const barred = members.find(({ projectId }) => !actor.has('operator', projectId));
    if (barred) throw new Refusal('forbidden', msg('run_needs_operator', { project: barred.project }));
    const choice =
      command.operation === 'cancel'
        ? planCancel(members, command.kill)
        : await planGroupRerun(context, members, command.latest, confirmation);
    return { ...choice, outcome: {}, assumedTaskIds: members.map(({ taskId }) => taskId) };
  },
);

/** Answers with what it did, or would do, and with the group as it then stands. */
export async function operateOnRunGroup(engine: Engine, command: RunGroupCommand): Promise<RunGroupOutcome> {
  const effects = await requestChange(engine, runGroupOperation, command);
  return { ...effects, ...(await showRunGroup(engine, command.id, command.actor)) };
}
