import { isUint8Array } from 'node:util/types';
import type { Rename } from '@daywheel/core/api/publish-preview';
import { parseName } from '@daywheel/core/definition/fields';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { Allowance } from '@daywheel/core/definition/template';
import { type Message, msg } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import type { Project as Folder } from '@daywheel/workflow/project';
import { readValidProject } from '@daywheel/workflow/valid-project';
import type { Queryable } from '../../database/connection';
import { presentProjectName, renamedNames } from '../../lifecycle/reads/former-names';
import { findProject } from '../../lifecycle/reads/projects';
import { type ChangeKind, type Plan, StalePlan } from '../../runtime/changes/kind';
import { requestChange } from '../../runtime/changes/request';
import type { Snapshot } from '../../runtime/changes/snapshot';
import type { Engine } from '../../runtime/engine';
import { stopHalfPublished } from '../publishing/abandon';
import { orRequest } from '../publishing/approval/or-request';
import { carryOutPublish, type PublishBatch } from '../publishing/batches';
import type { Scope } from '../publishing/candidates';
import { decidePublish, planPublish, type PublishAnswer, type PublishDecision } from '../publishing/publish';
import { missingEngines } from '../publishing/missing-engines';
import type { PublishRequest } from '../publishing/request';
import { NEW_PROJECT } from '../publishing/turn';
import { createProject, describeNewProject, planNewProject } from './create';
import { type FamilyBatch, familyBatches, storeFamilies } from './families';
import { weightOf } from './folder-weight';
import { noteLeftOwners } from './left-owners';
import { folderInBody } from './sent-folder';
import { changedTaskFiles, storeTaskFiles, type TaskFileBatch, taskFileBatches } from './task-files';
import { findTwins } from './twins';

const TASKS_NAMED = 10;
export interface PushRequest extends Omit<PublishRequest, 'tasks' | 'files'> {
  /** The whole folder, task files included, or the unparsed body of a large request. */
  files: ProjectFiles | Uint8Array;
}

type PushAnswer = PublishAnswer & { notes: Problem[]; twins: Rename[] };

interface PushDecision extends PublishDecision {
  project: Scope;
}

/** The names of these tasks, and those that they are renamed from. */
export const namesKept = (tasks: { name: string }[], { changes }: PublishAnswer): string[] => [
  ...tasks.map(({ name }) => name),
  ...changes.flatMap(({ renamedFrom }) => renamedFrom ?? []),
];

/** The online tasks that are not among these. Only those that were pushed count, unless `all` do. */
export async function tasksLeftOnline(
  db: Queryable,
  projectId: number,
  kept: string[],
  which: 'pushed' | 'all',
): Promise<Message | undefined> {
  const left = await db.query<{ name: string; total: number }>(
    `SELECT t.name, count(*) OVER () AS total FROM task t
     WHERE t.project_id = $1 AND t.state IN ('scheduling', 'paused') AND t.name <> ALL($2::text[])
       AND ($3 OR (SELECT source FROM version WHERE id = t.version_id) IS NOT NULL)
     ORDER BY t.name LIMIT ${TASKS_NAMED}`,
    [projectId, kept, which === 'all'],
  );
  return (
    left[0] &&
    msg('list_and_more', { items: left.map(({ name }) => name), more: left[0].total - left.length })
  );
}

/** What has been renamed is looked up only for a folder that seems to have problems. */
async function readFolder(snapshot: Snapshot, files: ProjectFiles, environment: string): Promise<Folder> {
  const read = (renamed?: Set<string>): Folder =>
    readValidProject(files, new Allowance((count) => snapshot.weigh(count)), renamed);
  try {
    return read();
  } catch (error) {
    const renamed = error instanceof Refusal && (await renamedNames(snapshot, environment));
    if (!renamed || renamed.size === 0) throw error;
    return read(renamed);
  }
}

async function notesOnEnvironment(db: Queryable, project: Scope, tasks: Folder['tasks']): Promise<Problem[]> {
  const { id, name, environment, schedulesOn } = project;
  const messages = id === NEW_PROJECT ? await describeNewProject(db, project) : [];
  if (!schedulesOn && tasks.some(({ definition }) => definition.schedule))
    messages.push(msg('schedules_off_note', { project: name, environment }));
  return messages.map((message) => ({ message }));
}

function* chain<One, Other>(one: Iterable<One>, other: Iterable<Other>): Generator<One | Other> {
  yield* one;
  yield* other;
}

