import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { type Bundle, bundleOf, readFiles } from './bundles';
import { folderForDraft, type Pinning } from './pushed-folders';
import { readableIn, taskBundles } from './task-bundles';

/** A draft has no files of its own. It gets those that it can read of the folder that its task was last pushed with. */
export async function filesOfDraft(
  snapshot: Snapshot,
  task: Pinning,
  draft: TaskDefinition,
): Promise<{ bundle: Bundle | null; files: ProjectFiles }> {
  const edited = { definition: draft, source: task.source };
  const manifest = readableIn(await folderForDraft(snapshot, task), edited);
  const [folder, files] = [bundleOf(manifest), await readFiles(snapshot, manifest)];
  return { bundle: folder && taskBundles(snapshot, folder, files, [edited])[0]!, files };
}
