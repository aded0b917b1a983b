import pg from 'pg';
import type { Logger } from 'pino';
import { connectionConfig, type Queryable } from './connection';
import type { Signal } from './signals';
import { type Statement, StatementBatch } from './statement-batch';

export type { Statement };

// A prepared plan outlives the table sizes that it was made for. So it is given no choice but indexes,
// is made again whenever a table has doubled, and is not used for a large batch, which may have just done that.
const INDEXES_ONLY = {
  enable_seqscan: 'off',
  enable_bitmapscan: 'off',
  enable_hashjoin: 'off',
  enable_mergejoin: 'off',
  enable_material: 'off',
  enable_memoize: 'off',
  plan_cache_mode: 'force_generic_plan',
};
const PLAN_WITH_INDEXES = Object.entries(INDEXES_ONLY)
  .map(([name, value]) => `SET LOCAL ${name} TO ${value}`)
  .join(';');
const PLAN_FREELY = Object.keys(INDEXES_ONLY)
  .map((name) => `SET LOCAL ${name} TO ${name === 'plan_cache_mode' ? 'auto' : 'on'}`)
  .join(';');

export const LARGE_BATCH = 600;
const LONGEST_COMPUTING_MS = 50;
/** Tables smaller than this are fast under any plan, so their growth does not cause new plans. */
const TINY_TABLE_BYTES = 128 * 1024;
const MAGNITUDES = ['task', 'version', 'instance', 'dependency', 'attempt']
  .map((table) => `floor(ln(pg_relation_size('${table}') + ${TINY_TABLE_BYTES}) / ln(2))`)
  .join(', ');
const SIZES: Statement = { name: 'sizes', text: `SELECT concat_ws(' ', ${MAGNITUDES}) AS sizes` };
/** A busy worker's exchanges look at the tables' sizes no more often than this. */
const SIZES_LAST_MS = 200;
const plannedFor = new WeakMap<pg.PoolClient, { sizes: string; at: number }>();

const IN_FAILED_TRANSACTION = '25P02';
/** Statements that are sent together fail together, and not always with the guilty one first. This is its error. */
const abortedBy = new WeakMap<pg.ClientBase, pg.DatabaseError>();

const BEGIN: Statement = { name: 'begin', text: 'BEGIN' };
const COMMIT: Statement = { name: 'commit', text: 'COMMIT' };
const NO_FLUSH: Statement = { name: 'no_flush', text: 'SET LOCAL synchronous_commit TO off' };
const LOCK: Statement = {
  name: 'lock',
  text: "SELECT FROM pg_advisory_xact_lock(hashtext('daywheel.transitions'))",
};

const isLarge = (values: unknown[]): boolean =>
  values.some((value) => Array.isArray(value) && value.length > LARGE_BATCH);

/** The driver quotes and escapes each element of an array, which for numbers takes longer than the insert itself. */
function withQuickArray(value: unknown): unknown {
  if (
    !Array.isArray(value) ||
    value.some((item) => item !== null && typeof item !== 'number' && typeof item !== 'boolean')
  )
    return value;
  return `{${JSON.stringify(value).slice(1, -1)}}`;
}

/**
 * A transaction that holds the one lock under which instances change. With one writer at a time, limits
 * and dependencies need no further locking; batching, not parallel writers, gives the throughput.
 * Statements run in order. Prepared ones that are made together share a round trip, and others go out at once, so
 * `Promise.all` lets the database work while the next is made.
 */
export class Transaction implements Queryable {
  /** Pools to wake after the commit. */
  readonly wake = new Set<string>();
  /** Jobs to add after the commit. */
  readonly jobs: { kind: string; id: number }[] = [];
  /** Signals to send after the commit. */
  readonly signals = new Set<Signal>();
  /** Set when the work has returned. Any branch of it that is still running must not send more statements. */
  ended = false;
  /** Read again once the lock is held, so that history is in order. */
  now: number;
  private planning = PLAN_WITH_INDEXES;
  private batch: StatementBatch | undefined;
  private isBatchDue = false;
  private readonly unawaited: Promise<unknown>[] = [];

  constructor(
    private readonly client: pg.PoolClient,
    private readonly clock: { now(): number },
  ) {
    this.now = clock.now();
  }

