import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { parseName } from '@daywheel/core/definition/fields';
import { policyOf } from '@daywheel/core/definition/policy';
import type { NamedTask } from '@daywheel/core/definition/task';
import { groupsByKey } from '@daywheel/core/group-by';
import type { Untranslated } from '@daywheel/core/messages/answers';
import { msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import { readValidProject } from '@daywheel/workflow/valid-project';
import type { Queryable } from '../../database/connection';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { poolsWithoutEngine } from '../../scheduling/dispatch/container-gap';
import { publishIn, type PublishRequest } from '../publishing/publish';
import { createProject } from './settings';

const TASKS_NAMED = 10;

export interface PushRequest extends Omit<PublishRequest, 'tasks'> {
  /** The whole folder, task files included. */
  files: ProjectFiles;
}

/** Publishes a folder's tasks, creating the project if need be. If anything is refused, nothing is changed. */
export async function pushFolder(
  engine: Engine,
  request: PushRequest,
): Promise<Untranslated<PublishPreview> & { notes: Problem[] }> {
  const { tasks, notes, taskFiles } = readValidProject(request.files);
  const project = parseName(request.project);
  // A task file stays out of the bundle, or editing one task would make a new version of every other.
  const bundle = new Map(request.files);
  for (const path of taskFiles) bundle.delete(path);

  return engine.transactOrPreview(request, async (tx) => {
    await createProject(tx, project);
    const published = await publishIn(tx, { ...request, project, tasks, files: bundle });
    if (!request.dryRun) await keepTaskFiles(tx, project, taskFiles, request.files);
    return {
      ...published,
      notes: [
        ...notes,
        ...(await noteLeftOnline(tx, project, tasks)),
        ...(await noteMissingEngines(tx, tasks)),
      ],
    };
  });
}

/** A task that is renamed in its file, or deleted from it, would go on running unnoticed. */
async function noteLeftOnline(tx: Tx, project: string, tasks: NamedTask[]): Promise<Problem[]> {
  const left = await tx.query<{ name: string; total: number }>(
    `SELECT t.name, count(*) OVER () AS total
     FROM task t JOIN project p ON p.id = t.project_id JOIN version v ON v.id = t.version_id
     WHERE p.name = $1 AND t.state IN ('scheduling', 'paused') AND v.source IS NOT NULL AND t.name <> ALL($2::text[])
     ORDER BY t.name LIMIT ${TASKS_NAMED}`,
    [project, tasks.map(({ name }) => name)],
  );
  if (!left[0]) return [];
  const names = msg('list_and_more', {
    items: left.map(({ name }) => name),
    more: left[0].total - left.length,
  });
  return [{ message: msg('left_online', { tasks: names }) }];
}

async function noteMissingEngines(db: Queryable, tasks: NamedTask[]): Promise<Problem[]> {
  const withImage = tasks.filter(({ definition }) => definition.image !== undefined);
  const byPool = groupsByKey(withImage, ({ definition }) => policyOf(definition).pool);
  return (await poolsWithoutEngine(db, [...byPool.keys()])).map((pool) => {
    const names = byPool.get(pool)!.map(({ name }) => name);
    const items = names.slice(0, TASKS_NAMED);
    const listed = msg('list_and_more', { items, more: names.length - items.length });
    return { message: msg('pool_runs_no_containers', { pool, tasks: listed }) };
  });
}

async function keepTaskFiles(tx: Tx, project: string, paths: string[], files: ProjectFiles): Promise<void> {
  await tx.query(
    `INSERT INTO task_file SELECT p.id, f.* FROM project p, unnest($2::text[], $3::bytea[]) f WHERE p.name = $1
     ON CONFLICT (project_id, path) DO UPDATE SET content = excluded.content WHERE task_file.content <> excluded.content`,
    [project, paths, paths.map((path) => files.get(path)!.content)],
  );
}
