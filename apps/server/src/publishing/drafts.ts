import { isDeepStrictEqual } from 'node:util';
import type { Actor } from '@daywheel/core/actor';
import type { PublishOptions, SavedDraft } from '@daywheel/core/api/drafts';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { type TaskDefinition, taskDefinitionSchema } from '@daywheel/core/definition/task';
import { hasEnded, type InstanceState } from '@daywheel/core/lifecycle/states';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '@daywheel/engine/database/connection';
import type { Project } from '@daywheel/engine/database/entities/project';
import { draftProblems } from '@daywheel/engine/features/publishing/check-draft';
import { publish } from '@daywheel/engine/features/publishing/publish';
import { transactBetweenPublishes } from '@daywheel/engine/features/publishing/turn';
import { refuseIfAny } from '@daywheel/engine/features/publishing/problems';
import type { Tx } from '@daywheel/engine/lifecycle/tx';
import { Engine } from '@daywheel/engine/runtime/engine';
import { Injectable } from '@nestjs/common';
import { parseInput } from '../http/input';
import { findTask, type FoundTask, latestDefinition } from '../tasks/find-task';
import { keepDrafts } from './saved-drafts';

/** A task as an editor last saw it. */
export interface Edit {
  project: Project;
  task: string;
  revision: number;
  actor: Actor;
}

// Deletes a task that was never published. Its only instances are test runs, and nothing can depend on it.
const DELETE_TASK = `
  WITH runs AS (SELECT id FROM task_instance WHERE task_id = $1),
  steps AS (DELETE FROM step WHERE run_id IN (SELECT id FROM runs) RETURNING id),
  instances AS (DELETE FROM instance WHERE id IN (SELECT id FROM runs UNION SELECT id FROM steps) RETURNING id),
  attempts AS (DELETE FROM attempt WHERE instance_id IN (SELECT id FROM instances) RETURNING id),
  logs AS (DELETE FROM log_chunk WHERE attempt_id IN (SELECT id FROM attempts)),
  objects AS (UPDATE log_object SET is_removed = true WHERE attempt_id IN (SELECT id FROM attempts)),
  events AS (DELETE FROM instance_event WHERE instance_id IN (SELECT id FROM instances)),
  history AS (DELETE FROM task_event WHERE task_id = $1),
  versions AS (DELETE FROM version WHERE task_id = $1)
  DELETE FROM task WHERE id = $1`;

@Injectable()
export class Drafts {
  constructor(private readonly engine: Engine) {}

  async create(project: Project, name: string, typed: unknown, actor: Actor): Promise<SavedDraft> {
    const draft = await readDefinition(typed);
    return transactBetweenPublishes(this.engine, project, async (tx) => {
      const [created] = await tx.query<{ id: number; revision: number }>(
        `INSERT INTO task (project_id, name, draft, draft_revision, created_at) VALUES ($1, $2, $3, 1, $4)
       ON CONFLICT DO NOTHING RETURNING id, draft_revision AS revision`,
        [project.id, name, draft, tx.now],
      );
      if (!created) throw new Refusal('conflict', msg('task_exists', { name }));
      const { id, revision } = created;
      await keepDrafts(tx, id, [{ revision, draft, saved: { at: tx.now, by: actor.name } }]);
      tx.signals.add('changed');
      return { revision, draft };
    });
  }

  async save(edit: Edit, typed: unknown): Promise<SavedDraft> {
    const draft = await readDefinition(typed);
    return this.engine.transact(async (tx) => {
      const task = await findTask(tx, edit.project, edit.task);
      // A save that is sent again, because its answer was lost, finds its own text there.
      const isStored = isDeepStrictEqual(latestDefinition(task), JSON.parse(JSON.stringify(draft)));
      if (isStored && edit.revision < task.draftRevision) return { revision: task.draftRevision, draft };
      return store(tx, await unchangedTask(tx, edit), draft, edit.actor);
    });
  }

  discard(edit: Edit): Promise<SavedDraft> {
    return this.engine.transact(async (tx) => {
      const task = await unchangedTask(tx, edit);
      if (!task.published) throw new Refusal('conflict', msg('no_version_to_revert_to', { task: task.name }));
      return store(tx, task, task.published, edit.actor);
    });
  }

  async publish(edit: Edit, options: PublishOptions): Promise<Untranslated<PublishPreview>> {
    const { project, revision, actor } = edit;
    // A first try that lost its answer has moved the revision on. The plan checks the revision in any case.
    const task = await (actor.request?.isRepeat
      ? findTask(this.engine, project, edit.task)
      : unchangedTask(this.engine, edit));
    if (task.draft)
      refuseIfAny(await draftProblems(this.engine, { ...task, draft: task.draft }, project.environment));
    return publish(this.engine, {
      ...options,
      project: project.name,
      projectId: project.id,
      tasks: [{ name: task.name, definition: latestDefinition(task) }],
      draft: { task: task.name, revision },
      actor,
    });
  }

  delete(project: Project, name: string): Promise<void> {
    return transactBetweenPublishes(this.engine, project, async (tx) => {
      const task = await findTask(tx, project, name);
      if (task.published) throw new Refusal('conflict', msg('published_task_kept', { task: name }));
      const runs = await tx.query<{ state: InstanceState }>(
        'SELECT DISTINCT state FROM task_instance WHERE task_id = $1',
        [task.id],
      );
      if (!runs.every(({ state }) => hasEnded(state))) {
        throw new Refusal('conflict', msg('test_run_under_way', { task: name }));
      }
      await tx.query(DELETE_TASK, [task.id]);
      tx.signals.add('changed');
    });
  }
}

async function readDefinition(typed: unknown): Promise<TaskDefinition> {
  const definition = parseInput(taskDefinitionSchema, typed);
  if (!definition.workflow) return definition;
  const { withWorkflowSettings } = await import('@daywheel/workflow/typed-workflow');
  return withWorkflowSettings(definition);
}

async function unchangedTask(db: Queryable, { project, task: name, revision }: Edit): Promise<FoundTask> {
  const task = await findTask(db, project, name);
  if (task.draftRevision !== revision) {
    throw new Refusal('conflict', msg('draft_changed', { task: name }));
  }
  return task;
}

async function store(tx: Tx, task: FoundTask, draft: TaskDefinition, actor: Actor): Promise<SavedDraft> {
  const revision = task.draftRevision + 1;
  await keepDrafts(tx, task.id, [
    { revision: task.draftRevision, draft: latestDefinition(task) },
    { revision, draft, saved: { at: tx.now, by: actor.name } },
  ]);
  await tx.query('UPDATE task SET draft = nullif($2::jsonb, $3::jsonb), draft_revision = $4 WHERE id = $1', [
    task.id,
    draft,
    task.published,
    revision,
  ]);
  tx.signals.add('changed');
  return { revision, draft };
}