  query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    return this.send(PLAN_FREELY, { text, values });
  }

  run<Row>(statement: Statement, values: unknown[]): Promise<Row[]> {
    const name = isLarge(values) ? undefined : statement.name;
    return this.send(PLAN_WITH_INDEXES, { ...statement, name, values });
  }

  /**
   * Sends a statement just behind those that are being made. PostgreSQL then runs it while their answer is being
   * handled, when it would be idle. The work must wait for one of them. Its own answer comes only with the next one.
   */
  async runBehind<Row>(statement: Statement, values: unknown[]): Promise<Row[]> {
    await new Promise((resolve) => process.nextTick(resolve));
    if (this.ended || this.isBatchDue || this.planning !== PLAN_WITH_INDEXES || isLarge(values))
      return this.run(statement, values);
    this.batch ??= new StatementBatch(this.client);
    const rows = this.batch.add<Row>(statement, values.map(withQuickArray));
    this.batch.sendAhead();
    return rows;
  }

  /** Lets the work go on without waiting for a statement. If that fails, so does the transaction. */
  leaveRunning(statement: Promise<unknown>): void {
    statement.catch(() => {});
    this.unawaited.push(statement);
  }

  /**
   * Maps items, and sends an empty query now and then. A long computation would otherwise delay lease renewals,
   * and make the transaction look stalled.
   */
  async map<Item, Result>(
    items: readonly Item[],
    work: (item: Item, index: number) => Result,
  ): Promise<Result[]> {
    const results: Result[] = [];
    let since = performance.now();
    for (const item of items) {
      results.push(work(item, results.length));
      if (performance.now() - since < LONGEST_COMPUTING_MS) continue;
      await this.send(this.planning, { text: 'SELECT' });
      since = performance.now();
    }
    return results;
  }

  /** Has the commit not wait for the disk. For work that is done again if a crash of the database loses it. */
  skipFlush(): void {
    this.leaveRunning(this.run(NO_FLUSH, []));
  }

  /** Ends the transaction behind the statements that have been made, in the same round trip. */
  commit(): void {
    this.leaveRunning(this.send(this.planning, COMMIT));
    this.ended = true;
  }

  /** Takes the lock, does the work and commits. */
  async carryOut<T>(work: () => Promise<T>, { eager = false }: TransactionOptions): Promise<T> {
    const planned = plannedFor.get(this.client);
    this.leaveRunning(this.run(BEGIN, []));
    const locked = this.run(LOCK, []).then(() => (this.now = this.clock.now()));
    if (eager && planned && performance.now() < planned.at + SIZES_LAST_MS) this.leaveRunning(locked);
    else await Promise.all([locked, this.discardStalePlans()]);
    try {
      const result = await work();
      if (!this.ended) this.commit();
      await Promise.all(this.unawaited);
      return result;
    } catch (error) {
      this.ended = true;
      this.sendBatch();
      const isEcho = error instanceof pg.DatabaseError && error.code === IN_FAILED_TRANSACTION;
      throw (isEcho && abortedBy.get(this.client)) || error;
    }
  }

  private async discardStalePlans(): Promise<void> {
    const { sizes } = (await this.run<{ sizes: string }>(SIZES, []))[0]!;
    if (plannedFor.get(this.client)?.sizes !== sizes) await this.client.query('DISCARD PLANS');
    plannedFor.set(this.client, { sizes, at: performance.now() });
  }

  private async send<Row>(planning: string, { name, text, values = [] }: pg.QueryConfig): Promise<Row[]> {
    if (this.ended) throw new Error('The transaction has ended.');
    if (planning !== this.planning) {
      this.sendBatch();
      this.leaveRunning(this.client.query(planning));
      this.planning = planning;
    }
    if (name) {
      if (!this.isBatchDue) process.nextTick(() => this.isBatchDue && this.sendBatch());
      this.isBatchDue = true;
      return (this.batch ??= new StatementBatch(this.client)).add({ name, text }, values.map(withQuickArray));
    }
    this.sendBatch();
    return (await this.client.query({ text, values: values.map(withQuickArray) })).rows as Row[];
  }

  private sendBatch(): void {
    this.batch?.send();
    this.batch = undefined;
    this.isBatchDue = false;
  }
}

export interface TransactionOptions {
  /**
   * Sends the work's first statements together with the request for the lock, which saves a round trip. They still run
   * under the lock, but with the time at which it was asked for. They must be prepared ones, for no large batch.
   */
  eager?: boolean;
}

/** A pool of one connection, which makes this process's transactions queue in order. */
export function createWriter(url: string, log: Logger): pg.Pool {
  const pool = new pg.Pool({
    ...connectionConfig(url, INDEXES_ONLY),
    max: 1,
    idleTimeoutMillis: 0,
    pipeline: true,
  });
  const warn = (err: Error): void => {
    if (!pool.ending) log.warn({ err }, 'lost the connection for transitions');
  };
  const watch = (client: pg.PoolClient): void => {
    // A connection that is lent out reports to its own listeners, not to the pool's.
    client.on('error', warn);
    (client as pg.PoolClient & pg.Client).connection.on('errorMessage', (error: pg.DatabaseError) => {
      if (error.code !== IN_FAILED_TRANSACTION) abortedBy.set(client, error);
    });
  };
  return pool.on('connect', watch).on('error', () => {});
}

export async function inTransaction<Tx extends Transaction, T>(
  writer: pg.Pool,
  create: (client: pg.PoolClient) => Tx,
  work: (tx: Tx) => Promise<T>,
  options: TransactionOptions,
): Promise<{ tx: Tx; result: T }> {
  const client = await writer.connect();
  const tx = create(client);
  try {
    const result = await tx.carryOut(() => work(tx), options);
    client.release();
    return { tx, result };
  } catch (error) {
    await client.query('ROLLBACK').then(
      () => client.release(),
      () => client.release(true),
    );
    throw error;
  }
}
