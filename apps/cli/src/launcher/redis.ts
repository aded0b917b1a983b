import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { DataDirectory } from './data-directory';
import { keepRunning, type Running } from './resident-process';
import { isListening } from './sockets';

export function redisSocket({ socketRoot }: Pick<DataDirectory, 'socketRoot'>): string {
  return join(socketRoot, 'redis/socket');
}

/** Runs the directory's own Redis. It saves nothing, since the queue is rebuilt from PostgreSQL. */
export async function startRedis(program: string, directory: DataDirectory): Promise<Running> {
  const folder = join(directory.path, 'redis');
  const socket = redisSocket(directory);
  const settings = {
    port: '0',
    unixsocket: 'socket',
    unixsocketperm: '700',
    pidfile: 'pid',
    save: '',
    // Its housekeeping, ten times a second by default, is much of what an idle Daywheel costs.
    hz: '1',
    loglevel: 'warning',
  };
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return keepRunning({
    name: 'Redis',
    command: [program, ...Object.entries(settings).flatMap(([name, value]) => [`--${name}`, value])],
    folder,
    logFile: join(folder, 'log'),
    pidFile: join(folder, 'pid'),
    socket,
    isReady: () => isListening(socket),
  });
}
