import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { KILL_GRACE } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import { type OnOutput, OutputPipe } from './output-pipe';
import { endSession, signalGroup } from './session';
import { inheritedEnvironment, type TaskUser } from './task-user';

export interface Job {
  /** The program and its arguments, which other users of the machine can see. */
  command: string[];
  env: Record<string, string>;
  cwd: string;
  onOutput: OnOutput;
  /** While true its output is left in the pipe, which in the end makes the job wait. */
  mustWait?: () => boolean;
  signal: AbortSignal;
}

/** Time for a `tee` behind the script to write its last lines. */
const LINGER_MS = 200;
const LEFTOVER_GRACE_MS = 1000;
const LEFTOVER_NOTE = Buffer.from('\n[daywheel] The script left processes running; they were stopped.\n');

const quote = (word: string): string => `'${word.replaceAll("'", `'\\''`)}'`;

/**
 * A small resident shell that leads a session and runs one job at a time in it: starting a process from Node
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
    const shell = spawn('/bin/sh', ['-s', 'daywheel-slot'], {
      detached: true,
      stdio: ['pipe', 'pipe', 'ignore'],
      env: inheritedEnvironment(user),
      cwd: '/',
      uid: user?.uid,
      gid: user?.gid,
    });
    await once(shell, 'spawn');
    const slot = new Slot(shell, pipePath);
    try {
      // Signals are caught, not ignored, so that jobs start with the default dispositions.
      const status = await slot.execute(`trap : HUP INT TERM; mkfifo -m 600 ${quote(pipePath)}`);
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
    const line = this.lineFor(job);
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
      this.shell.stdin.write(`${line}; echo $?\n`);
    });
  }

  /** Descriptor 9 keeps the pipe held by a child that sends its output elsewhere, which gives it away. */
  private lineFor({ command, env, cwd }: Job): string {
    const words = [...Object.entries(env).map(assignment), ...command.map(quote)].join(' ');
    if (words.includes('\0')) throw new Refusal('invalid', 'The code or a variable holds a NUL character.');
    return `{ cd ${quote(cwd)} && unset OLDPWD && ${words}; } </dev/null >${quote(this.pipePath)} 2>&1 9>&1`;
  }
}

function assignment([name, value]: [string, string]): string {
  if (/^[A-Za-z_]\w*$/.test(name)) return `${name}=${quote(value)}`;
  throw new Refusal('invalid', `"${name}" cannot be the name of an environment variable.`);
}

async function isStillHeld(pipe: OutputPipe): Promise<boolean> {
  const deadline = performance.now() + LINGER_MS;
  while (pipe.read().held) {
    if (performance.now() > deadline) return true;
    await delay(5);
  }
  return false;
}
