import { posix } from 'node:path';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { filesNamedBy, readsAnyFile, textsOf } from '@daywheel/core/definition/task-contents';
import { textsIn } from '@daywheel/core/definition/types/module';
import { memoize } from 'es-toolkit/function/memoize';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { type Bundle, bundleOf, ENTRIES_PER_ITEM, type Manifest, partOf } from './bundles';
import { OptionalFiles } from './optional-files';

/** A worker keeps each bundle of a whole folder by itself. Beyond so many bytes of them, the tasks share one. */
const MOST_BYTES_APART = 48 * 2 ** 20;
const BYTES_PER_ENTRY = 800;
const PATH = /[\p{L}\p{N}_./-]+/gu;

export interface Placed {
  definition: TaskDefinition;
  source: string | null;
}

/** From the project's root. */
export function pathsNamedBy({ definition, source }: Placed): string[] {
  return filesNamedBy(definition).map((name) => posix.join(posix.dirname(source ?? '.'), name));
}

/** What a task can read of a stored bundle. One of 0.1.0 holds the whole folder, whatever the task. */
export function readableIn(manifest: Manifest, task: Placed): Manifest {
  return readsAnyFile(task.definition) ? manifest : partOf(manifest, pathsNamedBy(task));
}

/** All in which a script or a workflow might name a file. It runs in the folder of its source. */
function wordsOf({ definition, source }: Placed): string {
  const { params, env, workflow, dbt } = definition;
  const texts = [...textsOf(definition), ...textsIn([params, env, workflow, dbt])];
  return [source, ...texts.map(({ text, file }) => text ?? file)].join('\n');
}

/** The files of its bundle that a task names, in a setting or as a word of its script. */
export function namedIn(manifest: Manifest, task: Placed): Manifest {
  const words = readsAnyFile(task.definition) ? (wordsOf(task).match(PATH) ?? []) : [];
  const folder = posix.dirname(task.source ?? '.');
  const own = task.definition.workflow?.file ?? [];
  return partOf(
    manifest,
    [...pathsNamedBy(task), ...words.map((word) => posix.join(folder, word))].concat(own),
  );
}

/** For each of these tasks, the bundle of the folder's files that it can read. */
export function taskBundles(
  snapshot: Snapshot,
  folder: Bundle,
  files: ProjectFiles,
  tasks: Placed[],
): (Bundle | null)[] {
  const readers = tasks.filter(({ definition }) => readsAnyFile(definition));
  const optional = new OptionalFiles(readers.length > 0 ? files : new Map());
  const { unnamed } = optional;
  const extrasOf = new Map(
    unnamed.size === 0
      ? []
      : readers.map((task) => {
          const named = [...optional.namedIn(wordsOf(task)), ...pathsNamedBy(task)];
          return [task, named.filter((path) => unnamed.has(path)).join('\0')];
        }),
  );
  const kinds = new Set(extrasOf.values());
  let bytes = 0;
  for (const [path, { content }] of files) if (!unnamed.has(path)) bytes += content.length + BYTES_PER_ENTRY;
  const shared = kinds.size * bytes > MOST_BYTES_APART ? [...kinds].join('\0') : undefined;

  const common = memoize(() => [...folder.manifest.keys()].filter((path) => !unnamed.has(path)));
  const withExtras = memoize((extras: string) => {
    if (unnamed.size === 0) return folder;
    snapshot.weigh(common().length / ENTRIES_PER_ITEM);
    return bundleOf(partOf(folder.manifest, [...common(), ...extras.split('\0')]));
  });
  return tasks.map((task) =>
    readsAnyFile(task.definition)
      ? withExtras(shared ?? extrasOf.get(task) ?? '')
      : bundleOf(readableIn(folder.manifest, task)),
  );
}
