import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { createPostgresBackend, Queue, type QueueOptions, Worker } from 'bullmq';
import { Redis } from 'ioredis';
import type { Logger } from 'pino';

type Hints = Pick<Queue, 'add' | 'close' | 'on'>;
type Taker = Pick<Worker, 'getNextJob' | 'startStalledCheckTimer' | 'getBackend' | 'close' | 'on'>;

interface Backend {
  queue(name: string): Hints;
  worker(name: string): Taker;
  isReachable(): Promise<boolean>;
  close(): void;
}

/** A worker, as the queue sees it. */
export interface Listener {
  hasRoom(): boolean;
  /** It has room, and is not about to fill it. */
  isWaiting(): boolean;
  onHint(): void;
}

// One id for all, so that a pool never has more than one message waiting.
const HINT = { jobId: 'work', removeOnComplete: true, removeOnFail: true };
const TAKER = { lockDuration: 5000, stalledInterval: 15_000, drainDelay: 10 };
/** Longer than a taker waits for a message, so only a dead link is silent for this long. */
const SILENCE_LIMIT_MS = 15_000;
const WHEN_FULL_MS = 50;
const AFTER_ERROR_MS = 500;

function onRedis(url: string, prefix: string, log: Logger): Backend {
  const connection = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => AFTER_ERROR_MS,
    socketTimeout: SILENCE_LIMIT_MS,
  });
  connection.on('error', (err) => log.debug({ err }, 'Redis is unreachable'));
  const options: QueueOptions = { connection, prefix };
  return {
    queue: (name) => new Queue(name, { ...options, streams: { events: { maxLen: 100 } } }),
    worker: (name) => new Worker(name, null, { ...options, ...TAKER }),
    isReachable: async () => connection.status !== 'reconnecting' && (await connection.ping()) === 'PONG',
    close: () => connection.disconnect(),
  };
}

function onPostgres(connectionString: string): Backend {
  const connection = { connectionString, migrate: true, max: 2 };
  return {
    queue: (name) => new Queue(name, { connection }, createPostgresBackend) as unknown as Hints,
    worker: (name) =>
      new Worker(name, null, { connection, ...TAKER }, createPostgresBackend) as unknown as Taker,
    isReachable: () => Promise.resolve(true),
    close: () => {},
  };
}

/**
 * Wakes workers. A message says only that a pool has work: the worker that takes it claims from PostgreSQL,
 * in order of priority and within the limits, so a lost or doubled message does no harm.
 */
export class WorkQueue {
  private readonly backend: Backend;
  private readonly queues = new Map<string, Hints>();
  /** Pools with a message on its way, and whether another must follow it. */
  private readonly sending = new Map<string, boolean>();
  private readonly listeners = new Map<Listener, string>();
  private closed = false;

  constructor(
    urls: { databaseUrl: string; redisUrl?: string },
    installation: string,
    private readonly log: Logger,
  ) {
    this.backend = urls.redisUrl
      ? onRedis(urls.redisUrl, `daywheel-${installation}`, log)
      : onPostgres(urls.databaseUrl);
  }

  /** A waiting worker in this process needs no message. If it cannot take everything, it sends one itself. */
  wake(pool: string): void {
    if (this.closed) return;
    for (const [listener, served] of this.listeners) {
      if (served === pool && listener.isWaiting()) return listener.onHint();
    }
    if (this.sending.has(pool)) return void this.sending.set(pool, true);
    this.sending.set(pool, false);
    void this.queueOf(pool)
      .add('work', {}, HINT)
      .catch(this.complain)
      .then(() => {
        const again = this.sending.get(pool);
        this.sending.delete(pool);
        if (again) this.wake(pool);
      });
  }

  /** Takes the pool's messages while there is room, leaving them to other workers otherwise. Returns how to stop. */
  listen(pool: string, listener: Listener): () => Promise<void> {
    this.listeners.set(listener, pool);
    const worker = this.backend.worker(encodeURIComponent(pool));
    worker.on('error', this.complain);
    worker.startStalledCheckTimer().catch(this.complain);
    const token = randomUUID();
    const stopped = new AbortController();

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
          this.complain(error);
          return delay(AFTER_ERROR_MS, undefined, { ref: false });
        });
      }
    })();

    return async () => {
      this.listeners.delete(listener);
      stopped.abort();
      // Closing alone leaves the wait for a message, and its timer, running.
      await closeOrLeave(worker.getBackend().disconnectBlocking(false));
      await closeOrLeave(worker.close(true));
    };
  }

  /** Whether Redis answers. A queue in PostgreSQL has nothing of its own to reach. */
  isReachable(): Promise<boolean> {
    return this.backend.isReachable();
  }

  async close(): Promise<void> {
    this.closed = true;
    await closeOrLeave(Promise.all([...this.queues.values()].map((queue) => queue.close())));
    this.backend.close();
  }

  private queueOf(pool: string): Hints {
    let queue = this.queues.get(pool);
    if (!queue) {
      queue = this.backend.queue(encodeURIComponent(pool));
      queue.on('error', this.complain);
      this.queues.set(pool, queue);
    }
    return queue;
  }

  private readonly complain = (err: unknown): void => this.log.debug({ err }, 'the queue is unreachable');
}

/** BullMQ's `close` waits for a Redis that may never come back. */
async function closeOrLeave(closing: Promise<unknown>): Promise<void> {
  await Promise.race([closing.catch(() => {}), delay(1000, undefined, { ref: false })]);
}
