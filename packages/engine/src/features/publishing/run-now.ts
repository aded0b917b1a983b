import type { Actor } from '@daywheel/core/actor';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { msg } from '@daywheel/core/messages/message';
import { checkGivenValues } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import { ownSchedule } from '@daywheel/core/schedule/schedule';
import { SECOND } from '@daywheel/core/time/duration';
import { localDate, startOfDay, startOfHour } from '@daywheel/core/time/zone';
import { checkWorkflowValues } from '@daywheel/workflow/unfolding/given-values';
import { SCHEDULED_DEFINITION } from '../../database/scheduled-definition';
import { loadTemplates } from '../../lifecycle/reads/instance-templates';
import { createRunGroup } from '../../lifecycle/run-groups';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import { createInstances, type NewInstance } from '../../scheduling/generation/create-instances';
import { draftProblems } from './check-draft';
import { poolRefusals } from './reserved-pools';
import { insertVersions } from './versions';

export interface RunRequest {
  taskId: number;
  /** Now, by default. */
  planTime?: number;
  /** By default, that of the period in which the plan time lies. */
  sessionTime?: number;
  params?: Record<string, string>;
  /** Runs the draft, if there is one, instead of the published version. */
  draft?: boolean;
  actor: Actor;
  comment?: string;
}

interface Runnable {
  name: string;
  versionId: number | null;
  published: TaskDefinition | null;
  draft: TaskDefinition | null;
  projectZone: string;
  source: string | null;
  bundleHash: string | null;
}

async function versionToRun(
  tx: Tx,
  { taskId, draft, actor }: RunRequest,
): Promise<{ id: number; definition: TaskDefinition }> {
  const [task] = await tx.query<Runnable>(
    `SELECT t.name, t.draft, v.id AS "versionId", ${SCHEDULED_DEFINITION} AS published, p.timezone AS "projectZone", v.source,
       v.bundle_hash AS "bundleHash"
     FROM task t JOIN project p ON p.id = t.project_id LEFT JOIN version v ON v.id = t.version_id WHERE t.id = $1`,
    [taskId],
  );
  if (!task) throw new Refusal('not_found', msg('task_not_found'));
  if (draft && task.draft) {
    const { draft: definition, source, bundleHash, projectZone } = task;
    // A draft is checked before a test run too, because the run works on real data.
    const problems = await draftProblems(tx, {
      draft: { ...definition, schedule: undefined },
      source,
      bundleHash,
    });
    if (problems.length > 0) throw new Refusal('invalid', msg('draft_not_run'), problems);
    const version = {
      taskId,
      number: null,
      definition,
      timezone: definition.timezone ?? projectZone,
      source,
      bundleHash,
      upstreams: [],
    };
    return { id: (await insertVersions(tx, [version], actor.name)).get(taskId)!, definition };
  }
  if (task.versionId === null || !task.published) {
    throw new Refusal('conflict', msg('run_needs_version', { task: task.name }));
  }
  return { id: task.versionId, definition: task.published };
}

/** The period that a run at any time stands for, by the form of the task's schedule. */
function sessionTimeAt(definition: Pick<TaskDefinition, 'schedule'>, planTime: number, zone: string): number {
  const { hourly, daily, weekly, monthly } = ownSchedule(definition.schedule) ?? {};
  if (hourly) return startOfHour(planTime, zone);
  return (daily ?? weekly ?? monthly) ? startOfDay(localDate(planTime, zone), zone) : planTime;
}

export const planTimeOf = ({ planTime }: RunRequest, now: number): number => planTime ?? now - (now % SECOND);

export function manualSlot(
  definition: Pick<TaskDefinition, 'schedule'>,
  planTime: number,
  zone: string,
): NewInstance['slot'] {
  return {
    planTime,
    sessionTime: sessionTimeAt(definition, planTime, zone),
    date: localDate(planTime, zone),
  };
}

/** Starts a manual instance, which waits for nothing. Returns its id. */
export function runNow(engine: Engine, request: RunRequest): Promise<number> {
  return engine.transact((tx) => startManual(tx, request));
}

export async function startManual(tx: Tx, request: RunRequest): Promise<number> {
  const { id, definition } = await versionToRun(tx, request);
  if (definition.external) throw new Refusal('conflict', msg('external_not_run'));
  if (definition.workflow) checkWorkflowValues(request.params ?? {});
  else checkGivenValues(request.params ?? {}, definition.params);
  const template = (await loadTemplates(tx, [id])).get(id)!;
  const refusal = (await poolRefusals(tx, template.projectId))(definition);
  if (refusal) throw new Refusal('conflict', refusal);
  const slot = manualSlot(definition, planTimeOf(request, tx.now), template.timezone);
  slot.sessionTime = request.sessionTime ?? slot.sessionTime;
  const cause = { cause: 'run_now', actor: request.actor.name, comment: request.comment } as const;
  const instance = { template, slot, edges: [], paused: false };
  const [instanceId] = await createInstances(tx, [instance], {
    runGroup: await createRunGroup(tx, 'manual'),
    early: true,
    params: request.params,
    cause,
  });
  return instanceId!;
}
