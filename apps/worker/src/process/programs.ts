import { closeSync, constants, openSync, readSync } from 'node:fs';
import { isAbsolute, join } from 'node:path';
import { LRUCache } from 'lru-cache';

/** Whether the kernel can run the file. Undefined if there is none. */
function isLoadable(path: string): boolean | undefined {
  const start = Buffer.alloc(4);
  let file: number | undefined;
  try {
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    readSync(file, start);
    return start.toString('latin1') === '\x7FELF' || start.toString('latin1').startsWith('#!');
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? undefined : false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

const known = new LRUCache<string, boolean>({
  max: 500,
  ttl: 1000,
  memoMethod: (name) => {
    const paths = name.includes('/')
      ? [name]
      : (process.env.PATH ?? '').split(':').map((folder) => join(folder, name));
    if (!paths.every((path) => isAbsolute(path))) return false;
    const found = paths.map(isLoadable);
    return found.includes(true) && !found.includes(false);
  },
});

/**
 * Whether the name is sure to mean a program that every shell starts alike. A script with no `#!` line is not one,
 * since the shell that finds it runs it.
 */
export function isProgram(name: string, env: Record<string, string>): boolean {
  return (isAbsolute(name) || !Object.hasOwn(env, 'PATH')) && known.memo(name);
}
