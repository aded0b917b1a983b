import 'reflect-metadata';
import { WORKER_LEASE } from '@daywheel/core/limits';
import type { Leases } from '@daywheel/protocol/calls';
import type pg from 'pg';
import type { Logger } from 'pino';
import type { DataSource } from 'typeorm';
import type { S3Folder } from '@daywheel/connectors/s3';
import type { Queryable } from '../database/connection';
import { Signals } from '../database/signals';
import { createWriter, inTransaction, type TransactionOptions } from '../database/transaction';
import type { Reaction } from '../lifecycle/reactions';
import { Tx } from '../lifecycle/tx';
import { type Clock, systemClock } from './clock';
import { WorkQueue } from './queue/queue';

const DEFAULT_LEASES: Leases = { renewEvery: 3000, duration: WORKER_LEASE, grace: 7000 };

export interface EngineOptions {
  databaseUrl: string;
  /** Without it, BullMQ runs on PostgreSQL. */
  redisUrl?: string;
  /** Where finished logs go. The engine closes it. */
  logStore?: S3Folder;
  clock?: Clock;
  logger?: Logger;
  leases?: Partial<Leases>;
}

/** One process's connections. Everything that the engine does is a function that takes one of these. */
export class Engine implements Queryable {
  readonly databaseUrl: string;
  readonly redisUrl: string | undefined;
  readonly logStore: S3Folder | undefined;
  readonly clock: Clock;
  readonly leases: Leases;
  readonly signals: Signals;
  readonly queue: WorkQueue;
  private readonly writer: pg.Pool;

  constructor(
    options: EngineOptions,
    readonly log: Logger,
    readonly orm: DataSource,
    readonly installation: string,
    private readonly reactions: readonly Reaction[],
  ) {
    this.databaseUrl = options.databaseUrl;
    this.redisUrl = options.redisUrl;
    this.logStore = options.logStore;
    this.clock = options.clock ?? systemClock;
    this.leases = { ...DEFAULT_LEASES, ...options.leases };
    this.signals = new Signals(options.databaseUrl, log);
    this.queue = new WorkQueue(options, installation, this.signals, this.clock, log);
    this.writer = createWriter(options.databaseUrl, log);
  }

  /** Runs SQL outside the lock: reads, and writes that change no instance. */
  async query<Row>(sql: string, params: unknown[] = []): Promise<Row[]> {
    const runner = this.orm.createQueryRunner();
    try {
      return (await runner.query(sql, params, true)).records as Row[];
    } finally {
      await runner.release();
    }
  }

  /** Runs `work` under the lock. Calls queue one behind another, so `work` must not call this again. */
  async transact<T>(work: (tx: Tx) => Promise<T>, options: TransactionOptions = {}): Promise<T> {
    const { tx, result } = await inTransaction(
      this.writer,
      (client) => new Tx(client, this.clock, this.reactions),
      async (own) => {
        const done = await work(own);
        // A worker's claim waits for the lock, so it can be on its way while the commit is.
        for (const pool of own.wake) this.queue.wake(pool);
        return done;
      },
      options,
    );
    for (const { kind, id } of tx.jobs) this.queue.jobs.add(kind, id);
    for (const signal of tx.signals) this.signals.send(signal);
    return result;
  }

  async close(): Promise<void> {
    await Promise.all([
      this.queue.close(),
      this.logStore?.close(),
      this.signals.close(),
      this.writer.end(),
      this.orm.destroy(),
    ]);
  }
}
