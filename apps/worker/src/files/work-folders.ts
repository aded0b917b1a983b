import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { TaskVersion, Versions } from '../versions';
import { FolderCopy } from './folder-copy';
import { withRunnableScripts } from './scripts';
import type { WorkRoot } from './work-root';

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
}

/** Identifies the set of files to copy. */
export type Source = Pick<TaskVersion, 'projectId' | 'bundleHash' | 'folder'>;

interface Options {
  root: WorkRoot;
  versions: Versions;
  /** How many unused copies may be kept. */
  spares: number;
}

/** Lends each attempt a private copy of its version's files. A copy that was left untouched is lent again. */
export class WorkFolders {
  private readonly spare: { key: string; copy: FolderCopy }[] = [];

  constructor(private readonly options: Options) {}

  async lend(source: Source, extra: Extra = {}): Promise<LentFolder> {
    const key = [source.projectId, source.bundleHash, source.folder, ...(extra.scripts ?? [])].join('\0');
    const copy = (extra.files ? undefined : this.takeSpare(key)) ?? (await this.write(source, extra));
    const giveBack = (): void => {
      if (extra.files || !copy.isUntouched()) return this.discard(copy);
      this.spare.push({ key, copy });
      if (this.spare.length > this.options.spares) this.discard(this.spare.shift()!.copy);
    };
    return { path: copy.path, giveBack };
  }

  private takeSpare(key: string): FolderCopy | undefined {
    const index = this.spare.findLastIndex((spare) => spare.key === key);
    if (index < 0) return undefined;
    const { copy } = this.spare.splice(index, 1)[0]!;
    // A cleaner of temporary files may have changed the copy while it was unused.
    if (copy.isUntouched()) return copy;
    this.discard(copy);
    return undefined;
  }

  private async write({ projectId, bundleHash, folder }: Source, extra: Extra): Promise<FolderCopy> {
    const { root, versions } = this.options;
    const stored = withRunnableScripts(await versions.files(bundleHash), extra.scripts ?? []);
    const files = new Map([...stored, ...(extra.files ?? [])]);
    return FolderCopy.write(root, projectId, files, folder);
  }

  private discard(copy: FolderCopy): void {
    this.options.root.discard(copy.path);
  }
}
