import pg from 'pg';
import type { Logger } from 'pino';
import { connectionConfig, type Queryable } from './connection';
import type { Signal } from './signals';

/** SQL that is prepared once per connection. Every join in it must be an index look-up. */
export interface Statement {
  name: string;
  text: string;
}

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

const LARGE_BATCH = 256;
const LONGEST_COMPUTING_MS = 50;
/** Tables smaller than this are fast under any plan, so their growth does not cause new plans. */
const TINY_TABLE_BYTES = 128 * 1024;
const MAGNITUDES = ['task', 'version', 'instance', 'dependency', 'attempt']
  .map((table) => `floor(ln(pg_relation_size('${table}') + ${TINY_TABLE_BYTES}) / ln(2))`)
  .join(', ');
const LOCK: Statement = {
  name: 'lock',
  text: `SELECT pg_advisory_xact_lock(hashtext('daywheel.transitions')) AS locked, concat_ws(' ', ${MAGNITUDES}) AS sizes`,
};
const plannedFor = new WeakMap<pg.PoolClient, string | undefined>();

async function begin(client: pg.PoolClient): Promise<void> {
  const [, { rows }] = await Promise.all([
    client.query('BEGIN'),
    client.query<{ locked: unknown; sizes: string }>(LOCK),
  ]);
  if (plannedFor.get(client) !== rows[0]?.sizes) await client.query('DISCARD PLANS');
  plannedFor.set(client, rows[0]?.sizes);
}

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
 * Statements go out at once and run in order, so `Promise.all` lets the database work while the next is made.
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
  private planning = PLAN_WITH_INDEXES;

  constructor(
    private readonly client: pg.PoolClient,
    readonly now: number,
  ) {}

  query<Row>(text: string, values: unknown[] = []): Promise<Row[]> {
    return this.send(PLAN_FREELY, { text, values });
  }

  run<Row>(statement: Statement, values: unknown[]): Promise<Row[]> {
    const isLarge = values.some((value) => Array.isArray(value) && value.length > LARGE_BATCH);
    return this.send(PLAN_WITH_INDEXES, {
      name: isLarge ? undefined : statement.name,
      text: statement.text,
      values,
    });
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

  private async send<Row>(planning: string, query: pg.QueryConfig): Promise<Row[]> {
    if (this.ended) throw new Error('The transaction has ended.');
    const switched = planning === this.planning ? undefined : this.client.query(planning);
    this.planning = planning;
    const [, result] = await Promise.all([
      switched,
      this.client.query({ ...query, values: query.values?.map(withQuickArray) }),
    ]);
    return result.rows as Row[];
  }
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
  // A connection that is lent out reports to its own listeners, not to the pool's.
  return pool.on('connect', (client) => client.on('error', warn)).on('error', () => {});
}

export async function inTransaction<Tx extends Transaction, T>(
  writer: pg.Pool,
  create: (client: pg.PoolClient) => Tx,
  work: (tx: Tx) => Promise<T>,
): Promise<{ tx: Tx; result: T }> {
  const client = await writer.connect();
  try {
    // The time is read under the lock, so that history is in order.
    await begin(client);
    const tx = create(client);
    const result = await work(tx).finally(() => (tx.ended = true));
    await client.query('COMMIT');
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
