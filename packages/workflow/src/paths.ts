import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';

import { Refusal } from '@daywheel/core/refusal';

/** A project's files, by their path from its root. Refuses one that is not UTF-8. */
export type ReadText = (path: string) => string | undefined;

export const notUtf8 = (path: string): string => `${path} is not UTF-8 text. Save it as UTF-8.`;

export function textReader(files: ReadonlyMap<string, Uint8Array | { content: Uint8Array }>): ReadText {
  return (path) => {
    const file = files.get(path);
    if (!file) return undefined;
    const content = 'content' in file ? file.content : file;
    if (!isUtf8(content)) throw new Refusal('invalid', notUtf8(path));
    return new TextDecoder().decode(content);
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
