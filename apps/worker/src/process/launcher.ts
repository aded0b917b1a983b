import { constants } from 'node:os';
import { join } from 'node:path';
import { betweenSeconds } from '@daywheel/engine/between-seconds';
import type { WorkRoot } from '../files/work-root';
import { Account } from '../isolation/account';
import type { Sandbox } from '../isolation/sandbox';
import { type Job, Slot } from './slot';
import { inheritedEnvironment } from './task-user';
import { processesForTasks, UsageGuard, type UsageLimits } from './usage-guard';
import type { Watchdog } from './watchdog';

/** A slot is reused for this long, which bounds the memory of idle ones and the age of a sandbox's rules. */
const SLOT_LIFE_MS = 10_000;
const MOST_IDLE_SLOTS = 256;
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
  excess?: string;
}

/** Runs processes, each in a slot of its own. A slot only ever serves one project. */
export class Launcher {
  /** The longest unused first. */
  private readonly idle: { projectId: number; slot: Slot }[] = [];
  /** Slots that may run another job, and the timers that end this. */
  private readonly young = new Map<Slot, NodeJS.Timeout>();
  private readonly closing = new Set<Promise<void>>();
  /** By project: slots that are starting before any job has asked for them. */
  private readonly spares = new Map<number, Promise<void>>();
  private readonly guard: UsageGuard;
  private readonly inherited: NodeJS.ProcessEnv;
  private readonly hasHome: boolean;
  private readonly mostProcesses = processesForTasks();

  constructor(private readonly options: LauncherOptions) {
    this.guard = new UsageGuard(options.limits);
    this.inherited = inheritedEnvironment(options.root.user);
    this.hasHome = new Account(options.root.user).hasHome;
  }

  async run(projectId: number, job: Job): Promise<Exit> {
    const slot = this.takeIdle(projectId) ?? (await this.startSlot(projectId));
    const startedAt = performance.now();
    let excess: string | undefined;
    const stopWatching = this.guard.watch(slot.session, (message) => {
      excess = message;
      slot.kill();
    });
    try {
      const status = await slot.run(job);
      if (!excess && status === KILLED && this.guard.ranOutOfMemorySince(startedAt))
        excess = 'The machine ran out of memory, and the kernel killed the attempt.';
      return { status, excess };
    } finally {
      stopWatching();
      if (slot.clean && this.young.has(slot)) this.idle.push({ projectId, slot });
      else this.retire(slot);
      if (this.idle.length > MOST_IDLE_SLOTS) this.retire(this.idle.shift()!.slot);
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
    for (const timer of this.young.values()) clearTimeout(timer);
    await Promise.all(this.spares.values());
    for (const { slot } of this.idle.splice(0)) this.retire(slot);
    await Promise.all(this.closing);
  }

  private takeIdle(projectId: number): Slot | undefined {
    const slot = this.removeIdle((entry) => entry.projectId === projectId);
    if (!slot || slot.isUsable()) return slot;
    this.retire(slot);
    return this.takeIdle(projectId);
  }

  private removeIdle(matches: (entry: Launcher['idle'][number]) => boolean): Slot | undefined {
    const index = this.idle.findLastIndex(matches);
    return index < 0 ? undefined : this.idle.splice(index, 1)[0]!.slot;
  }

  private async startSlot(projectId: number): Promise<Slot> {
    const { root, sandbox, watchdog } = this.options;
    const { work, kept } = await root.foldersOf(projectId);
    const env = this.environmentOf(projectId);
    const { mostProcesses } = this;
    const slot = await Slot.start({ folders: [work, kept], env, user: root.user, sandbox, mostProcesses });
    watchdog.watch(slot.session);
    const expire = (): void => {
      this.young.delete(slot);
      if (slot.hasRun) this.keepSpare(projectId);
      if (this.removeIdle((entry) => entry.slot === slot)) this.retire(slot);
    };
    this.young.set(slot, setTimeout(expire, betweenSeconds(SLOT_LIFE_MS)));
    return slot;
  }

  /** A project that has just had work is likely to have more, and a slot takes longer to start than most jobs. */
  private keepSpare(projectId: number): void {
    if (this.spares.has(projectId)) return;
    const starting = this.startSlot(projectId)
      .then((slot) => void this.idle.push({ projectId, slot }))
      // The job that needs a slot finds out why there is none.
      .catch(() => {})
      .finally(() => this.spares.delete(projectId));
    this.spares.set(projectId, starting);
  }

  private retire(slot: Slot): void {
    clearTimeout(this.young.get(slot));
    this.young.delete(slot);
    const closed = slot.close().finally(() => {
      this.options.watchdog.forget(slot.session);
      this.closing.delete(closed);
    });
    this.closing.add(closed);
  }
}
