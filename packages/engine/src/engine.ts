import 'reflect-metadata';
import type pg from 'pg';
import { type Logger, pino } from 'pino';
import type { DataSource } from 'typeorm';
import { type Clock, systemClock } from './clock';
import type { Queryable } from './database/connection';
import { createDataSource } from './database/data-source';
import { migrate } from './database/migrate';
import { refuseSharedSessions } from './database/pooler';
import { createWriter, inTransaction, type Tx } from './database/transaction';
import { WorkQueue } from './dispatch/queue';
import { Signals } from './signals';

/** In milliseconds. A worker's attempts count as lost `duration + grace` after its last renewal. */
export interface Leases {
  renewEvery: number;
  duration: number;
  grace: number;
}

const DEFAULT_LEASES: Leases = { renewEvery: 3000, duration: 20_000, grace: 7000 };

export interface EngineOptions {
  databaseUrl: string;
  /** Without it, BullMQ runs on PostgreSQL. */
  redisUrl?: string;
  clock?: Clock;
  logger?: Logger;
  leases?: Leases;
}

/** One process's connections. Everything that the engine does is a function that takes one of these. */
export class Engine implements Queryable {
  readonly databaseUrl: string;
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
  ) {
    this.databaseUrl = options.databaseUrl;
    this.clock = options.clock ?? systemClock;
    this.leases = options.leases ?? DEFAULT_LEASES;
    this.signals = new Signals(options.databaseUrl, log);
    this.queue = new WorkQueue(options, installation, this.signals, log);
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
  async transact<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    const { tx, result } = await inTransaction(this.writer, () => this.clock.now(), work, 'COMMIT');
    for (const pool of tx.wake) this.queue.wake(pool);
    for (const signal of tx.signals) this.signals.send(signal);
    return result;
  }

  /** Runs `work` as `transact` does, then undoes it: a preview that cannot differ from the real thing. */
  async rehearse<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    return (await inTransaction(this.writer, () => this.clock.now(), work, 'ROLLBACK')).result;
  }

  async close(): Promise<void> {
    await Promise.all([this.queue.close(), this.signals.close(), this.writer.end(), this.orm.destroy()]);
  }
}

export async function openEngine(options: EngineOptions): Promise<Engine> {
  const log = options.logger ?? pino({ level: 'warn' });
  await refuseSharedSessions(options.databaseUrl);
  const orm = await createDataSource(options.databaseUrl, log).initialize();
  try {
    await migrate(orm);
    const [{ id }] = await orm.query<[{ id: string }]>('SELECT id FROM installation');
    const engine = new Engine(options, log, orm, id);
    await engine.signals.listen();
    return engine;
  } catch (error) {
    await orm.destroy();
    throw error;
  }
}
