import { constants } from 'node:os';
import { join, sep } from 'node:path';
import { type Message, msg } from '@daywheel/core/messages/message';
import type { MountSpace } from '../files/mount-space';
import { nextTurn } from '../files/turns';
import type { WorkRoot } from '../files/work-root';
import { Account } from '../isolation/account';
import type { Sandbox } from '../isolation/sandbox';
import { DASH, suitsDash } from './dash';
import { type Job, ResidentShell } from './resident-shell';
import { ShellPool } from './shell-pool';
import { inheritedEnvironment } from '../task-user';
import { processesForTasks, UsageGuard, type UsageLimits } from './usage-guard';
import type { Watchdog } from './watchdog';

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
  /** It is known to have made no file in `folderForResults`. */
  leftNothing?: boolean;
}

/** Runs processes, each in a shell of its own. A shell only ever serves one project. */
export class Launcher {
  /** For each kind of shell: by project, or by space for the jobs whose folder is an overlay. */
  private readonly pools = {
    bash: new Map<number | MountSpace, ShellPool>(),
    dash: new Map<number | MountSpace, ShellPool>(),
  };
  private readonly idle = new Map<ResidentShell, ShellPool>();
  private readonly closing = new Set<Promise<void>>();
  /** By project: settles when the last start that it has asked for in any space is over. */
  private readonly lastStarts = new Map<number, Promise<unknown>>();
  private isClosed = false;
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
    job.signal.throwIfAborted();
    const pool = this.poolFor(projectId, job);
    const shell = await pool.take(job.signal);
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
      const leftNothing = this.options.sandbox && !shell.temporary.mayHaveChangedSince(startedAt);
      return { status, excess, leftNothing };
    } finally {
      stopWatching();
      pool.giveBack(shell);
      const [longestIdle] = this.idle;
      if (longestIdle && this.idle.size > MOST_IDLE_SHELLS) longestIdle[1].retire(longestIdle[0]);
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

  /** Where the project's jobs may leave a file for the worker. In a sandbox it is TMPDIR, which is looked at anyway. */
  folderForResults(projectId: number): string {
    const { work } = this.options.root.pathsOf(projectId);
    return this.options.sandbox ? `${work}/tmp` : work;
  }

  /** Call once no job is running. */
  async close(): Promise<void> {
    this.isClosed = true;
    const pools = [...this.pools.bash.values(), ...this.pools.dash.values()];
    await Promise.all(pools.map((pool) => pool.close()));
    await Promise.all(this.closing);
    for (const space of this.options.root.spaces) space.close();
  }

  private poolFor(projectId: number, job: Job): ShellPool {
    const dash = suitsDash(job) ? DASH : undefined;
    const pools = dash ? this.pools.dash : this.pools.bash;
    const space = [...this.options.root.spaces].find(({ folder }) => job.cwd.startsWith(folder + sep));
    const key = space ?? projectId;
    const known = pools.get(key);
    if (known) return known;
    const pool: ShellPool = new ShellPool({
      start: () => (space ? this.startInSpace(space, dash) : this.startShell(projectId, dash)),
      stop: (shell) => this.stop(shell),
      idle: this.idle,
      wantsSpare: () => !this.isClosed && (space?.isOpen ?? true),
      onEmpty: () => pools.get(key) === pool && pools.delete(key),
    });
    pools.set(key, pool);
    return pool;
  }

  /** A project can have dozens of spaces, and a start in each at once would slow every other project's. */
  private startInSpace(space: MountSpace, dash: string | undefined): Promise<ResidentShell> {
    const { projectId, folder } = space;
    const started = Promise.resolve(this.lastStarts.get(projectId)).then(() =>
      space.enter((prefix) => this.startShell(projectId, dash, [folder], prefix)),
    );
    this.lastStarts.set(
      projectId,
      started.then(
        () => {},
        () => {},
      ),
    );
    return started;
  }

  private async startShell(
    projectId: number,
    dash: string | undefined,
    mounted: string[] = [],
    prefix?: string[],
  ): Promise<ResidentShell> {
    const { root, sandbox, watchdog } = this.options;
    // Node does nothing else while it starts a process.
    await nextTurn(projectId);
    const { work, kept } = await root.foldersOf(projectId);
    const shell = await ResidentShell.start({
      folders: [work, kept, ...mounted],
      prefix,
      env: this.environmentOf(projectId),
      user: root.user,
      sandbox,
      mostProcesses: this.mostProcesses,
      dash,
    });
    watchdog.watch(shell.session);
    return shell;
  }

  private stop(shell: ResidentShell): void {
    const closed = shell.close().finally(() => {
      this.options.watchdog.forget(shell.session);
      this.closing.delete(closed);
    });
    this.closing.add(closed);
  }
}
