import { lstatSync } from 'node:fs';
import { lchown, mkdir, rename, utimes, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import type { WorkRoot } from './work-root';

/** Files are dated this far back, so that a write shows even within one tick of the file system's clock. */
const BACKDATED_MS = 5000;

/** A project's files on disk, for one attempt at a time. */
export class FolderCopy {
  private readonly original: string;

  private constructor(
    readonly path: string,
    private readonly entries: string[],
  ) {
    this.original = this.fingerprint();
  }

  /** `folder` is where the task runs, and is made even if it holds no file. */
  static async write(
    root: WorkRoot,
    projectId: number,
    files: ProjectFiles,
    folder: string,
  ): Promise<FolderCopy> {
    const { work } = await root.foldersOf(projectId);
    // It is written out of sight, since a running task could swap any part of it for a link.
    const draft = root.privatePath();
    const folders = foldersOf([folder, ...[...files.keys()].map(dirname)]);
    const entries = [...folders, ...files.keys()];
    try {
      for (const name of folders) await mkdir(join(draft, name), { mode: name === '.' ? 0o700 : 0o755 });
      for (const [name, { content, executable }] of files) {
        await writeFile(join(draft, name), content, { mode: executable ? 0o755 : 0o644 });
      }
      const date = new Date(Date.now() - BACKDATED_MS);
      // The top folder last, so that the task user gets in only when all is written.
      for (const name of entries.toReversed()) {
        await utimes(join(draft, name), date, date);
        if (root.user) await lchown(join(draft, name), root.user.uid, root.user.gid);
      }
      const path = join(work, basename(draft));
      await rename(draft, path);
      return new FolderCopy(
        path,
        entries.map((name) => join(path, name)),
      );
    } catch (error) {
      root.discard(draft);
      throw error;
    }
  }

  /** Looking at every file costs a small part of what writing it again does. */
  isUntouched(): boolean {
    try {
      return this.fingerprint() === this.original;
    } catch {
      return false;
    }
  }

  private fingerprint(): string {
    return this.entries
      .map((entry) => lstatSync(entry))
      .map(({ ino, mode, size, mtimeMs, ctimeMs }) => `${ino} ${mode} ${size} ${mtimeMs} ${ctimeMs}`)
      .join();
  }
}

/** These folders and all above them, each after its parent. */
function foldersOf(names: string[]): string[] {
  const folders = new Set(['.']);
  const add = (name: string): void => {
    if (folders.has(name)) return;
    add(dirname(name));
    folders.add(name);
  };
  names.forEach(add);
  return [...folders];
}
