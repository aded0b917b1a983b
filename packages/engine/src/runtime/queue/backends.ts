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

/** Where BullMQ keeps its messages. */
export interface Backend {
  queue(name: string): Hints;
  worker(name: string): Taker;
  /** Fails, with the cause, unless a message could be sent now. */
  probe(): Promise<unknown>;
  /** Stores the count of heartbeats outside the database. Only Redis has this. */
  heartbeats?: { write(beats: number): Promise<unknown>; read(): Promise<number> };
  close(): Promise<void>;
}

const TAKER = { lockDuration: 5000, stalledInterval: 15_000, drainDelay: 10 };
/** Longer than a taker waits for a message, so only a dead link is silent for this long. */
const SILENCE_LIMIT_MS = 15_000;
const RECONNECT_MS = 500;
/** Each taker keeps one connection to listen on. */
const MAX_CONNECTIONS = 4;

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
    ...poolConfig(url, MAX_CONNECTIONS, { search_path: DEFAULT_SCHEMA }),
    types: undefined,
    // oxlint-disable-next-line typescript/no-misused-promises -- The pool waits for it, though its types do not say so.
    onConnect: migrate,
  });
  // Every queue and taker listens for its errors.
  connection.setMaxListeners(0).on('error', () => {});
  return {
    queue: (name) => new Queue(name, { connection }, createPostgresBackend) as unknown as Hints,
    worker: (name) =>
      new Worker(name, null, { connection, ...TAKER }, createPostgresBackend) as unknown as Taker,
    probe: () => connection.query('SELECT'),
    close: () => connection.end(),
  };
}
