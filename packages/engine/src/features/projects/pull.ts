import { posix } from 'node:path';
import type { FolderFile } from '@daywheel/core/api/projects';
import { type FormerName, oldNamesOf } from '@daywheel/core/definition/former-names';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { NamedTask } from '@daywheel/core/definition/task';
import { ownFileOf } from '@daywheel/core/definition/task-contents';
import { addToGroup } from '@daywheel/core/group-by';
import type { Problem } from '@daywheel/core/refusal';
import { Folder } from '@daywheel/workflow/folder';
import { countBy } from 'es-toolkit/array/countBy';
import type { ChangeKind, ChangeRequest } from '../../runtime/changes/kind';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { readFiles, STORED_BYTES } from '../publishing/bundles';
import type { Pinning } from '../publishing/pushed-folders';
import { keysOf } from '../publishing/turn';
import { weightOf } from './folder-weight';
import { mergedFolder } from './merged-folder';
import { isWholeInWorkflow, pulledFile } from './pulled-file';
import { encodeFolder } from './sent-folder';
import { readTaskFiles } from './task-files';

/** Where the tasks go that were written in the console. */
const CONSOLE_FILE = 'console-tasks.yaml';

const ONLINE = `task t JOIN version v ON v.id = t.version_id WHERE t.project_id = $1 AND t.state IN ('scheduling', 'paused')`;

const BYTES_TO_READ = `SELECT coalesce(sum(bytes), 0)::bigint AS bytes FROM (
    SELECT pg_column_size(definition) AS bytes FROM ${ONLINE}
    UNION ALL SELECT length(content) FROM task_file WHERE project_id = $1
  ) parts`;

interface OnlineTask extends Pinning, Pick<NamedTask, 'name' | 'renamedFrom'> {
  formerNames: FormerName[] | null;
}

interface PullRequest extends ChangeRequest {
  projectId: number;
  project: string;
  dryRun: true;
}

/**
 * A project's online tasks as a folder. It is a preview that changes nothing. So a large one is made on a thread, and
 * it waits for a publish that is being carried out, and never gives half of one.
 */
export const pull: ChangeKind<PullRequest, { files: FolderFile[]; notes: Problem[] }, null, never> = {
  name: 'pull',
  async plan(snapshot, { projectId, project, actor }) {
    const [stored] = await snapshot.query<{ bytes: number }>(BYTES_TO_READ, [projectId]);
    snapshot.weigh(stored!.bytes / STORED_BYTES);
    const { files, notes } = await readFolder(snapshot, projectId);
    const keys = keysOf({ id: projectId, name: project, environment: actor.environment });
    return { answer: { files: encodeFolder(files), notes }, taskIds: [], keys, decision: null, batches: [] };
  },
  carryOut: () => Promise.resolve(),
};

/** A task file that still says what is published comes back as it was pushed. */
async function readFolder(
  db: Snapshot,
  projectId: number,
): Promise<{ files: ProjectFiles; notes: Problem[] }> {
  const tasks: OnlineTask[] = await db.query<Omit<OnlineTask, 'renamedFrom'>>(
    `SELECT t.id AS "taskId", t.name, t.former_names AS "formerNames", v.definition, v.source, v.bundle_hash AS "bundleHash" FROM ${ONLINE} ORDER BY t.id`,
    [projectId],
  );
  const { manifest, notes } = await mergedFolder(db, projectId, tasks);
  const files = await readFiles(db, manifest);
  const put = (path: string, content: Uint8Array): unknown => files.set(path, { content, executable: false });

  const typed = new Set<OnlineTask>();
  for (const task of tasks) {
    task.renamedFrom = oldNamesOf(task.formerNames, task.name);
    const own = ownFileOf(task.definition);
    if (own?.text === undefined) continue;
    typed.add(task);
    const file = pathOfOwnFile(task, own.extension);
    put(file, Buffer.from(own.text));
    const { text: _text, ...rest } = task.definition.workflow!;
    task.definition.workflow = { ...rest, file };
  }

  db.weigh(weightOf(files));
  const folder = new Folder(new Map(files));
  const byFile = new Map<string, OnlineTask[]>();
  const workflows = tasks.filter(({ definition }) => definition.workflow);
  const uses = countBy(workflows, ({ definition }) => definition.workflow!.file!);
  for (const task of tasks) {
    const { definition, source } = task;
    // A workflow that a task file names is no task of its own.
    const isAlone =
      definition.workflow && uses[definition.workflow.file!] === 1 && !/\.ya?ml$/i.test(source ?? '');
    // A workflow that was typed and then renamed has no comment with its old name.
    const lacksOldName = typed.has(task) && task.formerNames !== null;
    if (!isAlone || lacksOldName || !isWholeInWorkflow(folder, task))
      addToGroup(byFile, pathOfTask(task, files), task);
  }

  const pushed = await readTaskFiles(db, projectId, [...byFile.keys()]);
  db.weigh(weightOf([...pushed].map(([path, content]) => [path, { content }])));
  for (const [path, own] of byFile) put(path, pulledFile(folder, path, own, pushed.get(path)));
  return { files, notes };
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
