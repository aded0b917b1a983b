import { posix } from 'node:path';

import { Refusal } from '@daywheel/core/refusal';

/** A project's files, by their path from its root. */
export type ReadText = (path: string) => string | undefined;

export function textReader(files: ReadonlyMap<string, Uint8Array | { content: Uint8Array }>): ReadText {
  return (path) => {
    const file = files.get(path);
    return file && new TextDecoder().decode('content' in file ? file.content : file);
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
