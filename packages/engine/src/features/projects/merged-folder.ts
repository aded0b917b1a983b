import { addToGroup } from '@daywheel/core/group-by';
import { msg } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { isSameEntry, type Manifest, Manifests } from '../publishing/bundles';
import { currentFolders, type Pinning } from '../publishing/pushed-folders';
import { readableIn } from '../publishing/task-bundles';

const FILES_NAMED = 20;
const TASKS_NAMED = 10;

/** One folder for these online tasks, and a note for each file of which some of them have another copy. */
export async function mergedFolder(
  db: Snapshot,
  projectId: number,
  tasks: (Pinning & { name: string })[],
): Promise<{ manifest: Manifest; notes: Problem[] }> {
  const manifest = new Map((await currentFolders(db, projectId, tasks)).flatMap((folder) => [...folder]));
  const manifests = Manifests.of(db);
  const inUse = new Set<string>();
  const differing = new Map<string, string[][]>();
  const byFiles = new Map<Manifest, string[]>();
  for (const task of tasks) addToGroup(byFiles, readableIn(manifests.get(task.bundleHash), task), task.name);
  for (const [files, readers] of byFiles)
    for (const [path, entry] of files) {
      inUse.add(path);
      if (!isSameEntry(entry, manifest.get(path))) addToGroup(differing, path, readers);
    }
  // A push would make a task of a workflow that is offline here, or was not promoted.
  for (const path of manifest.keys()) if (path.endsWith('.dig') && !inUse.has(path)) manifest.delete(path);

  const notes = [...differing].slice(0, FILES_NAMED).map(([path, groups]) => {
    const names = groups.flat();
    const items = names.slice(0, TASKS_NAMED);
    const listed = msg('list_and_more', { items, more: names.length - items.length });
    return { message: msg('pulled_other_copy', { path, tasks: listed }) };
  });
  return { manifest, notes };
}
