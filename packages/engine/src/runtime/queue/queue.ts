import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import type { Signals } from '../../database/signals';
import type { Clock } from '../clock';
import { awaitOrLeave, type Backend, type Hints, onPostgres, onRedis } from './backends';
import { QueueHealth } from './health';
import { Jobs } from './jobs';

/** A worker, as the queue sees it. */
export interface Listener {
  hasRoom(): boolean;
  /** It has room, and is not about to fill it. */
  isWaiting(): boolean;
  onHint(): void;
}

// All messages have the same job id, so that a pool never has more than one waiting.
const HINT = { jobId: 'work', removeOnComplete: true, removeOnFail: true };
const WHEN_FULL_MS = 50;
/** A full worker of this server's would otherwise send a message with every exchange. */
const BETWEEN_HINTS_MS = 50;
const AFTER_ERROR_MS = 500;
const WITHOUT_QUEUE_MS = 250;

/**
 * Wakes workers. A message says only that a pool has work: the worker that takes it claims from PostgreSQL,
 * in order of priority and within the limits, so a lost or doubled message does no harm.
 */
export class WorkQueue {
  readonly jobs: Jobs;
  private readonly backend: Backend;
  private readonly health: QueueHealth;
  private readonly queues = new Map<string, Hints>();
  /** Pools with a message on its way, and whether another must follow it. */
  private readonly sending = new Map<string, boolean>();
  private readonly listeners = new Map<Listener, string>();
  private closed = false;

  constructor(
    urls: { databaseUrl: string; redisUrl?: string },
    installation: string,
    private readonly signals: Signals,
    clock: Clock,
    log: Logger,
  ) {
    this.health = new QueueHealth(() => this.backend.probe(), log);
    this.backend = urls.redisUrl
      ? onRedis(urls.redisUrl, `daywheel-${installation}`, this.health.report)
      : onPostgres(urls.databaseUrl);
    this.jobs = new Jobs(this.backend, this.health, clock, log);
  }

  /** A waiting worker in this process needs no message. If it cannot take everything, it sends one itself. */
  wake(pool: string): void {
    if (this.closed) return;
    for (const [listener, served] of this.listeners) {
      if (served === pool && listener.isWaiting()) return listener.onHint();
    }
    if (this.health.isFailing) return this.signals.send('work');
    if (this.sending.has(pool)) return void this.sending.set(pool, true);
    this.sending.set(pool, false);
    void this.queueOf(pool)
      .add('work', {}, HINT)
      .catch((error: unknown) => {
        this.health.report(error);
        this.signals.send('work');
      })
      .then(() => this.isServedHere(pool) && delay(BETWEEN_HINTS_MS, undefined, { ref: false }))
      .then(() => {
        const again = this.sending.get(pool);
        this.sending.delete(pool);
        if (again) this.wake(pool);
      });
  }

  /** Takes the pool's messages while there is room, leaving them to other workers otherwise. Returns how to stop. */
  listen(pool: string, listener: Listener): () => Promise<void> {
    this.listeners.set(listener, pool);
    const stopped = new AbortController();
    const worker = this.backend.worker(encodeURIComponent(pool));
    const report = (error: unknown): void => {
      if (!stopped.signal.aborted) this.health.report(error);
    };
    worker.on('error', report);
    worker.startStalledCheckTimer().catch(report);
    const token = randomUUID();

    const look = (): void => {
      if (listener.hasRoom()) listener.onHint();
    };
    this.signals.on('work', look);
    // If the queue fails for this process alone, no sender falls back on a signal. So this process polls meanwhile.
    const looking = setInterval(() => this.health.isFailing && look(), WITHOUT_QUEUE_MS).unref();

    const takeOne = async (): Promise<void> => {
      if (!listener.hasRoom()) return delay(WHEN_FULL_MS);
      const job = await worker.getNextJob(token);
      if (!job) return;
      // Removed before the claim, so that work queued after the claim sends a message of its own.
      await job.moveToCompleted(null, token, false);
      if (listener.hasRoom()) listener.onHint();
      else this.wake(pool);
    };
    void (async () => {
      while (!stopped.signal.aborted) {
        await takeOne().catch((error: unknown) => {
          report(error);
          return delay(AFTER_ERROR_MS, undefined, { ref: false });
        });
      }
    })();

    return async () => {
      this.listeners.delete(listener);
      this.signals.off('work', look);
      clearInterval(looking);
      stopped.abort();
      // Closing alone leaves the wait for a message, and its timer, running.
      await awaitOrLeave(worker.getBackend().disconnectBlocking(false));
      await awaitOrLeave(worker.close(true));
    };
  }

  /** Whether a message could be sent now. */
  isWorking(): Promise<boolean> {
    return this.health.check();
  }

  /** Copies the database's count of heartbeats to Redis, where a restore of the database does not turn it back. */
  recordHeartbeats(beats: number): void {
    if (!this.health.isFailing) this.backend.heartbeats?.write(beats).catch(this.health.report);
  }

  /** Zero without Redis, or if it has been wiped or does not answer. */
  async recordedHeartbeats(): Promise<number> {
    return (await awaitOrLeave(this.backend.heartbeats?.read() ?? Promise.resolve(0))) ?? 0;
  }

  async close(): Promise<void> {
    this.closed = true;
    this.health.close();
    const queues = [this.jobs, ...this.queues.values()];
    await awaitOrLeave(Promise.all(queues.map((queue) => queue.close())));
    await awaitOrLeave(this.backend.close());
  }

  private isServedHere(pool: string): boolean {
    return [...this.listeners.values()].includes(pool);
  }

  private queueOf(pool: string): Hints {
    let queue = this.queues.get(pool);
    if (!queue) {
      queue = this.backend.queue(encodeURIComponent(pool));
      queue.on('error', this.health.report);
      this.queues.set(pool, queue);
    }
    return queue;
  }
}
