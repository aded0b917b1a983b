import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import { nextScheduled } from '@daywheel/core/schedule/timeline';
import type { Queryable } from '../../database/connection';
import { refuseIfArchived, requireProject } from '../../lifecycle/reads/projects';
import type { Tx } from '../../lifecycle/tx';
import type { ChangeKind, Plan } from '../../runtime/changes/kind';
import { requestChange } from '../../runtime/changes/request';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { Confirmation } from '../../runtime/confirmation';
import type { Engine } from '../../runtime/engine';
import { stopHalfPublished } from './abandon';
import { noteFetchedSteps } from './approval/fetched-steps';
import { Approval, guardPublish } from './approval/gate';
import { orRequest } from './approval/or-request';
import { type Basis, nextTurnOfDay, readBasis, requireBasis } from './basis';
import { carryOutPublish, type Decided, type PublishBatch, publishBatches } from './batches';
import { type Scope, taskIdsOf } from './candidates';
import { effectsOfPublish, FEW_TASKS } from './effects';
import type { FileChange } from './file-changes';
import { FilePlan } from './file-plan';
import { noteLacking } from './lacking';
import { MissingWaits } from './missing';
import { missingEngines } from './missing-engines';
import { offlineTimeline } from './offline';
import { frequencyOf } from './pairing';
import { type Definitions, planDefinitions } from './plan-definitions';
import { InstancePlan } from './plan-instances';
import { planPruning } from './plan-pruning';
import { planRenames, type Renames } from './renames/plan';
import { showRenames } from './renames/report';
import { withRenameBatches } from './renames/store';
import { describePruned, describePublished, inferredChange } from './report';
import type { PublishRequest } from './request';
import { noteLostWriters } from './tables/source-writers';
import { TablePlan } from './tables/table-plan';
import { keysOf } from './turn';
import { unsetVariables } from './variable-users';

export type PublishAnswer = Untranslated<PublishPreview>;

export interface PublishDecision extends Decided {
  basis: Basis;
  newTasks: number;
  draft: PublishRequest['draft'];
}

async function refuseIfEdited(
  db: Queryable,
  projectId: number,
  draft: PublishRequest['draft'],
): Promise<void> {
  if (!draft) return;
  const same = await db.query(
    'SELECT FROM task WHERE project_id = $1 AND name = $2 AND draft_revision = $3',
    [projectId, draft.task, draft.revision],
  );
  if (same.length === 0) throw new Refusal('conflict', msg('draft_changed', { task: draft.task }));
}

/** From this time on the answer would be wrong in a way that a confirmation is held to. */
function holdsUntil({ published, leaving, handover }: Definitions, project: Scope, now: number): number {
  const clocks = [...published.map(({ candidate }) => candidate), ...leaving].flatMap(({ current }) =>
    current ? { timezone: current.timezone, generateAt: project.generateAt } : [],
  );
  const timelines =
    published.length > FEW_TASKS
      ? []
      : published.flatMap(({ candidate, retiming }) => [candidate.timeline, retiming.timeline]);
  const dailyRuns = timelines.flatMap((timeline) =>
    frequencyOf(timeline) === 'day' ? (nextScheduled(timeline, now)?.planTime ?? []) : [],
  );
  const retimings = published.map(({ retiming }) => retiming);
  return Math.min(handover.holdsUntil, nextTurnOfDay([...clocks, ...retimings], now), ...dailyRuns);
}

export interface PublishPlan extends Plan<PublishAnswer, PublishDecision, PublishBatch> {
  /** If tasks go offline, the ids of the instances that move to a new version. */
  superseded: Set<number>;
  /** On old names, on tables, on the dependencies that follow from tables, on what the project has not set, and on steps that no approval sees. */
  notes: Problem[];
  fileChanges: FileChange[];
}

/** Works out all that a publish does, and stores nothing. */
export async function planPublish(
  snapshot: Snapshot,
  project: Scope,
  asked: PublishRequest,
): Promise<PublishPlan> {
  if (asked.tasks.length > 0 || asked.renames?.length) refuseIfArchived(project);
  const renames = await planRenames(snapshot, project, asked);
  const request = { ...asked, tasks: renames.tasks };
  const tables = new TablePlan(snapshot, project, request);
  try {
    return await planWith(snapshot, project, request, tables, renames);
  } catch (error) {
    // What is inferred may be what takes a publish over a limit, or gives a task a schedule that another cannot match.
    const mayHelp =
      error instanceof Refusal && tables.hasGains && ['invalid', 'too_large'].includes(error.kind);
    if (!mayHelp) throw error;
    tables.holdBack(error.problems[0]?.message ?? error.detail);
    return planWith(snapshot, project, request, tables, renames).catch((again: unknown) => {
      throw again instanceof Refusal && again.kind !== 'outdated' ? error : again;
    });
  }
}

