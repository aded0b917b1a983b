import { chmodSync, lstatSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { inTurns } from './turns';
import type { WorkRoot } from './work-root';
import { handOver, modeOfFolder, signatureOf, type Tree, writeOne, writeTree } from './write-tree';

/** A project's files as one attempt at a time sees them. */
export interface Copy {
  path: string;
  /** About what it takes on disk. */
  bytes: number;
  /** How long it is worth keeping while no attempt uses it. */
  keepMs: number;
  isUntouched(): Promise<boolean>;
  discard(): void;
}

const KEEP_MS = 3_600_000;
const remove = (path: string): Promise<void> => rm(path, { recursive: true, force: true });

/** Plain files on disk. */
export class FolderCopy implements Copy {
  readonly keepMs = KEEP_MS;
  /** By name: how each file and folder looked before any task ran. */
  private stamps = new Map<string, string>();
  private signatures = new Map<string, string>();
  private folders = new Set<string>();
  private projectId = 0;
  bytes = 0;

  private constructor(
    private readonly root: WorkRoot,
    readonly path: string,
  ) {}

  /** Writes the tree, and moves it into `parent` once it is whole. Call `remember` before a task gets it. */
  static async write(root: WorkRoot, tree: Tree, parent: string): Promise<FolderCopy> {
    const draft = root.privatePath();
    const path = join(parent, basename(draft));
    try {
      await writeTree(draft, tree, root.user);
      renameSync(draft, path);
    } catch (error) {
      root.discard(draft);
      throw error;
    }
    return new FolderCopy(root, path);
  }

  /** Records the present state as the untouched one. */
  async remember({ projectId, folders, files, bytes }: Tree): Promise<this> {
    this.projectId = projectId;
    this.folders = folders;
    this.bytes = bytes;
    await inTurns(projectId, [...folders, ...files.keys()], (name) =>
      this.stamps.set(name, this.stampOf(name)),
    );
    if (this.root.isUnconfined)
      await inTurns(projectId, files, ([name, file]) => this.signatures.set(name, signatureOf(file)));
    return this;
  }

  /** Looking at every file costs a small part of what writing it again does. */
  isUntouched(): Promise<boolean> {
    return inTurns(this.projectId, this.stamps, ([name, stamp]) => this.stampOf(name) === stamp);
  }

  /**
   * Makes the copy hold exactly this tree, and writes only what differs. That is safe only where a task has all
   * of the worker's rights, since one could swap a folder for a link meanwhile.
   */
  async restore({ projectId, folders, files, bytes }: Tree): Promise<void> {
    const stamps = new Map<string, string>();
    const signatures = new Map<string, string>();
    await this.restoreFolders(folders, (name) => files.has(name) || folders.has(name));
    await inTurns(projectId, files, ([name, file]) => {
      const path = `${this.path}/${name}`;
      const stamp = this.stampOf(name);
      signatures.set(name, signatureOf(file));
      if (stamp === this.stamps.get(name) && signatureOf(file) === this.signatures.get(name))
        return stamps.set(name, stamp);
      return remove(path)
        .then(() => writeOne(path, file, undefined))
        .then(() => stamps.set(name, this.stampOf(name)));
    });
    await inTurns(projectId, folders, (name) => {
      handOver(join(this.path, name), undefined);
      stamps.set(name, this.stampOf(name));
    });
    this.stamps = stamps;
    this.signatures = signatures;
    this.folders = folders;
    this.bytes = bytes;
  }

  /** Frees the space of the files that tasks added. It is safe where `restore` is. */
  removeAdded(): Promise<void> {
    return this.restoreFolders(this.folders, (name) => this.stamps.has(name));
  }

  discard(): void {
    this.root.discard(this.path);
  }

  private async restoreFolders(folders: Set<string>, belongs: (name: string) => boolean): Promise<void> {
    await inTurns(this.projectId, folders, async (name) => {
      const path = join(this.path, name);
      if (!lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) {
        await remove(path);
        mkdirSync(path);
      }
      chmodSync(path, modeOfFolder(name));
      for (const child of readdirSync(path))
        if (!belongs(name === '.' ? child : `${name}/${child}`)) await remove(join(path, child));
    });
  }

  private stampOf(name: string): string {
    try {
      const { ino, mode, size, mtimeMs, ctimeMs } = lstatSync(`${this.path}/${name}`);
      return `${ino} ${mode} ${size} ${mtimeMs} ${ctimeMs}`;
    } catch {
      return 'gone';
    }
  }
}
