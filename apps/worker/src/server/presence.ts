import { execFile } from 'node:child_process';
import { hash, randomBytes } from 'node:crypto';
import { closeSync, constants, openSync } from 'node:fs';
import { lstat, readdir, rename, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { DAY } from '@daywheel/core/time/duration';
import type { ServerLink } from './link';

const ENDING = '.presence';

/** A pipe has no readers on another machine that mounts the same folder, so each machine keeps to its own. */
const prefixOf = (installation: string): string =>
  `${hash('sha256', `${installation} ${hostname()}`).slice(0, 16)}.`;

/**
 * A worker's key, left on disk for the next worker on this machine. It is the name of a pipe that the worker and its
 * watchdog hold open. A pipe that nobody holds, after a power cut say, shows that no process of that worker is left,
 * so its attempts need not wait for its lease to run out.
 */
export class Presence {
  private constructor(
    readonly key: string,
    readonly path: string,
    readonly descriptor: number,
  ) {}

  static async create(folder: string, installation: string): Promise<Presence> {
    const key = randomBytes(24).toString('hex');
    const path = join(folder, prefixOf(installation) + key + ENDING);
    // It gets its name only once it is held.
    await promisify(execFile)('mkfifo', ['-m', '600', `${path}.new`]);
    const descriptor = openSync(`${path}.new`, constants.O_RDONLY | constants.O_NONBLOCK);
    await rename(`${path}.new`, path);
    return new Presence(key, path, descriptor);
  }

  close(): void {
    closeSync(this.descriptor);
  }
}

/** Tells the servers that no process of this worker is left. */
export async function signOff(
  server: ServerLink,
  { key, path }: Pick<Presence, 'key' | 'path'>,
  signal?: AbortSignal,
): Promise<void> {
  await server.call('signOff', { key }, signal);
  await rm(path, { force: true });
}

/** Signs off the workers that left their keys in this folder and are gone. */
export async function signOffPredecessors(
  server: ServerLink,
  folder: string,
  installation: string,
): Promise<void> {
  const prefix = prefixOf(installation);
  const names = (await readdir(folder)).filter((name) => name.endsWith(ENDING));
  const settle = async (name: string): Promise<void> => {
    const path = join(folder, name);
    if (!isAbandoned(path)) return;
    if (name.startsWith(prefix))
      await signOff(server, { key: name.slice(prefix.length, -ENDING.length), path });
    else if (Date.now() - (await lstat(path)).mtimeMs > DAY) await rm(path);
  };
  // One that fails is another pool's, or another worker has just seen to it.
  await Promise.allSettled(names.map(settle));
}

function isAbandoned(path: string): boolean {
  try {
    closeSync(openSync(path, constants.O_WRONLY | constants.O_NONBLOCK));
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENXIO';
  }
}