async function planWith(
  snapshot: Snapshot,
  project: Scope,
  request: PublishRequest,
  tables: TablePlan,
  renames: Renames,
): Promise<PublishPlan> {
  const { now } = snapshot;
  const { actor, comment, draft } = request;
  await refuseIfEdited(snapshot, project.id, draft);
  if (request.diffOf !== undefined && !request.dryRun)
    throw new Refusal('invalid', msg('diff_needs_dry_run'));
  const filePlan = new FilePlan(snapshot, project.id, request);
  const definitions = await planDefinitions(snapshot, project, request, filePlan, tables);
  const { published, leaving, handover, unchanged, overlay } = definitions;
  const { batches: tableBatches, notes } = await tables.finish(definitions);
  const candidates = published.map(({ candidate }) => candidate);
  const asked = published.flatMap(({ candidate, isFollower }) => (isFollower ? [] : candidate));
  notes.push(
    ...(await noteLostWriters(snapshot, overlay, project, asked, request.sourceWriters)),
    ...(await noteLacking(snapshot, project, asked, request.files)),
    ...(await unsetVariables(snapshot, project.id, definitions.candidates, request.files, [
      ...filePlan.unstored.values(),
    ])),
  );

  const pruned = await planPruning(snapshot, leaving, handover.keptUntil);
  const stopped = pruned.map(({ task, keptUntil }) => ({
    ...task,
    timeline: offlineTimeline(task, keptUntil, now),
    changedFrom: now,
  }));
  const missing = new MissingWaits(snapshot, new Set(taskIdsOf(candidates)), taskIdsOf(leaving));
  const instances = await InstancePlan.of(
    snapshot,
    published.map(({ retiming }) => retiming),
    stopped,
    missing,
  );
  const [waits, stranded] = [await missing.afterPublish(), await missing.afterPruning(handover.keptUntil)];
  const named = [...waits, ...stranded].flatMap(({ taskId, upstreamId }) => [taskId, upstreamId]);
  for (const task of candidates) {
    const change = inferredChange(task);
    if (change) named.push(...taskIdsOf([...change.added, ...change.removed]));
  }
  const pathOf = await overlay.pathsOf(snapshot, project.name, named);

  const files = await filePlan.finish(definitions.candidates, leaving);
  const proposal = await guardPublish(snapshot, project, request, definitions, filePlan, files.changes);
  if (proposal) notes.push(...(await noteFetchedSteps(snapshot, proposal)));
  const approver = request.clearance instanceof Approval ? request.clearance.approver : undefined;
  const families = new Map(request.tasks.map(({ name, family }) => [name, family]));
  const preview = {
    applied: !request.dryRun,
    changes: showRenames(
      [
        ...describePublished(published, instances.counts, waits, pathOf, {
          projectId: project.id,
          actor: approver ?? actor,
          leftBehind: overlay.leftBehind,
          now,
        }),
        ...describePruned(pruned, stranded, pathOf),
      ],
      renames,
      definitions.candidates,
    ).map((change) => {
      const family = families.get(change.task);
      return family === undefined ? change : { ...change, family };
    }),
    unchanged,
    ...(await filePlan.describe(files)),
  };
  const projects = [...new Set([project, ...candidates.map((task) => task.project)])];
  const until = holdsUntil(definitions, project, now);
  return {
    answer: { ...preview, ...new Confirmation(request, now).check(() => effectsOfPublish(preview)) },
    taskIds: taskIdsOf([...candidates, ...leaving, ...renames.unpublished]).filter((id) => id > 0),
    assumedTaskIds: overlay.assumed,
    keys: projects.flatMap(keysOf),
    decision: {
      cause: { cause: 'publish', actor: actor.name, comment },
      approvedBy: approver?.name,
      at: now,
      projectId: project.id,
      idsAfter: 0,
      basis: await readBasis(
        snapshot,
        projects.map(({ id, modelId }) => modelId ?? id),
        [...overlay.foreignOutputs],
        until,
        project.environment,
      ),
      newTasks: overlay.newTasks,
      draft,
    },
    batches: withRenameBatches(
      renames,
      publishBatches(published, request.goingOffline ? [] : pruned, instances, request.skipMissed ?? false, [
        ...tableBatches,
        ...files.batches,
      ]),
    ),
    notes: [...renames.notes, ...definitions.nameNotes, ...notes],
    superseded: missing.superseded,
    fileChanges: files.changes,
    prepare: files.store,
  };
}

/** Tasks are created only under the writer's lock, so the ids are in a row. */
async function reserveTaskIds(tx: Tx, count: number): Promise<number> {
  if (count === 0) return 0;
  const [reserved] = await tx.query<{ last: number }>(
    "SELECT /* not null */ setval('task_id_seq', nextval('task_id_seq') + $1::int - 1) AS last",
    [count],
  );
  return reserved!.last - count;
}

export async function decidePublish<Decision extends PublishDecision>(
  tx: Tx,
  decision: Decision,
): Promise<Decision> {
  await refuseIfEdited(tx, decision.projectId, decision.draft);
  await requireBasis(tx, decision.basis);
  return { ...decision, at: tx.now, idsAfter: await reserveTaskIds(tx, decision.newTasks) };
}

const publishing: ChangeKind<PublishRequest, PublishAnswer, PublishDecision, PublishBatch> = {
  name: 'publish',
  async plan(snapshot, request) {
    const project = await requireProject(snapshot, request.project, request.actor.environment);
    const plan = await planPublish(snapshot, project, request);
    for (const { names, message } of await missingEngines(snapshot, request.tasks))
      plan.answer.changes.find(({ task }) => names.includes(task))?.notes.push(message);
    const { changes } = plan.answer;
    for (const { task, message } of plan.notes)
      (changes.find((change) => change.task === task) ?? changes[0])?.notes.push(message);
    return plan;
  },
  commit: decidePublish,
  carryOut: carryOutPublish,
  abandon: stopHalfPublished,
};

export const publishChange = orRequest(publishing);

/** Publishes all of the tasks, or none. */
export function publish(engine: Engine, request: PublishRequest): Promise<PublishAnswer> {
  return requestChange(engine, publishChange, request);
}
