import type { FileDiffs } from '@daywheel/core/api/file-diffs';
import type { PublishPreview } from '@daywheel/core/api/publish-preview';
import { readsAnyFile } from '@daywheel/core/definition/task-contents';
import { groupsByKey } from '@daywheel/core/group-by';
import type { Queryable } from '../../database/connection';
import type { Snapshot } from '../../runtime/changes/snapshot';
import { type Bundle, bundleOf, manifestOf, Manifests, NO_FILES, storeBundles, storeFolder } from './bundles';
import { type Candidate, type StoredTask, taskIdsOf } from './candidates';
import { filesOfDraft } from './draft-files';
import { changesBetween, type FileChange, inOrder, keyOfSide } from './file-changes';
import { diffFiles, type DiffOptions, summaryOf } from './file-diffs';
import { type FolderBatch, folderBatch, type PushedFolders, pushedFolders } from './pushed-folders';
import type { PublishRequest } from './request';
import { readableIn, taskBundles } from './task-bundles';
import { NEW_PROJECT } from './turn';

export interface PlannedFiles {
  changes: FileChange[];
  /** A push changes the folder that a pull gives. */
  folderChanged: boolean;
  batches: FolderBatch[];
  store: (db: Queryable) => Promise<void>;
}

const NONE: FileChange[] = [];

