import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { parseName } from '@daywheel/core/definition/fields';
import type { Problem } from '@daywheel/core/refusal';
import { readValidProject } from '@daywheel/workflow/valid-project';
import type { Tx } from '../database/transaction';
import type { Engine } from '../engine';
import type { ProjectFiles } from '../publishing/bundles';
import { publishIn, type PublishRequest } from '../publishing/publish';
import { createProject } from './settings';

export interface PushRequest extends Omit<PublishRequest, 'tasks'> {
  /** The whole folder, task files included. */
  files: ProjectFiles;
}

/** Publishes a folder's tasks, creating the project if need be. If anything is refused, nothing is changed. */
export async function pushFolder(
  engine: Engine,
  request: PushRequest,
): Promise<PublishPreview & { notes: Problem[] }> {
  const { tasks, notes, taskFiles } = readValidProject(request.files);
  const project = parseName(request.project);
  // A task file stays out of the bundle, or editing one task would make a new version of every other.
  const bundle = new Map(request.files);
  for (const path of taskFiles) bundle.delete(path);

  const preview = await engine[request.dryRun ? 'rehearse' : 'transact'](async (tx) => {
    await createProject(tx, project);
    const published = await publishIn(tx, { ...request, project, tasks, files: bundle });
    if (!request.dryRun) await keepTaskFiles(tx, project, taskFiles, request.files);
    return published;
  });
  return { ...preview, notes };
}

async function keepTaskFiles(tx: Tx, project: string, paths: string[], files: ProjectFiles): Promise<void> {
  await tx.query(
    `INSERT INTO task_file SELECT p.id, f.* FROM project p, unnest($2::text[], $3::bytea[]) f WHERE p.name = $1
     ON CONFLICT (project_id, path) DO UPDATE SET content = excluded.content WHERE task_file.content <> excluded.content`,
    [project, paths, paths.map((path) => files.get(path)!.content)],
  );
}
