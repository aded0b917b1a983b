import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { TaskVersion, Versions } from '../versions';
import { type Copy, FolderCopy } from './folder-copy';
import type { Fetching } from '../server/fetching';
import { Layers } from './layers';
import { Overlays } from './overlays';
import { RunnableFiles } from './runnable-files';
import type { WorkRoot } from './work-root';
import { type Tree, treeOf } from './write-tree';

export interface LentFolder {
  path: string;
  /** Returns the folder for reuse. Call it once the attempt's processes are gone. */
  giveBack(): void;
}

export interface Extra {
  /** Added for this attempt alone, and named from the project's root. */
  files?: ProjectFiles;
  /** The names of files that the task's code runs. */
  scripts?: string[];
  /** The files must be there for any process, and not only for those in the project's sandboxes. */
  isPlain?: boolean;
}

/** Identifies the set of files to copy. */
export type Source = Pick<TaskVersion, 'projectId' | 'bundleHash' | 'folder'>;

interface Options {
  root: WorkRoot;
  versions: Versions;
  fetching: Fetching;
  /** How many unused copies may be kept. */
  spares: number;
}

interface Spare {
  key: string;
  projectId: number;
  copy: Copy;
  since: number;
  isChecked: boolean;
}

/** Up to about 64 small files, writing them all costs less than mounting them. */
const SMALL_BYTES = 320 * 1024;
const MOST_SPARE_BYTES = 4 * 2 ** 30;
const SWEEP_EVERY_MS = 1000;

/** Lends each attempt a private copy of its version's files. A copy that was left untouched is lent again. */
export class WorkFolders {
  /** With the longest unused first. */
  private readonly spares: Spare[] = [];
  private readonly layers: Layers;
  private readonly overlays: Overlays;
  private sweeping: NodeJS.Timeout | undefined;

  constructor(private readonly options: Options) {
    this.layers = new Layers(options.root);
    this.overlays = new Overlays(options.root);
  }

  async lend(source: Source, extra: Extra = {}): Promise<LentFolder> {
    const { projectId, bundleHash, folder } = source;
    // A copy with an attempt's own files suits no other as it is.
    const key = extra.files ? '' : [projectId, bundleHash, folder, extra.isPlain, extra.scripts].join('\0');
    const copy =
      (await this.takeUntouched(key)) ??
      (await this.options.fetching.during(projectId, this.make(source, extra)));
    const giveBack = (): void =>
      key || this.canRestore(copy)
        ? this.keep({ key, projectId, copy, since: performance.now(), isChecked: false })
        : copy.discard();
    return { path: copy.path, giveBack };
  }

  private take(matches: (spare: Spare) => boolean): Spare | undefined {
    const index = this.spares.findLastIndex(matches);
    return index < 0 ? undefined : this.spares.splice(index, 1)[0];
  }

  /** It looks at the last moment, since a cleaner of temporary files may change a copy while it is unused. */
  private async takeUntouched(key: string): Promise<Copy | undefined> {
    const spare = key && this.take((each) => each.key === key);
    if (!spare) return undefined;
    if (await spare.copy.isUntouched()) return spare.copy;
    if (this.canRestore(spare.copy)) {
      this.keep({ ...spare, key: '' });
      return undefined;
    }
    spare.copy.discard();
    return this.takeUntouched(key);
  }

  private canRestore(copy: Copy): copy is FolderCopy {
    return this.options.root.isUnconfined && copy instanceof FolderCopy && copy.bytes > SMALL_BYTES;
  }

  private async make(source: Source, extra: Extra): Promise<Copy> {
    const { root } = this.options;
    const { projectId, bundleHash, folder } = source;
    const { work } = await root.foldersOf(projectId);
    const stored = (): Promise<RunnableFiles> => this.filesOf(source);
    const scripts = extra.scripts?.length ? await (await stored()).alsoRunning(extra.scripts) : [];
    const own: ProjectFiles = new Map([...scripts, ...(extra.files ?? [])]);

    const key = `${projectId} ${bundleHash}`;
    const isLarge = this.layers.has(key) || (await stored()).tree.bytes > SMALL_BYTES;
    if (isLarge && !extra.isPlain && (await this.overlays.areAvailable())) {
      const changes = await treeOf(projectId, own, [folder]);
      return this.overlays.mount(await this.layers.hold(key, async () => (await stored()).tree), changes);
    }
    const shared = (await stored()).tree;
    const tree =
      own.size === 0 && shared.folders.has(folder)
        ? shared
        : await treeOf(projectId, new Map([...shared.files, ...own]), [folder]);
    const restored = isLarge ? await this.restoreSpare(tree) : undefined;
    return restored ?? (await FolderCopy.write(root, tree, work)).remember(tree);
  }

  private async filesOf(source: Source): Promise<RunnableFiles> {
    return RunnableFiles.of(source.projectId, await this.options.versions.files(source));
  }

  private async restoreSpare(tree: Tree): Promise<Copy | undefined> {
    const copy = this.take(
      (spare) => spare.projectId === tree.projectId && this.canRestore(spare.copy),
    )?.copy;
    if (!copy || !this.canRestore(copy)) return undefined;
    try {
      await copy.restore(tree);
      return copy;
    } catch {
      // A task has left something that cannot be removed in place.
      copy.discard();
      return undefined;
    }
  }

  private keep(spare: Spare): void {
    const { spares } = this;
    spares.push(spare);
    const bytes = (): number => spares.reduce((sum, { copy }) => sum + copy.bytes, 0);
    while (
      spares.length > this.options.spares ||
      (spare.copy.bytes > SMALL_BYTES && bytes() > MOST_SPARE_BYTES)
    )
      spares.shift()!.copy.discard();
    this.sweepSoon();
  }

  private sweepSoon(): void {
    if (this.sweeping || this.spares.length === 0) return;
    const sweep = async (): Promise<void> => {
      for (const spare of this.spares.slice()) await this.review(spare);
      this.sweeping = undefined;
      this.sweepSoon();
    };
    this.sweeping = setTimeout(() => void sweep(), SWEEP_EVERY_MS).unref();
  }

  /** What an attempt wrote is removed even if no other comes to take its copy. */
  private async review(spare: Spare): Promise<void> {
    const { copy } = spare;
    if (performance.now() < spare.since + copy.keepMs) {
      if (spare.isChecked) return;
      spare.isChecked = true;
      if (await copy.isUntouched()) return;
      if (this.canRestore(copy)) {
        if (!this.take((each) => each === spare)) return;
        return copy.removeAdded().then(
          () => this.keep(spare),
          () => copy.discard(),
        );
      }
    }
    this.take((each) => each === spare)?.copy.discard();
  }
}
