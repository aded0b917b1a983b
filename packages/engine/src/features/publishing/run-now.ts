import type { Actor } from '@daywheel/core/actor';
import type { NamedTask, TaskDefinition } from '@daywheel/core/definition/task';
import { msg } from '@daywheel/core/messages/message';
import { checkGivenValues } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import { followedTiming, leaderAmong } from '@daywheel/core/schedule/follow';
import { ownSchedule, type Timing } from '@daywheel/core/schedule/schedule';
import { SECOND } from '@daywheel/core/time/duration';
import { localDate, parseTime, startOfDay, startOfHour } from '@daywheel/core/time/zone';
import { checkWorkflowValues } from '@daywheel/workflow/unfolding/given-values';
import type { Queryable } from '../../database/connection';
import { SCHEDULED_DEFINITION } from '../../database/scheduled-definition';
import { requiresApproval } from '../../lifecycle/reads/approval-rule';
import { loadTemplates } from '../../lifecycle/reads/instance-templates';
import { createRunGroup } from '../../lifecycle/run-groups';
import { projectWithId, refuseIfArchived } from '../../lifecycle/reads/projects';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import { createInstances, type NewInstance } from '../../scheduling/generation/create-instances';
import { type Bundle, storeBundles } from './bundles';
import { loadCandidates, type Scope } from './candidates';
import { checkDraft } from './check-draft';
import { Overlay } from './overlay';
import { poolRefusals } from './reserved-pools';
import { lookUpUpstreams } from './upstream-lookup';
import { insertVersions, type NewVersion } from './versions';

export interface RunRequest {
  taskId: number;
  /** Now, by default. A text is read in the zone of the version that runs. */
  planTime?: number | string;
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
  project: string;
  versionId: number | null;
  published: TaskDefinition | null;
  timezone: string | null;
  draft: TaskDefinition | null;
  projectId: number;
  environment: string;
  archivedAt: number | null;
  source: string | null;
  bundleHash: string | null;
}

interface ToRun {
  /** A draft has yet to be stored as one. */
  version: number | NewVersion;
  /** So have a draft's files. */
  bundle?: Bundle | null;
  /** With the schedule that it follows, if it does. */
  definition: TaskDefinition;
  timezone: string;
}

/** What a draft with `schedule: upstream` would follow if it were published. */
async function followedBy(
  db: Queryable,
  project: Scope,
  task: NamedTask,
  actor: Actor,
): Promise<Timing | undefined> {
  if (task.definition.schedule !== 'upstream') return undefined;
  const overlay = new Overlay();
  const candidates = await loadCandidates(db, overlay, project, [task], new Map());
  const { offersOf } = await lookUpUpstreams(db, overlay, project, candidates, actor);
  const leader = leaderAmong(offersOf(candidates[0]!));
  return leader && followedTiming(leader.timing!);
}

async function draftToRun(db: Queryable, task: Runnable, { taskId, actor }: RunRequest): Promise<ToRun> {
  const { name, source } = task;
  const definition = task.draft!;
  if (await requiresApproval(db, task.projectId)) throw new Refusal('forbidden', msg('draft_needs_approval'));
  // A draft is checked before a test run too, because the run works on real data.
  const { problems, bundle } = await checkDraft(
    db,
    {
      ...task,
      id: taskId,
      draft: { ...definition, schedule: undefined },
    },
    actor.environment,
  );
  if (problems.length > 0) throw new Refusal('invalid', msg('draft_not_run'), problems);
  const project = await projectWithId(db, task.projectId);
  const timing = await followedBy(db, project, { name, definition }, actor);
  const timezone = timing?.timezone ?? definition.timezone ?? project.timezone;
  const followed = timing?.schedule;
  return {
    version: {
      taskId,
      number: null,
      definition,
      timezone,
      source,
      bundleHash: bundle?.hash ?? null,
      revision: null,
      upstreams: [],
      followed,
    },
    bundle,
    definition: followed ? { ...definition, schedule: followed } : definition,
    timezone,
  };
}

function publishedToRun({ name, versionId, published, timezone }: Runnable): ToRun {
  if (versionId === null) throw new Refusal('conflict', msg('run_needs_version', { task: name }));
  return { version: versionId, definition: published!, timezone: timezone! };
}

/** The period that a run at any time stands for, by the form of the task's schedule. */
function sessionTimeAt(definition: Pick<TaskDefinition, 'schedule'>, planTime: number, zone: string): number {
  const { hourly, daily, weekly, monthly } = ownSchedule(definition.schedule) ?? {};
  if (hourly) return startOfHour(planTime, zone);
  return (daily ?? weekly ?? monthly) ? startOfDay(localDate(planTime, zone), zone) : planTime;
}

export function planTimeOf({ planTime }: RunRequest, now: number, zone: string): number {
  return typeof planTime === 'string' ? parseTime(planTime, zone) : (planTime ?? now - (now % SECOND));
}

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

/** A run that nothing stands in the way of. */
export interface PlannedRun {
  /** Each after its upstreams. */
  tasks: { project: string; task: string }[];
  /** Returns the id of the first instance. */
  start(tx: Tx): Promise<number>;
}

/** Plans one manual instance, which waits for nothing. It only reads. */
export async function planManual(db: Queryable, now: number, request: RunRequest): Promise<PlannedRun> {
  const { taskId, params, actor, comment } = request;
  const [task] = await db.query<Runnable>(
    `SELECT t.name, p.name AS project, p.id AS "projectId", p.environment, p.archived_at AS "archivedAt", t.draft, v.id AS "versionId", ${SCHEDULED_DEFINITION} AS published,
       v.timezone, v.source, v.bundle_hash AS "bundleHash"
     FROM task t JOIN project p ON p.id = t.project_id LEFT JOIN version v ON v.id = t.version_id WHERE t.id = $1`,
    [taskId],
  );
  if (!task) throw new Refusal('not_found', msg('task_not_found'));
  refuseIfArchived({ name: task.project, environment: task.environment, archivedAt: task.archivedAt });
  const { version, bundle, definition, timezone } =
    request.draft && task.draft ? await draftToRun(db, task, request) : publishedToRun(task);
  if (definition.external) throw new Refusal('conflict', msg('external_not_run'));
  if (definition.workflow) checkWorkflowValues(params ?? {});
  else checkGivenValues(params ?? {}, definition.params);
  const refusal = (await poolRefusals(db, task.projectId))(definition);
  if (refusal) throw new Refusal('conflict', refusal);
  const slot = manualSlot(definition, planTimeOf(request, now, timezone), timezone);
  slot.sessionTime = request.sessionTime ?? slot.sessionTime;
  return {
    tasks: [{ project: task.project, task: task.name }],
    async start(tx) {
      if (bundle) await storeBundles(tx, [bundle]);
      const id =
        typeof version === 'number'
          ? version
          : (await insertVersions(tx, [version], actor.name)).get(taskId)!;
      const template = (await loadTemplates(tx, [id])).get(id)!;
      const [instanceId] = await createInstances(tx, [{ template, slot, edges: [], paused: false }], {
        runGroup: await createRunGroup(tx, 'manual'),
        early: true,
        params,
        cause: { cause: 'run_now', actor: actor.name, comment },
      });
      return instanceId!;
    },
  };
}

export async function startManual(tx: Tx, request: RunRequest): Promise<number> {
  return (await planManual(tx, tx.now, request)).start(tx);
}

/** Starts a manual instance. Returns its id. */
export function runNow(engine: Engine, request: RunRequest): Promise<number> {
  return engine.transact((tx) => startManual(tx, request));
}
