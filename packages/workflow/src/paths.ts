import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';

import type { ReadTaskFile } from '@daywheel/core/definition/fault';
import { Refusal } from '@daywheel/core/refusal';

/** A project's files, by their path from its root. Refuses one that is not UTF-8. */
export type ReadText = (path: string) => string | undefined;

export const notUtf8 = (path: string): string => `${path} is not UTF-8 text. Save it as UTF-8.`;

type Files = ReadonlyMap<string, Uint8Array | { content: Uint8Array }>;

export function textReader(files: Files): ReadText {
  return (path) => {
    const file = files.get(path);
    if (!file) return undefined;
    const content = 'content' in file ? file.content : file;
    if (!isUtf8(content)) throw new Refusal('invalid', notUtf8(path));
    return new TextDecoder().decode(content);
  };
}

/** Reads the files that a task names, from the folder of `source`, the file that defines it. */
export function taskFileReader(files: Files, source?: string | null): ReadTaskFile {
  return (name) => {
    const path = pathInProject(posix.dirname(source ?? '.'), name);
    const text = textReader(files)(path);
    if (text === undefined) throw new Refusal('not_found', `The task's files do not include ${path}.`);
    return { path, text };
  };
}

export function pathInProject(folder: string, name: string): string {
  const path = posix.join(folder, name);
  if (posix.isAbsolute(name) || path === '..' || path.startsWith('../')) {
    throw new Refusal('invalid', `"${name}" is outside the project.`);
  }
  return path;
}

export function calledPath(folder: string, name: string): string {
  return pathInProject(folder, name.endsWith('.dig') ? name : `${name}.dig`);
}
