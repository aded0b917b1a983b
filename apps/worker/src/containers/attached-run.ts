import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { KILL_GRACE } from '@daywheel/core/limits';
import type { Job } from '../process/resident-shell';
import { signalGroup } from '../process/session';
import type { Watchdog } from '../process/watchdog';
import type { ContainerEngine } from './engine';
import { readReport, TERMINATE } from './entry-script';

interface Run extends Pick<Job, 'onOutput' | 'mustWait' | 'signal'> {
  engine: ContainerEngine;
  watchdog: Watchdog;
  args: string[];
  script: string;
  /** Podman's monitor leaves a file here when a container runs out of memory. */
  cwd: string;
}

const LONGEST_REPORT = 16_000;
const RESUME_AFTER_MS = 5;

/** Runs the engine's `run` command to its end. The status is null if that command was killed. */
export async function attachedRun(run: Run): Promise<{ status: number | null; stderr: string }> {
  const { engine, watchdog, signal } = run;
  signal.throwIfAborted();
  const client = spawn(engine.program, run.args, { env: engine.env, cwd: run.cwd, detached: true });
  const closed = once(client, 'close') as Promise<[number | null]>;
  const session = client.pid;
  if (session) watchdog.watch(session);
  // The command may end before it has read its input. Its status says why.
  client.stdin.on('error', () => {}).write(run.script);

  let stderr = '';
  let isTerminated = false;
  // Sent before the script has started, the request could be read as a part of it.
  const terminateIfDue = (): void => {
    if (isTerminated || !signal.aborted || !readReport(stderr).hasStarted) return;
    isTerminated = true;
    client.stdin.write(TERMINATE);
  };
  client.stderr.setEncoding('utf8').on('data', (text: string) => {
    if (stderr.length < LONGEST_REPORT) stderr += text;
    terminateIfDue();
  });
  const resumeWhenFree = (): void => {
    if (run.mustWait?.() && !signal.aborted) setTimeout(resumeWhenFree, RESUME_AFTER_MS);
    else client.stdout.resume();
  };
  client.stdout.on('data', (bytes: Buffer) => {
    run.onOutput(bytes);
    client.stdout.pause();
    resumeWhenFree();
  });

  let killing: NodeJS.Timeout | undefined;
  const abort = (): void => {
    terminateIfDue();
    killing = setTimeout(() => session && signalGroup(session, 'SIGKILL'), KILL_GRACE);
  };
  signal.addEventListener('abort', abort);
  try {
    const [status] = await closed;
    return { status, stderr };
  } finally {
    signal.removeEventListener('abort', abort);
    clearTimeout(killing);
    if (session) watchdog.forget(session);
  }
}
