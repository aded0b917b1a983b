import { lstatSync } from 'node:fs';
import { lchown, mkdir, rm, utimes, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ProjectFiles } from '@daywheel/engine/publishing/bundles';
import type { TaskUser } from '../process/task-user';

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
    path: string,
    files: ProjectFiles,
    folder: string,
    user?: TaskUser,
  ): Promise<FolderCopy> {
    const folders = foldersOf([folder, ...[...files.keys()].map(dirname)]).map((name) => join(path, name));
    const entries = [...folders, ...[...files.keys()].map((name) => join(path, name))];
    try {
      for (const each of folders) await mkdir(each, { mode: each === path ? 0o700 : 0o755 });
      for (const [name, { content, executable }] of files) {
        await writeFile(join(path, name), content, { mode: executable ? 0o755 : 0o644 });
      }
      const date = new Date(Date.now() - BACKDATED_MS);
      // The top folder last: until then the task user cannot swap anything in it for a link.
      for (const entry of entries.toReversed()) {
        await utimes(entry, date, date);
        if (user) await lchown(entry, user.uid, user.gid);
      }
      return new FolderCopy(path, entries);
    } catch (error) {
      await rm(path, { recursive: true, force: true });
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

  remove(): Promise<void> {
    return rm(this.path, { recursive: true, force: true });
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
