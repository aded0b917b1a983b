import { parseInput } from '@daywheel/core/api/parse-input';
import { type FolderFile, folderSchema } from '@daywheel/core/api/projects';
import { MAX_FILE_BYTES, MAX_PUSH_BYTES, MAX_PUSH_FILES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { ProjectFiles } from '@daywheel/core/definition/project-files';
import { parseBody } from '../../runtime/changes/large-body';

/** Workers and pulls write these paths to disk, so each must name one file inside the folder. */
export function decodeFolder(sent: FolderFile[]): ProjectFiles {
  refuseIfTooLarge(sent);
  const files: ProjectFiles = new Map();
  for (const { path, content: base64, executable } of sent) {
    if (!isPlainPath(path))
      throw new Refusal('invalid', msg('push_path_outside', { path: JSON.stringify(path) }));
    if (files.has(path)) throw new Refusal('invalid', msg('push_path_twice', { path }));
    const content = Buffer.from(base64, 'base64');
    if (content.toString('base64') !== base64) throw new Refusal('invalid', msg('push_not_base64', { path }));
    files.set(path, { content, executable });
  }
  const both = [...files.keys()].flatMap(foldersAbove).find((folder) => files.has(folder));
  if (both) throw new Refusal('invalid', msg('push_file_and_folder', { path: both }));
  return files;
}

/** The folder in the body of a large push. */
export function folderInBody(body: Uint8Array): ProjectFiles {
  return decodeFolder(parseInput(folderSchema, parseBody(body)).files);
}

function refuseIfTooLarge(sent: FolderFile[]): void {
  if (sent.length > MAX_PUSH_FILES)
    throw new Refusal('too_large', msg('push_too_many_files', { most: MAX_PUSH_FILES }));
  let total = 0;
  for (const { path, content } of sent) {
    const bytes = Buffer.byteLength(content, 'base64');
    total += bytes;
    if (bytes > MAX_FILE_BYTES)
      throw new Refusal('too_large', msg('push_file_too_large', { path, most: MAX_FILE_BYTES }));
    if (total > MAX_PUSH_BYTES)
      throw new Refusal('too_large', msg('push_too_large', { most: MAX_PUSH_BYTES }));
  }
}

export function encodeFolder(files: ProjectFiles): FolderFile[] {
  return [...files].map(([path, { content, executable }]) => ({
    path,
    content: Buffer.from(content).toString('base64'),
    executable,
  }));
}

function isPlainPath(path: string): boolean {
  const isName = (part: string): boolean => !/^\.{0,2}$/.test(part) && Buffer.byteLength(part) <= 255;
  return (
    path.length <= 1024 && !/\p{Cs}/u.test(path) && !path.includes('\0') && path.split('/').every(isName)
  );
}

function foldersAbove(path: string): string[] {
  return [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));
}
