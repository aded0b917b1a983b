import { createHash } from 'node:crypto';
import { lchownSync, mkdirSync, utimesSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import type { ProjectFile, ProjectFiles } from '@daywheel/core/definition/project-files';
import type { TaskUser } from '../task-user';
import { inTurns } from './turns';

/** Files are dated this far back, so that a write shows even within one tick of the file system's clock. */
const BACKDATED_S = 5;
const LARGEST_WRITE_IN_TURN = 2 ** 20;
const BLOCK_BYTES = 4096;

/** What to lay out on disk for a project. */
export interface Tree {
  projectId: number;
  files: ProjectFiles;
  /** Each comes after its parent. */
  folders: Set<string>;
  /** About what it takes on disk. */
  bytes: number;
}

/** `folders` are made even if they hold no file. */
export async function treeOf(projectId: number, files: ProjectFiles, folders: string[] = []): Promise<Tree> {
  const tree = { projectId, files, folders: new Set(['.']), bytes: BLOCK_BYTES };
  const add = (name: string): void => {
    if (tree.folders.has(name)) return;
    add(dirname(name));
    tree.folders.add(name);
    tree.bytes += BLOCK_BYTES;
  };
  folders.forEach(add);
  await inTurns(projectId, files, ([name, { content }]) => {
    add(dirname(name));
    tree.bytes += content.length + BLOCK_BYTES;
  });
  return tree;
}

const signatures = new WeakMap<ProjectFile, string>();

/** Equal for two files only if they have the same content and mode. */
export function signatureOf(file: ProjectFile): string {
  const signature =
    signatures.get(file) ??
    createHash('sha256').update(String(file.executable)).update(file.content).digest('base64');
  signatures.set(file, signature);
  return signature;
}

export const modeOfFolder = (name: string): number => (name === '.' ? 0o700 : 0o755);

/** Dates the file or folder, and gives it to the task user. */
export function handOver(path: string, user: TaskUser | undefined): void {
  const time = Date.now() / 1000 - BACKDATED_S;
  utimesSync(path, time, time);
  if (user) lchownSync(path, user.uid, user.gid);
}

export function writeOne(path: string, file: ProjectFile, user: TaskUser | undefined): void | Promise<void> {
  const options = { mode: file.executable ? 0o755 : 0o644 };
  if (file.content.length > LARGEST_WRITE_IN_TURN)
    return writeFile(path, file.content, options).then(() => handOver(path, user));
  writeFileSync(path, file.content, options);
  return handOver(path, user);
}

/** `path` must be out of every task's sight, since a running task could swap any part of it for a link. */
export async function writeTree(path: string, tree: Tree, user: TaskUser | undefined): Promise<void> {
  const { projectId, files, folders } = tree;
  await inTurns(projectId, folders, (name) =>
    mkdirSync(name === '.' ? path : `${path}/${name}`, modeOfFolder(name)),
  );
  await inTurns(projectId, files, ([name, file]) => writeOne(`${path}/${name}`, file, user));
  // The top folder last, so that the task user gets in only when all is written.
  await inTurns(projectId, [...folders].reverse(), (name) => handOver(`${path}/${name}`, user));
}
