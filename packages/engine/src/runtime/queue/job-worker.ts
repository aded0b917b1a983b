import { setTimeout as delay } from 'node:timers/promises';
import { Semaphore } from 'es-toolkit';
import type { Logger } from 'pino';
import { betweenSeconds } from '@daywheel/core/time/between-seconds';
import type { Clock } from '../clock';
import { awaitOrLeave, type JobProcessor, type ProcessJob } from './backends';
import type { QueueHealth } from './health';

/** A row with work left, and the time on the engine's clock from which it can be claimed. */
export interface DueJob {
  id: number;
  at: number;
}

/** A kind of background work. PostgreSQL says what is to be done, and a job only says when and where to look. */
export interface JobKind {
  name: string;
  /** How many run at once in one process. */
  concurrency: number;
  /** The pause between sweeps, in milliseconds. */
  sweepEvery: number;
  /** The rows with work left, soonest first. One that is claimed is due when its claim runs out. */
  pending(limit: number): Promise<DueJob[]>;
  /**
   * Claims the row and does its work. A job may come early, late or twice, so the claim may fail. Returns when the
   * row is next due, if it has work left. `stopping` aborts when the process is told to stop.
   */
  run(id: number, stopping: AbortSignal): Promise<number | void>;
}

interface Surroundings {
  clock: Clock;
  log: Logger;
  health: QueueHealth;
  take(process: ProcessJob): JobProcessor;
  send(jobs: DueJob[], running?: string): void;
}

const SWEEP_LIMIT = 1000;
/** The pause between sweeps while the queue fails, or while more is due than one sweep takes. */
const HURRIED_MS = 1000;
const AFTER_ERROR_MS = 5000;
/** A job still under way this long after the order to stop is done again when its claim runs out. */
const LAST_JOBS_MS = 2000;

/** Runs the jobs of one kind. Its sweep adds again what the queue has lost, and runs them itself while the queue fails. */
export class JobWorker {
  private readonly stopping = new AbortController();
  private readonly processor: JobProcessor;
  private readonly room: Semaphore;
  private readonly running = new Set<Promise<unknown>>();
  /** The rows that a sweep has started without the queue. */
  private readonly unqueued = new Set<number>();
  private readonly sweeping: Promise<void>;
  private endPause = new AbortController();

  constructor(
    private readonly kind: JobKind,
    private readonly around: Surroundings,
  ) {
    this.room = new Semaphore(kind.concurrency);
    this.processor = around.take(async ({ id: name, data: { id } }) => {
      const at = await this.run(id);
      if (at !== undefined) around.send([{ id, at }], name);
    });
    this.processor.on('error', (error) => {
      if (!this.stopping.signal.aborted) around.health.report(error);
    });
    this.sweeping = this.sweepUntilStopped();
  }

  sweep(): void {
    this.endPause.abort();
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    this.sweep();
    const paused = awaitOrLeave(this.processor.pause(true));
    await Promise.race([
      Promise.all([this.sweeping, paused, ...this.running]),
      delay(LAST_JOBS_MS, undefined, { ref: false }),
    ]);
    // Closing alone leaves the wait for a job, and its timer, running.
    await awaitOrLeave(this.processor.getBackend().disconnectBlocking(false));
    await awaitOrLeave(this.processor.close(true));
  }

  private run(id: number): Promise<number | undefined> {
    const run = this.runInTurn(id).finally(() => this.running.delete(run));
    this.running.add(run);
    return run;
  }

  private async runInTurn(id: number): Promise<number | undefined> {
    const { signal } = this.stopping;
    await this.room.acquire();
    try {
      // What a stopping process has taken goes back to the queue for another.
      return signal.aborted ? 0 : ((await this.kind.run(id, signal)) ?? undefined);
    } catch (err) {
      this.around.log.error({ err, job: this.kind.name, id }, 'a job failed, and will be tried again');
      return this.around.clock.now() + AFTER_ERROR_MS;
    } finally {
      this.room.release();
    }
  }

  private async sweepUntilStopped(): Promise<void> {
    while (!this.stopping.signal.aborted) {
      const { signal } = (this.endPause = new AbortController());
      const pause = await this.sweepOnce().catch((err: unknown) => {
        this.around.log.error({ err, job: this.kind.name }, 'a sweep failed, and will be tried again');
        return AFTER_ERROR_MS;
      });
      await delay(betweenSeconds(pause), undefined, { signal }).catch(() => {});
    }
  }

  /** Returns the pause before the next. */
  private async sweepOnce(): Promise<number> {
    const pending = await this.kind.pending(SWEEP_LIMIT);
    const now = this.around.clock.now();
    const due = pending.filter(({ at }) => at <= now);
    if (this.around.health.isFailing) {
      for (const { id } of due) if (!this.unqueued.has(id)) void this.runUnqueued(id);
      return HURRIED_MS;
    }
    this.around.send(pending);
    return due.length === SWEEP_LIMIT ? HURRIED_MS : this.kind.sweepEvery;
  }

  private async runUnqueued(id: number): Promise<void> {
    this.unqueued.add(id);
    const at = await this.run(id);
    this.unqueued.delete(id);
    if (at !== undefined && !this.around.health.isFailing) this.around.send([{ id, at }]);
  }
}
