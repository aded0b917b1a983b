import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { KILL_GRACE } from '@daywheel/core/limits';
import { type Command, framed, JOB_LOOP, jobLine, quote, SCRIPT_NAME } from './job-line';
import { type OnOutput, OutputPipe } from './output-pipe';
import { endSession, signalGroup } from './session';
import { inheritedEnvironment, type TaskUser } from './task-user';

export interface Job extends Command {
  onOutput: OnOutput;
  /** While true its output is left in the pipe, which in the end makes the job wait. */
  mustWait?: () => boolean;
  signal: AbortSignal;
}

/** Time for a `tee` behind the script to write its last lines. */
const LINGER_MS = 200;
const LEFTOVER_GRACE_MS = 1000;
const LEFTOVER_NOTE = Buffer.from('\n[daywheel] The script left processes running; they were stopped.\n');

/**
 * A resident bash that leads a session and runs one job at a time in it: starting a process from Node
 * costs more than most jobs do. Jobs arrive on its standard input, so their secrets are on no command line.
 */
export class Slot {
  readonly session: number;
  /** Whether the last job is known to have left nothing behind. */
  clean = true;
  private pipe: OutputPipe | undefined;
  private onStatus: (status: number) => void = () => {};
  private ending: Promise<void> | undefined;

  private constructor(
    private readonly shell: ChildProcessByStdio<Writable, Readable, null>,
    private readonly pipePath: string,
  ) {
    this.session = shell.pid!;
    shell.stdin.on('error', () => {});
    shell.stdout.on('data', (line: Buffer) => this.onStatus(Number(line.toString())));
    shell.on('close', (code, signal) => {
      this.clean = false;
      this.onStatus(signal ? 128 + constants.signals[signal] : code || 1);
    });
  }

  static async start(pipePath: string, user: TaskUser | undefined): Promise<Slot> {
    const uid = String(user?.uid ?? process.getuid?.());
    const shell = spawn('bash', ['--norc', '-c', JOB_LOOP, SCRIPT_NAME], {
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
      // Inherited, these two are not read-only, and a task's `env` can set them.
      env: { ...inheritedEnvironment(user), UID: uid, EUID: uid },
      cwd: '/',
      uid: user?.uid,
      gid: user?.gid,
    });
    await once(shell, 'spawn');
    const slot = new Slot(shell, pipePath);
    try {
      const status = await slot.execute(`mkfifo -m 600 ${quote(pipePath)}`);
      if (status !== 0)
        throw new Error(`Could not make ${pipePath}. Is the disk full, or the folder closed?`);
      slot.pipe = new OutputPipe(pipePath);
      return slot;
    } catch (error) {
      shell.stdin.end();
      throw error;
    }
  }

  isUsable(): boolean {
    return this.clean && existsSync(this.pipePath);
  }

  /** Gives the exit status. If the job is aborted, or leaves processes behind, only once they are all gone. */
  async run(job: Job): Promise<number> {
    const pipe = this.pipe!;
    const line = jobLine(job, this.pipePath);
    const abort = (): void => void this.end(KILL_GRACE);
    job.signal.throwIfAborted();
    job.signal.addEventListener('abort', abort);
    pipe.follow(job.onOutput, () => job.mustWait?.() ?? false);
    try {
      const status = await this.execute(line);
      const hasLeftovers = this.clean && (await isStillHeld(pipe));
      if (this.clean && !hasLeftovers) {
        // For a leftover that has let go of the pipe.
        signalGroup(this.session, 'SIGTERM');
        return status;
      }
      await this.end(LEFTOVER_GRACE_MS);
      pipe.read();
      if (hasLeftovers) job.onOutput(LEFTOVER_NOTE);
      return status;
    } finally {
      pipe.unfollow();
      job.signal.removeEventListener('abort', abort);
    }
  }

  async close(): Promise<void> {
    await this.end(LEFTOVER_GRACE_MS);
    this.pipe?.close();
  }

  private end(grace: number): Promise<void> {
    this.clean = false;
    this.shell.stdin.end();
    return (this.ending ??= endSession(this.session, grace));
  }

  private execute(line: string): Promise<number> {
    return new Promise((resolve) => {
      this.onStatus = resolve;
      this.shell.stdin.write(framed(line));
    });
  }
}

async function isStillHeld(pipe: OutputPipe): Promise<boolean> {
  const deadline = performance.now() + LINGER_MS;
  while (pipe.read().held) {
    if (performance.now() > deadline) return true;
    await delay(5);
  }
  return false;
}
