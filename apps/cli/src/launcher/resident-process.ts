import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, existsSync, openSync, readFileSync, renameSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { t } from '../language';
import { isListening } from './sockets';

const POLL_INTERVAL = 10;
const RESTART_DELAY = 1000;

/** Sends the program SIGINT when our end of its standard input closes, which happens even if we are killed. */
const TIE_TO_PARENT = 'exec 9<&0; (read -r _ <&9; kill -INT $$) & exec "$@" 9<&- </dev/null';

/** A server that shuts down promptly and cleanly on SIGINT. */
export interface Resident {
  name: string;
  command: string[];
  /** Its working directory, also handed over as descriptor 3. */
  folder: string;
  user?: { uid: number; gid: number };
  logFile: string;
  pidFile: string;
  socket: string;
  /** Called before each start, when no earlier run is listening any more. */
  prepare?(): void;
  isReady(): boolean | Promise<boolean>;
  /** Matches the log line of a temporary failure to start, after which the start is tried again. */
  passingFault?: RegExp;
}

export interface Running {
  stop(): Promise<void>;
}

export function readIfPresent(file: string): string {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw error;
  }
}

/** A server may have outlived a launcher that was killed. Its stored pid is trusted only while its socket answers. */
async function endEarlierRun({ socket, pidFile }: Resident): Promise<void> {
  if (!(await isListening(socket))) return;
  const pid = parseInt(readIfPresent(pidFile));
  try {
    if (pid > 0) process.kill(pid, 'SIGINT');
  } catch {
    // It has just ended by itself.
  }
  while (await isListening(socket)) await delay(POLL_INTERVAL);
}

function launch({ command, folder, user, logFile }: Resident): ChildProcess {
  if (existsSync(logFile)) renameSync(logFile, `${logFile}.old`);
  const log = openSync(logFile, 'a', 0o600);
  const folderDescriptor = openSync(folder, 'r');
  const child = spawn('/bin/sh', ['-c', TIE_TO_PARENT, 'daywheel', ...command], {
    ...user,
    cwd: folder,
    env: { LC_ALL: 'C' },
    // Ctrl-C must not reach it while tasks are still finishing.
    detached: true,
    stdio: ['pipe', log, log, folderDescriptor],
  });
  closeSync(log);
  closeSync(folderDescriptor);
  return child;
}

function isAlive(child: ChildProcess): boolean {
  return child.exitCode === null && child.signalCode === null;
}

async function bringUp(resident: Resident): Promise<ChildProcess> {
  await endEarlierRun(resident);
  resident.prepare?.();
  const child = launch(resident);
  await once(child, 'spawn');
  while (isAlive(child)) {
    if (await resident.isReady()) return child;
    await delay(POLL_INTERVAL);
  }
  const log = readIfPresent(resident.logFile).trim();
  if (resident.passingFault?.test(log)) return delay(RESTART_DELAY, resident).then(bringUp);
  const cause = /(?:FATAL|PANIC): +(.*)/.exec(log)?.[1] ?? log.split('\n').at(-1)!;
  throw new Refusal(
    'conflict',
    msg('store_did_not_start', { name: resident.name, cause, log: resident.logFile }),
  );
}

/** Starts the server, waits until it is ready, and starts it again whenever it dies. */
export async function keepRunning(resident: Resident): Promise<Running> {
  let child = await bringUp(resident);
  let stopping = false;

  async function supervise(): Promise<void> {
    for (;;) {
      if (stopping) child.kill('SIGINT');
      if (isAlive(child)) await once(child, 'exit');
      if (stopping) return;
      console.error(t('store_restarted', { name: resident.name }));
      try {
        child = await bringUp(resident);
      } catch (error) {
        console.error((error as Error).message);
      }
      await delay(RESTART_DELAY);
    }
  }

  const supervised = supervise();
  return {
    async stop() {
      stopping = true;
      child.kill('SIGINT');
      await supervised;
    },
  };
}
