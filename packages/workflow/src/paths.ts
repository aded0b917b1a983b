import { posix } from 'node:path';

import { Refusal } from '@daywheel/core/refusal';

/** A project's files, by their path from its root. */
export type ReadText = (path: string) => string | undefined;

export function textReader(files: ReadonlyMap<string, Uint8Array>): ReadText {
  return (path) => {
    const content = files.get(path);
    return content && new TextDecoder().decode(content);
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
