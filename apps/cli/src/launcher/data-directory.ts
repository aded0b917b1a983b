import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join, resolve } from 'node:path';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { ACCOUNT_FOLDER, ensureOwnFolder } from '@daywheel/worker/files/work-root';
import { isRoot } from './programs';
import { isListening } from './sockets';

/** A socket's path holds 103 bytes on macOS, and ours lie up to 35 bytes below the data directory. */
const LONGEST_SOCKET_ROOT = 68;

/**
 * On Linux, root passes PostgreSQL an open descriptor of its folder. Elsewhere PostgreSQL's user must be able to
 * traverse the path.
 */
const FOLDER_MODE = isRoot && process.platform !== 'linux' ? 0o711 : 0o700;

/** Where the tasks of a demo that 0.1.0 published keep their results. */
export const DEMO_FOLDER = 'demo';

export interface DataDirectory {
  path: string;
  /** The same directory, by a path that is short enough for sockets. */
  socketRoot: string;
  close(): void;
}

/** Where the workers of this machine join. They need no token there, and no task can stand in for the server. */
export function workersSocket({ socketRoot }: DataDirectory): string {
  return join(socketRoot, 'workers/socket');
}

export function makePrivateFolder(path: string): void {
  mkdirSync(path, { recursive: true, mode: FOLDER_MODE });
}

/** Reaches a data directory without taking it over. */
export function openDataDirectory(given: string): DataDirectory {
  const path = resolve(given);
  if (Buffer.byteLength(path) <= LONGEST_SOCKET_ROOT) return { path, socketRoot: path, close() {} };
  // TMPDIR is not used, because it may itself be too long for a socket's path.
  // A task that could replace the link could stand in for the server.
  ensureOwnFolder(ACCOUNT_FOLDER);
  const holder = mkdtempSync(join(ACCOUNT_FOLDER, 'link-'));
  const socketRoot = join(holder, 'data');
  symlinkSync(path, socketRoot);
  return { path, socketRoot, close: () => rmSync(holder, { recursive: true, force: true }) };
}

/** The pid of a process that holds the lock. Sockets of dead holders are cleared away. */
async function findHolder({ socketRoot }: DataDirectory, except?: string): Promise<string | undefined> {
  const folder = join(socketRoot, 'lock');
  for (const name of readdirSync(folder).filter((name) => name !== except)) {
    if (await isListening(join(folder, name))) return name.split('-')[0];
    rmSync(join(folder, name), { force: true });
  }
  return undefined;
}

export async function isLocked(directory: DataDirectory): Promise<boolean> {
  return existsSync(join(directory.path, 'lock')) && (await findHolder(directory)) !== undefined;
}

/**
 * Takes a data directory for this process alone, creating it if need be. The lock is a listening socket,
 * which ends with its process however that dies. Each contender listens before it looks for others,
 * so two can never both win.
 */
export async function lockDataDirectory(given: string): Promise<DataDirectory> {
  const directory = openDataDirectory(given);
  const name = `${process.pid}-${randomBytes(4).toString('hex')}`;
  const lock = createServer((connection) => connection.destroy()).unref();
  const close = (): void => {
    lock.close();
    directory.close();
  };
  try {
    makePrivateFolder(join(directory.path, 'lock'));
    await once(lock.listen(join(directory.socketRoot, 'lock', name)), 'listening');
  } catch (error) {
    close();
    throw new Refusal(
      'invalid',
      msg('data_dir_unusable', { path: directory.path, cause: (error as Error).message }),
    );
  }
  const holder = await findHolder(directory, name);
  if (holder === undefined) return { ...directory, close };
  close();
  throw new Refusal('conflict', msg('data_dir_in_use', { path: directory.path, pid: holder }));
}
