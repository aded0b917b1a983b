import { setTimeout as delay } from 'node:timers/promises';
import {
  createPostgresBackend,
  DEFAULT_SCHEMA,
  Queue,
  type QueueOptions,
  runMigrations,
  Worker,
} from 'bullmq';
import { Redis } from 'ioredis';
import pg from 'pg';
import { poolConfig } from '../../database/connection';

export type Hints = Pick<Queue, 'add' | 'close' | 'on'>;
export type Taker = Pick<Worker, 'getNextJob' | 'startStalledCheckTimer' | 'getBackend' | 'close' | 'on'>;
export type JobSender = Pick<Queue, 'addBulk' | 'close' | 'on'>;
export type JobProcessor = Pick<Worker, 'pause' | 'getBackend' | 'close' | 'on'>;
export type ProcessJob = (job: { id?: string; data: { id: number } }) => Promise<void>;

/** Where BullMQ keeps its messages. */
export interface Backend {
  queue(name: string): Hints & JobSender;
  worker(name: string): Taker;
  processor(name: string, concurrency: number, process: ProcessJob): JobProcessor;
  /** Fails, with the cause, unless a message could be sent now. */
  probe(): Promise<unknown>;
  /** Stores the count of heartbeats outside the database. Only Redis has this. */
  heartbeats?: { write(beats: number): Promise<unknown>; read(): Promise<number> };
  close(): Promise<void>;
}

const TAKER = { lockDuration: 5000, stalledInterval: 15_000, drainDelay: 10 };
const PROCESSOR = { ...TAKER, lockDuration: 15_000, runRetryDelay: 500 };
/** Longer than a taker waits for a message, so only a dead link is silent for this long. */
const SILENCE_LIMIT_MS = 15_000;
const RECONNECT_MS = 500;
/** For commands. Each BullMQ worker keeps one more, to listen on. */
const SHARED_CONNECTIONS = 3;

export function onRedis(url: string, prefix: string, onFault: (error: unknown) => void): Backend {
  const connection = new Redis(url, {
    maxRetriesPerRequest: null,
    retryStrategy: () => RECONNECT_MS,
    socketTimeout: SILENCE_LIMIT_MS,
  });
  connection.on('error', onFault);
  const options: QueueOptions = { connection, prefix };
  return {
    queue: (name) => new Queue(name, { ...options, streams: { events: { maxLen: 100 } } }),
    worker: (name) => new Worker(name, null, { ...options, ...TAKER }),
    processor: (name, concurrency, process) =>
      new Worker(name, process, { ...options, ...PROCESSOR, concurrency }),
    // A Redis that is full, or a replica, still answers PING.
    probe: () => connection.set(`${prefix}:probe`, '', 'EX', 1),
    heartbeats: {
      write: (beats) => connection.set(`${prefix}:beats`, beats),
      read: async () => Number(await connection.get(`${prefix}:beats`)),
    },
    close: () => Promise.resolve(connection.disconnect()),
  };
}

/** The pool is ours because BullMQ's own would send start-up options, which poolers refuse, and misread `sslmode`. */
export function onPostgres(url: string): Backend {
  let isMigrated = false;
  const migrate = async (client: pg.ClientBase): Promise<void> => {
    if (!isMigrated) await runMigrations(client);
    isMigrated = true;
  };
  const connection = new pg.Pool({
    ...poolConfig(url, SHARED_CONNECTIONS, { search_path: DEFAULT_SCHEMA }),
    types: undefined,
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool waits for it, though its types do not say so.
    onConnect: migrate,
  });
  // Every queue and taker listens for its errors.
  connection.setMaxListeners(0).on('error', () => {});
  const startWorker = (name: string, process: ProcessJob | null, options: object): Worker => {
    const worker = new Worker(name, process, { connection, ...options }, createPostgresBackend);
    connection.options.max++;
    worker.once('closed', () => connection.options.max--);
    return worker as unknown as Worker;
  };
  return {
    queue: (name) => new Queue(name, { connection }, createPostgresBackend) as unknown as Queue,
    worker: (name) => startWorker(name, null, TAKER),
    processor: (name, concurrency, process) => startWorker(name, process, { ...PROCESSOR, concurrency }),
    probe: () => connection.query('SELECT'),
    close: () => connection.end(),
  };
}

/**
 * Gives up waiting for Redis, since a command such as BullMQ's `close` would wait for ever if Redis never came
 * back.
 */
export function awaitOrLeave<T>(answer: Promise<T>): Promise<T | undefined> {
  return Promise.race([answer.catch(() => undefined), delay(1000, undefined, { ref: false })]);
}
