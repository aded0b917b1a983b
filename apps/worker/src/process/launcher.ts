import { constants } from 'node:os';
import { join } from 'node:path';
import { type Message, msg } from '@daywheel/core/messages/message';
import { betweenSeconds } from '@daywheel/core/time/between-seconds';
import type { WorkRoot } from '../files/work-root';
import { Account } from '../isolation/account';
import type { Sandbox } from '../isolation/sandbox';
import { type Job, ResidentShell } from './resident-shell';
import { inheritedEnvironment } from '../task-user';
import { processesForTasks, UsageGuard, type UsageLimits } from './usage-guard';
import type { Watchdog } from './watchdog';

/** A shell is reused for this long, which bounds the memory of idle ones and the age of a sandbox's rules. */
const SHELL_LIFE_MS = 10_000;
const MOST_IDLE_SHELLS = 256;
const KILLED = 128 + constants.signals.SIGKILL;

export interface LauncherOptions {
  root: WorkRoot;
  watchdog: Watchdog;
  sandbox: Sandbox | undefined;
  limits: UsageLimits;
}

export interface Exit {
  status: number;
  /** Says what the job used too much of, if it was killed for that. */
  excess?: Message;
}

/** Runs processes, each in a shell of its own. A shell only ever serves one project. */
export class Launcher {
  /** The idle shells, with the longest unused first. */
  private readonly idle: { projectId: number; shell: ResidentShell }[] = [];
  /** The shells that are new enough to run another job, each with the timer that expires it. */
  private readonly reusable = new Map<ResidentShell, NodeJS.Timeout>();
  private readonly closing = new Set<Promise<void>>();
  /** By project: shells that are starting before any job has asked for them. */
  private readonly spares = new Map<number, Promise<void>>();
  private readonly guard: UsageGuard;
  private readonly inherited: NodeJS.ProcessEnv;
  private readonly hasHome: boolean;
  private readonly mostProcesses = processesForTasks();

  constructor(private readonly options: LauncherOptions) {
    this.guard = new UsageGuard(options.limits, options.sandbox?.hasOwnProcesses ?? false);
    this.inherited = inheritedEnvironment(options.root.user);
    this.hasHome = new Account(options.root.user).hasHome;
  }

  async run(projectId: number, job: Job): Promise<Exit> {
    const shell = this.takeIdle(projectId) ?? (await this.startShell(projectId));
    const startedAt = performance.now();
    let excess: Message | undefined;
    const stopWatching = this.guard.watch(shell.session, (message) => {
      excess = message;
      shell.kill();
    });
    try {
      const status = await shell.run(job);
      if (!excess && status === KILLED && this.guard.ranOutOfMemorySince(startedAt))
        excess = msg('killed_by_kernel');
      return { status, excess };
    } finally {
      stopWatching();
      if (shell.clean && this.reusable.has(shell)) this.idle.push({ projectId, shell });
      else this.retire(shell);
      if (this.idle.length > MOST_IDLE_SHELLS) this.retire(this.idle.shift()!.shell);
    }
  }

  /** What a task of the project gets of the worker's environment. */
  environmentOf(projectId: number): NodeJS.ProcessEnv {
    const { root, sandbox } = this.options;
    const { work, kept } = root.pathsOf(projectId);
    return {
      ...this.inherited,
      ...(sandbox && { TMPDIR: join(work, 'tmp'), XDG_CACHE_HOME: join(kept, '.cache') }),
      ...(!this.hasHome && { HOME: kept }),
    };
  }

  /** Call once no job is running. */
  async close(): Promise<void> {
    for (const timer of this.reusable.values()) clearTimeout(timer);
    await Promise.all(this.spares.values());
    for (const { shell } of this.idle.splice(0)) this.retire(shell);
    await Promise.all(this.closing);
  }

  private takeIdle(projectId: number): ResidentShell | undefined {
    const shell = this.removeIdle((entry) => entry.projectId === projectId);
    if (!shell || shell.isUsable()) return shell;
    this.retire(shell);
    return this.takeIdle(projectId);
  }

  private removeIdle(matches: (entry: Launcher['idle'][number]) => boolean): ResidentShell | undefined {
    const index = this.idle.findLastIndex(matches);
    return index < 0 ? undefined : this.idle.splice(index, 1)[0]!.shell;
  }

  private async startShell(projectId: number): Promise<ResidentShell> {
    const { root, sandbox, watchdog } = this.options;
    const { work, kept } = await root.foldersOf(projectId);
    const env = this.environmentOf(projectId);
    const { mostProcesses } = this;
    const shell = await ResidentShell.start({
      folders: [work, kept],
      env,
      user: root.user,
      sandbox,
      mostProcesses,
    });
    watchdog.watch(shell.session);
    const expire = (): void => {
      this.reusable.delete(shell);
      if (shell.hasRun) this.keepSpare(projectId);
      if (this.removeIdle((entry) => entry.shell === shell)) this.retire(shell);
    };
    this.reusable.set(shell, setTimeout(expire, betweenSeconds(SHELL_LIFE_MS)));
    return shell;
  }

  /** A project that has just had work is likely to have more, and a shell takes longer to start than most jobs. */
  private keepSpare(projectId: number): void {
    if (this.spares.has(projectId)) return;
    const starting = this.startShell(projectId)
      .then((shell) => void this.idle.push({ projectId, shell }))
      // The error is dropped here. The next job that needs a shell gets the same error and reports it.
      .catch(() => {})
      .finally(() => this.spares.delete(projectId));
    this.spares.set(projectId, starting);
  }

  private retire(shell: ResidentShell): void {
    clearTimeout(this.reusable.get(shell));
    this.reusable.delete(shell);
    const closed = shell.close().finally(() => {
      this.options.watchdog.forget(shell.session);
      this.closing.delete(closed);
    });
    this.closing.add(closed);
  }
}
