import { availableParallelism } from 'node:os';
import { betweenSeconds } from '@daywheel/core/time/between-seconds';
import type { ResidentShell } from './resident-shell';

/** A shell is reused for this long, which bounds the memory of idle ones and the age of a sandbox's rules. */
const SHELL_LIFE_MS = 10_000;
/** About what starting a shell takes. Waiting for a job that is shorter than this costs less. */
const SHORT_JOB_MS = 15;
/** Short jobs get one more shell each time that they have had to wait for this long. */
const PATIENCE_MS = 30;
/** More starts at once would end no sooner, and would slow those of other projects. */
const MOST_STARTING = availableParallelism();
const MOST_FOR_SHORT_JOBS = 4 * availableParallelism();

/** What a pool needs of the worker as a whole. */
export interface ShellSupply {
  start(): Promise<ResidentShell>;
  stop(shell: ResidentShell): void;
  /** Every pool's idle shells, with the longest unused first. */
  idle: Map<ResidentShell, ShellPool>;
  /** Whether to start a shell that no job has asked for yet. */
  wantsSpare(): boolean;
  onEmpty(): void;
}

interface Waiter {
  resolve(shell: ResidentShell): void;
  reject(error: unknown): void;
}

/** Shells that can stand in for each other. A job takes whichever is free first, an old one or a new one. */
export class ShellPool {
  private readonly idle: ResidentShell[] = [];
  /** With the time at which each got its job, earliest first. */
  private readonly busy = new Map<ResidentShell, number>();
  /** The shells that are new enough to run another job, each with the timer that expires it. */
  private readonly reusable = new Map<ResidentShell, NodeJS.Timeout>();
  private readonly starting = new Set<Promise<void>>();
  private readonly waiting = new Set<Waiter>();
  private waitingSince = 0;
  private wasLastJobShort = true;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly supply: ShellSupply) {}

  async take(signal: AbortSignal): Promise<ResidentShell> {
    for (let shell; (shell = this.idle.pop());) {
      this.supply.idle.delete(shell);
      if (shell.isUsable()) return this.occupy(shell);
      this.stop(shell);
    }
    let giveUp!: () => void;
    return new Promise<ResidentShell>((resolve, reject: Waiter['reject']) => {
      const waiter = { resolve, reject };
      giveUp = () => this.waiting.delete(waiter) && reject(signal.reason);
      signal.addEventListener('abort', giveUp);
      if (this.waiting.add(waiter).size === 1) this.waitingSince = performance.now();
      this.grow();
    }).finally(() => signal.removeEventListener('abort', giveUp));
  }

  giveBack(shell: ResidentShell): void {
    this.wasLastJobShort = performance.now() - this.busy.get(shell)! < SHORT_JOB_MS;
    this.busy.delete(shell);
    const isFit = this.reusable.has(shell) && (this.waiting.size > 0 ? shell.isUsable() : shell.clean);
    if (isFit) this.offer(shell);
    else this.stop(shell);
    this.grow();
  }

  /** Stops a shell if it is idle. */
  retire(shell: ResidentShell): void {
    if (!this.supply.idle.delete(shell)) return;
    this.idle.splice(this.idle.indexOf(shell), 1);
    this.stop(shell);
    this.grow();
  }

  /** Call once no job is running. */
  async close(): Promise<void> {
    await Promise.all(this.starting);
    while (this.idle[0]) this.retire(this.idle[0]);
  }

  private occupy(shell: ResidentShell): ResidentShell {
    this.busy.set(shell, performance.now());
    return shell;
  }

  private nextWaiter(): Waiter | undefined {
    const [waiter] = this.waiting;
    if (waiter) this.waiting.delete(waiter);
    return waiter;
  }

  private offer(shell: ResidentShell): void {
    const waiter = this.nextWaiter();
    if (waiter) return waiter.resolve(this.occupy(shell));
    this.idle.push(shell);
    this.supply.idle.set(shell, this);
  }

  private grow(): void {
    while (this.waiting.size > this.starting.size && this.starting.size < MOST_STARTING) {
      if (!this.isWorthAnother()) return this.growSoon();
      this.start();
    }
    if (this.idle.length + this.busy.size + this.starting.size === 0) this.supply.onEmpty();
  }

  private growSoon(): void {
    if (this.timer) return;
    const grow = (): void => {
      this.timer = undefined;
      this.grow();
    };
    this.timer = setTimeout(grow, SHORT_JOB_MS).unref();
  }

  private isWorthAnother(): boolean {
    const now = performance.now();
    const shells = this.busy.size + this.starting.size;
    const [earliest = now] = this.busy.values();
    if (shells === 0 || !this.wasLastJobShort || now - earliest >= SHORT_JOB_MS) return true;
    return shells < MOST_FOR_SHORT_JOBS && now - this.waitingSince >= PATIENCE_MS;
  }

  private start(): void {
    this.waitingSince = performance.now();
    const adopt = (shell: ResidentShell): void => {
      this.reusable.set(
        shell,
        setTimeout(() => this.expire(shell), betweenSeconds(SHELL_LIFE_MS)),
      );
      this.offer(shell);
    };
    const started = this.supply
      .start()
      // If no job is waiting, the next one that needs a shell gets the same error and reports it.
      .then(adopt, (error: unknown) => this.nextWaiter()?.reject(error))
      .finally(() => {
        this.starting.delete(started);
        this.grow();
      });
    this.starting.add(started);
  }

  /** A project that has just had work is likely to have more, and a shell takes longer to start than most jobs. */
  private expire(shell: ResidentShell): void {
    this.reusable.delete(shell);
    const hasOther = this.starting.size > 0 || this.idle.some((other) => other !== shell);
    if (shell.hasRun && !hasOther && this.supply.wantsSpare()) this.start();
    this.retire(shell);
  }

  private stop(shell: ResidentShell): void {
    clearTimeout(this.reusable.get(shell));
    this.reusable.delete(shell);
    this.supply.stop(shell);
  }
}