/** The project, or the one that the publish is to create. */
export async function projectToPublishIn(
  snapshot: Snapshot,
  { project, actor }: Pick<PublishRequest, 'project' | 'actor'>,
): Promise<Scope> {
  const name = await presentProjectName(snapshot, parseName(project));
  const { environment } = actor;
  const stored = await findProject(snapshot, name, environment);
  // Someone else has created it since the gate let this push through.
  if (stored && !actor.has('developer', stored.id))
    throw new Refusal('forbidden', msg('needs_role', { role: 'developer', project: name }));
  return stored ?? planNewProject(snapshot, { name, environment });
}

type PushBatch = PublishBatch | TaskFileBatch | FamilyBatch;

/** A publish that also keeps the tasks' families, and their task files for a pull. */
export async function planFolder(
  snapshot: Snapshot,
  project: Scope,
  request: PublishRequest,
  taskFiles: ProjectFiles,
): Promise<Plan<PushAnswer, PushDecision, PushBatch>> {
  const { tasks, dryRun } = request;
  const plan = await planPublish(snapshot, project, request);
  const unserved = (await missingEngines(snapshot, tasks)).map(({ message }) => ({ message }));
  const toKeep = dryRun
    ? new Map()
    : await changedTaskFiles(snapshot, project.id, [...taskFiles.keys()], taskFiles);
  const renames = plan.answer.changes.some(({ renamedFrom }) => renamedFrom !== undefined);
  const families = dryRun ? [] : await familyBatches(snapshot, project.id, tasks, renames);
  return {
    ...plan,
    answer: {
      ...plan.answer,
      twins: [],
      notes: [
        ...(await notesOnEnvironment(snapshot, project, tasks)),
        ...unserved,
        ...(await noteLeftOwners(snapshot, tasks)),
        ...plan.notes,
      ],
    },
    decision: { ...plan.decision, project },
    batches: chain(chain(plan.batches, families), taskFileBatches(toKeep)),
  };
}

export const pushing: ChangeKind<PushRequest, PushAnswer, PushDecision, PushBatch> = {
  name: 'push',

  async plan(snapshot, request) {
    const sent = request.files;
    snapshot.weigh(isUint8Array(sent) ? sent.length : weightOf(sent));
    const files = isUint8Array(sent) ? folderInBody(sent) : sent;
    const { tasks, notes, taskFiles } = await readFolder(snapshot, files, request.actor.environment);
    const project = await projectToPublishIn(snapshot, request);
    const old = parseName(request.project);
    if (project.name !== old)
      notes.unshift({ message: msg('project_was_renamed', { old, name: project.name }) });
    // A task file stays out of the bundle, or editing one task would make a new version of every other.
    const bundle = new Map(files);
    for (const path of taskFiles) bundle.delete(path);

    const plan = await planFolder(
      snapshot,
      project,
      { ...request, tasks, files: bundle, gitRevision: request.gitRevision ?? null },
      new Map(taskFiles.map((path) => [path, files.get(path)!])),
    );
    const kept = namesKept(tasks, plan.answer);
    const twins = await findTwins(snapshot, project.id, { ...request, tasks, files }, kept, plan.answer);
    // A task that is renamed in its file, or deleted from it, would go on running unnoticed.
    const left =
      request.prune || project.id === NEW_PROJECT
        ? undefined
        : await tasksLeftOnline(snapshot, project.id, kept, 'pushed');
    const ofLeft = left ? [{ message: msg('left_online', { tasks: left }) }] : [];
    return {
      ...plan,
      answer: {
        ...plan.answer,
        twins: twins.twins,
        notes: [...notes, ...twins.notes, ...ofLeft, ...plan.answer.notes],
      },
    };
  },

  async commit(tx, planned) {
    const decision = await decidePublish(tx, planned);
    if (decision.projectId !== NEW_PROJECT) return decision;
    const created = await createProject(tx, decision.project, decision.cause.actor);
    if (!created) throw new StalePlan();
    return { ...decision, projectId: created.id };
  },

  carryOut(tx, batch, change) {
    const { projectId } = change.decision;
    if (batch.job === 'keep_files') return storeTaskFiles(tx, projectId, batch);
    if (batch.job === 'keep_families') return storeFamilies(tx, projectId, batch);
    return carryOutPublish(tx, batch, change);
  },

  abandon: stopHalfPublished,
};

export const pushChange = orRequest(pushing);

/** Publishes a folder's tasks, creating the project if need be. If anything is refused, nothing is changed. */
export function pushFolder(engine: Engine, request: PushRequest): Promise<PushAnswer> {
  return requestChange(engine, pushChange, request);
}