/** Decides which files the tasks of a request get, and which files change. */
export class FilePlan {
  private readonly folder: Bundle | null;
  private readonly manifests: Manifests;
  private readonly unstored = new Map<string, Bundle>();
  /** By the task's place in the request. */
  private wanted?: (string | null)[];
  private changes = new Set<FileChange[]>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly projectId: number,
    private readonly request: PublishRequest,
  ) {
    this.manifests = Manifests.of(snapshot);
    this.folder = request.files ? bundleOf(manifestOf(request.files)) : null;
    this.manifests.add(this.folder);
  }

  /** Gives each task its files. One for which nothing that it can read has changed keeps the bundle that it has. */
  async choose(candidates: Candidate[]): Promise<void> {
    const { manifests, request } = this;
    const wanted = (this.wanted ??= await this.bundlesOf(candidates));
    const differs = ({ current }: Candidate, at: number): boolean =>
      (current?.bundleHash ?? null) !== wanted[at];
    await manifests.load(
      candidates.flatMap((task, at) =>
        differs(task, at) ? [task.current?.bundleHash, wanted[at], request.tasks[at]!.folderHash] : [],
      ),
    );
    this.changes = new Set();
    const ofWholeFolders = new Map<string, FileChange[]>();
    for (const [at, task] of candidates.entries()) {
      const { current, next } = task;
      next.bundleHash = wanted[at]!;
      if (!differs(task, at)) continue;
      const folderHash = this.folder?.hash ?? request.tasks[at]!.folderHash;
      const isWhole = readsAnyFile(next.definition) && (!current || readsAnyFile(current.definition));
      const key = `${current?.bundleHash} ${next.bundleHash} ${folderHash}`;
      const changes =
        (isWhole && ofWholeFolders.get(key)) ||
        changesBetween(
          current ? readableIn(manifests.get(current.bundleHash), current) : NO_FILES,
          readableIn(manifests.get(next.bundleHash), next),
          manifests.get(folderHash),
        );
      if (isWhole) ofWholeFolders.set(key, changes);
      task.hasOtherFiles = current !== null && changes.length > 0;
      if (changes.length > 0) this.changes.add(changes);
      else if (current?.definition === next.definition && current.source === next.source)
        next.bundleHash = current.bundleHash;
    }
  }

  /** Call it once the tasks have their files for good. */
  async finish(candidates: Candidate[], leaving: StoredTask[]): Promise<PlannedFiles> {
    const { folder, request } = this;
    const given = candidates.flatMap(({ taskId }, at) => {
      const hash = request.files ? (folder?.hash ?? null) : request.tasks[at]!.folderHash;
      return hash === undefined ? [] : { taskId, hash };
    });
    const folders: PushedFolders =
      given.length === 0 || this.projectId === NEW_PROJECT
        ? { all: [], of: () => null }
        : await pushedFolders(this.snapshot, this.projectId);
    const moved = given.filter(({ taskId, hash }) => folders.of(taskId) !== hash);
    const ofFolder =
      request.files && moved.length > 0
        ? await this.changesOfFolder(folders, [...candidates, ...leaving])
        : NONE;
    const ofTasks = await this.withoutKnown([...this.changes].flat(), candidates);
    const listed = new Set(ofTasks.map(({ path }) => path));
    const fresh = new Set(
      candidates.flatMap(({ current, next }) =>
        next.bundleHash === current?.bundleHash ? [] : (this.unstored.get(next.bundleHash ?? '') ?? []),
      ),
    );
    return {
      changes: inOrder([...ofTasks, ...ofFolder.filter(({ path }) => !listed.has(path))]),
      folderChanged: ofFolder.length > 0,
      batches: Array.from(
        groupsByKey(moved, ({ hash }) => hash),
        ([hash, tasks]) => folderBatch(hash, taskIdsOf(tasks)),
      ),
      async store(db) {
        if (folder) await storeFolder(db, folder, request.files!);
        await storeBundles(db, [...fresh]);
      },
    };
  }

  /** Only a preview looks inside the files. */
  async describe({
    changes,
    folderChanged,
  }: PlannedFiles): Promise<Pick<PublishPreview, 'changedFiles' | 'files' | 'folderChanged'>> {
    const { dryRun, diffOf } = this.request;
    return {
      changedFiles: [...new Set(changes.map(({ path }) => path))],
      files: dryRun ? await this.diff(changes, { only: diffOf }) : summaryOf(changes),
      folderChanged,
    };
  }

  diff(changes: FileChange[], options?: Omit<DiffOptions, 'unstored'>): Promise<FileDiffs> {
    const { files } = this.request;
    const unstored = files && { files, manifest: this.folder?.manifest ?? NO_FILES };
    return diffFiles(this.snapshot, changes, { ...options, unstored });
  }

  private async bundlesOf(candidates: Candidate[]): Promise<(string | null)[]> {
    const { snapshot, folder, request } = this;
    const tasks = candidates.map(({ next }) => next);
    const pushed = folder ? taskBundles(snapshot, folder, request.files!, tasks) : [];
    const hashes: (string | null)[] = [];
    for (const [at, { taskId, current, next }] of candidates.entries()) {
      if (request.tasks[at]!.bundleHash !== undefined) hashes.push(next.bundleHash);
      else if (request.files) hashes.push(this.add(pushed[at] ?? null));
      else if (!current || current.definition === next.definition) hashes.push(next.bundleHash);
      else
        hashes.push(this.add((await filesOfDraft(snapshot, { ...current, taskId }, next.definition)).bundle));
    }
    return hashes;
  }

  private add(bundle: Bundle | null): string | null {
    if (bundle && bundle.hash !== this.folder?.hash) this.unstored.set(bundle.hash, bundle);
    return this.manifests.add(bundle);
  }

  /**
   * A file that a task gains is shown whole, also if an earlier push stored it unused. It is left out only if another
   * task runs with it already, or comes to by a change that is shown.
   */
  private async withoutKnown(changes: FileChange[], candidates: Candidate[]): Promise<FileChange[]> {
    if (changes.every(({ before }) => before)) return changes;
    const versions = candidates.flatMap(({ current }) => current ?? []);
    await this.manifests.load(versions.map(({ bundleHash }) => bundleHash));
    const known = new Set(
      changes.flatMap(({ path, before, after }) => (before ? keyOfSide(path, after) : [])),
    );
    const inUse = new Set(
      versions.map((version) => readableIn(this.manifests.get(version.bundleHash), version)),
    );
    for (const manifest of inUse) for (const [path, entry] of manifest) known.add(keyOfSide(path, entry));
    return changes.filter(({ path, before, after }) => before ?? !known.has(keyOfSide(path, after)));
  }

  /** The folders of the project's other tasks stay, so a file that they have is not removed. */
  private async changesOfFolder(folders: PushedFolders, tasks: StoredTask[]): Promise<FileChange[]> {
    const { manifests } = this;
    const ids = new Set(taskIdsOf(tasks));
    const [kept, replaced] = [false, true].map((isOurs) =>
      folders.all
        .filter(({ taskIds }) => taskIds.some((id) => ids.has(id) === isOurs))
        .map(({ hash }) => hash),
    ) as [string[], string[]];
    const withoutFolder = new Set(
      tasks.map(({ taskId, current }) => (folders.of(taskId) ? null : current?.bundleHash)),
    );
    await manifests.load([...kept, ...replaced, ...withoutFolder]);
    const merge = (hashes: (string | null | undefined)[]) =>
      new Map(hashes.flatMap((hash) => [...manifests.get(hash)]));
    const others = merge(kept);
    return changesBetween(
      merge([...kept, ...withoutFolder, ...replaced]),
      manifests.get(this.folder?.hash),
    ).filter(({ path, after }) => after ?? !others.has(path));
  }
}
