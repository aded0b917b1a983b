import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { KILL_GRACE } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { unguessableName } from '../files/work-root';
import { statOf } from '../isolation/account';
import { type Confined, spawnConfined } from '../isolation/spawn-confined';
import { type Command, framed, jobLine, jobLoop, type LoopOptions, quoteFor, SCRIPT_NAME } from './job-line';
import { type OnOutput, OutputPipe } from './output-pipe';
import { endSession, signalGroup } from './session';
import { TemporaryFolder } from './temporary-folder';

export interface Job extends Command {
  onOutput: OnOutput;
  /** While true its output is left in the pipe, which in the end makes the job wait. */
  mustWait?: () => boolean;
  signal: AbortSignal;
}

export interface ShellOptions extends Confined {
  /** The project's folders. The output pipe is created in the first. */
  folders: [string, ...string[]];
  /** The kernel's limit on the processes of all tasks together. */
  mostProcesses: number;
  dash?: string;
}

interface Answer {
  status: number;
  /** Other processes are in its namespace. */
  hasOtherProcesses: boolean;
}

/** Signals are caught, not ignored, so that jobs start with the default dispositions. */
const CATCH_SIGNALS = 'trap : HUP INT TERM';
/** Time for a `tee` behind the script to write its last lines. */
const LINGER_MS = 200;
const LEFTOVER_GRACE_MS = 1000;
const LEFTOVER_NOTE = Buffer.from('\n[daywheel] The script left processes running; they were stopped.\n');

function loopOf({ sandbox, mostProcesses, dash }: ShellOptions): LoopOptions {
  return { hasOwnProcesses: sandbox?.hasOwnProcesses ?? false, mostProcesses, dash };
}

function startShell(options: ShellOptions): ChildProcess {
  const { env, user } = options;
  const loop = jobLoop(loopOf(options));
  const uid = String(user?.uid ?? process.getuid?.());
  // When bash inherits UID and EUID they are not read-only, so a task's `env` can set them.
  return spawnConfined(['bash', '--norc', '-c', loop, SCRIPT_NAME], {
    ...options,
    env: { ...env, UID: uid, EUID: uid },
  });
}

/** In a process namespace the first process leads the session, and adopts every daemon. */
async function sessionOf(shell: ChildProcess): Promise<number> {
  const info = shell.stdio[3] ? await text(shell.stdio[3] as Readable) : '';
  return Number(/"child-pid": (\d+)/.exec(info)?.[1] ?? shell.pid);
}

/**
 * A resident shell in a session of its own, which runs one project's jobs, one at a time: starting a process from
 * Node costs more than most jobs do. Jobs arrive on its standard input, so their secrets are on no command line.
 */
export class ResidentShell {
  session = 0;
  /** Whether the last job is known to have left nothing behind. */
  clean = true;
  hasRun = false;
  readonly temporary: TemporaryFolder;
  private readonly pipePath: string;
  private readonly loop: LoopOptions;
  private lastEnv: Job['env'] = {};
  private pipe: OutputPipe | undefined;
  private onAnswer: (answer: Answer) => void = () => {};
  private ending: Promise<void> | undefined;

  private constructor(
    private readonly shell: ChildProcess,
    private readonly options: ShellOptions,
  ) {
    this.pipePath = join(options.folders[0], `pipe-${unguessableName()}`);
    this.loop = loopOf(options);
    this.temporary = new TemporaryFolder(options.env.TMPDIR ?? '/');
    shell.stdin!.on('error', () => {});
    shell.stdout!.setEncoding('latin1').on('data', (line: string) => {
      this.onAnswer({ status: parseInt(line), hasOtherProcesses: line.includes('+') });
    });
    // A leftover daemon would keep the sandbox, and with it the shell's output, open for ever.
    shell.on('exit', () => this.session && void this.end(LEFTOVER_GRACE_MS));
    shell.on('close', (code, signal) => {
      this.clean = false;
      this.onAnswer({
        status: signal ? 128 + constants.signals[signal] : code || 1,
        hasOtherProcesses: false,
      });
    });
  }

  static async start(options: ShellOptions): Promise<ResidentShell> {
    const shell = startShell(options);
    await once(shell, 'spawn');
    const resident = new ResidentShell(shell, options);
    let complaint = '';
    shell.stderr!.on('data', (bytes: Buffer) => (complaint = bytes.toString().trim()));
    try {
      const pipe = quoteFor(resident.loop)(resident.pipePath);
      const prepare = `${CATCH_SIGNALS}; (mkfifo -m 600 ${pipe}; [ -p ${pipe} ] || exit; [ -d "\${TMPDIR:-/}" ] || mkdir -p "$TMPDIR")`;
      const [{ status }, session] = await Promise.all([resident.execute(prepare), sessionOf(shell)]);
      if (status !== 0)
        throw new KnownError(msg('shell_not_started', { cause: complaint || msg('disk_may_be_full') }));
      resident.session = session;
      resident.pipe = new OutputPipe(resident.pipePath);
      return resident;
    } catch (error) {
      shell.stdin!.end();
      throw error;
    }
  }

  isUsable(): boolean {
    return this.clean && statOf(this.pipePath)?.isFIFO() === true && this.temporary.exists();
  }

  /** Gives the exit status. If the job is aborted, or leaves processes behind, only once they are all gone. */
  async run(job: Job): Promise<number> {
    const pipe = this.pipe!;
    this.hasRun = true;
    const line = jobLine(job, this.lastEnv, this.pipePath, this.loop);
    const abort = (): void => void this.end(KILL_GRACE);
    job.signal.throwIfAborted();
    this.lastEnv = job.env;
    job.signal.addEventListener('abort', abort);
    pipe.follow(job.onOutput, () => job.mustWait?.() ?? false);
    try {
      const { status, hasOtherProcesses } = await this.execute(line);
      const hasLeftovers = this.clean && (await this.hasLeftovers(hasOtherProcesses));
      if (this.clean && !hasLeftovers) {
        // A leftover process that has closed the pipe cannot be detected, so the group is signalled anyway.
        if (!this.options.sandbox?.hasOwnProcesses) signalGroup(this.session, 'SIGTERM');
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

  /** Ends its job with no grace. */
  kill(): void {
    // With a namespace's first process, the kernel kills all the others.
    signalGroup(this.session, 'SIGKILL');
    void this.end(0);
  }

  async close(): Promise<void> {
    if (this.clean && this.options.sandbox?.hasOwnProcesses) {
      // Nothing is left to warn, and the whole namespace goes with its first process, so no search is needed.
      this.ending ??= once(this.shell, 'close').then(() => {});
      signalGroup(this.session, 'SIGKILL');
    }
    await this.end(LEFTOVER_GRACE_MS);
    this.pipe?.close();
  }

  private end(grace: number): Promise<void> {
    this.clean = false;
    this.shell.stdin!.end();
    return (this.ending ??= endSession(this.session, grace));
  }

  private execute(line: string): Promise<Answer> {
    return new Promise((resolve) => {
      this.onAnswer = resolve;
      this.shell.stdin!.write(framed(line, this.loop));
    });
  }

  private async hasLeftovers(hadCompany: boolean): Promise<boolean> {
    const deadline = performance.now() + LINGER_MS;
    for (let hasOtherProcesses = hadCompany; this.pipe!.read().held || hasOtherProcesses;) {
      if (performance.now() > deadline) return true;
      await delay(5);
      hasOtherProcesses &&= this.clean && (await this.execute(':')).hasOtherProcesses;
    }
    return false;
  }
}
