import { posix } from 'node:path';
import type { NamedTask } from '@daywheel/core/definition/task';
import { ownFileOf } from '@daywheel/core/definition/task-contents';
import { addToGroup } from '@daywheel/core/group-by';
import { Folder } from '@daywheel/workflow/folder';
import { countBy } from 'es-toolkit/array/countBy';
import type { Queryable } from '../../database/connection';
import type { Project } from '../../database/entities/project';
import type { Engine } from '../../runtime/engine';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { readBundle } from '../publishing/bundles';
import { readBetweenPublishes } from '../publishing/turn';
import { isWholeInWorkflow, pulledFile } from './pulled-file';
import { readTaskFiles } from './task-files';

/** Where the tasks go that were written in the console. */
const CONSOLE_FILE = 'console-tasks.yaml';

interface OnlineTask extends Pick<NamedTask, 'name' | 'definition'> {
  source: string | null;
  bundleHash: string | null;
}

/** A project's online tasks as a folder. It waits for a publish that is being carried out, and so never gives half of one. */
export function pullFolder(engine: Engine, project: Pick<Project, 'id' | 'name'>): Promise<ProjectFiles> {
  return readBetweenPublishes(engine, project, (db) => readFolder(db, project.id));
}

/** A task file that still says what is published comes back as it was pushed. */
async function readFolder(db: Queryable, projectId: number): Promise<ProjectFiles> {
  const tasks = await db.query<OnlineTask>(
    `SELECT t.name, v.definition, v.source, v.bundle_hash AS "bundleHash"
     FROM task t JOIN version v ON v.id = t.version_id
     WHERE t.project_id = $1 AND t.state IN ('scheduling', 'paused') ORDER BY t.id`,
    [projectId],
  );
  const files = await mergeBundles(db, projectId, tasks);
  const put = (path: string, content: Uint8Array): unknown => files.set(path, { content, executable: false });

  for (const task of tasks) {
    const own = ownFileOf(task.definition);
    if (own?.text === undefined) continue;
    const file = pathOfOwnFile(task, own.extension);
    put(file, Buffer.from(own.text));
    const { text: _text, ...rest } = task.definition.workflow!;
    task.definition.workflow = { ...rest, file };
  }

  const folder = new Folder(new Map(files));
  const byFile = new Map<string, OnlineTask[]>();
  const workflows = tasks.filter(({ definition }) => definition.workflow);
  const uses = countBy(workflows, ({ definition }) => definition.workflow!.file!);
  for (const task of tasks) {
    const { definition, source } = task;
    // A workflow that a task file names is no task of its own.
    const isAlone =
      definition.workflow && uses[definition.workflow.file!] === 1 && !/\.ya?ml$/i.test(source ?? '');
    if (!isAlone || !isWholeInWorkflow(folder, task)) addToGroup(byFile, pathOfTask(task, files), task);
  }

  const pushed = await readTaskFiles(db, projectId, [...byFile.keys()]);
  for (const [path, own] of byFile) put(path, pulledFile(folder, path, own, pushed.get(path)));
  return files;
}

/** Tasks from different pushes have different folders. Where they disagree on a file, the later push wins. */
async function mergeBundles(db: Queryable, projectId: number, tasks: OnlineTask[]): Promise<ProjectFiles> {
  const bundles = await db.query<{ hash: string }>(
    `SELECT v.bundle_hash AS hash FROM task t JOIN version v ON v.task_id = t.id
     WHERE t.project_id = $1 AND v.bundle_hash = ANY($2) AND NOT v.is_draft
     GROUP BY v.bundle_hash ORDER BY min(v.id)`,
    [projectId, [...new Set(tasks.map(({ bundleHash }) => bundleHash))]],
  );
  const files: ProjectFiles = new Map();
  for (const { hash } of bundles) {
    for (const [path, file] of await readBundle(db, hash)) files.set(path, file);
  }
  return files;
}

function pathOfOwnFile({ name, source }: OnlineTask, extension: string): string {
  return posix.join(posix.dirname(source ?? '.'), `${name}.${extension}`);
}

/** Its own task file, or else a new one that takes no other file's place. */
function pathOfTask({ source }: OnlineTask, files: ProjectFiles): string {
  if (source && !source.endsWith('.dig') && !files.has(source)) return source;
  let name = CONSOLE_FILE;
  const folder = posix.dirname(source ?? '.');
  while (files.has(posix.join(folder, name))) name = `daywheel-${name}`;
  return posix.join(folder, name);
}
