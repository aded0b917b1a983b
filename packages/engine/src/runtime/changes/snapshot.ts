import type { Queryable } from '../../database/connection';

/** A plan that is made in place may read or compute this many items. About as many can change in one turn. */
export const IN_PLACE_ITEMS = 1000;
/** A statement that reads much and returns little also makes a request large. */
const IN_PLACE_STATEMENT_MS = 250;
const QUERY_CANCELED = '57014';

/** Ends a plan that is made in place, to have it made apart. */
export class TooLargeInPlace extends Error {}

/** What a plan reads from. Nothing in it changes meanwhile. */
export class Snapshot implements Queryable {
  /** What is to be stored once the snapshot has ended. */
  readonly leftovers: ((db: Queryable) => Promise<void>)[] = [];

  constructor(
    private readonly db: Queryable,
    readonly now: number,
    private allowance = Infinity,
  ) {}

  /** Plans on this thread, for as long as the request proves small. `db` is in a transaction. */
  static async inPlace<T>(db: Queryable, now: number, plan: (snapshot: Snapshot) => Promise<T>): Promise<T> {
    try {
      const [, planned] = await Promise.all([
        db.query(`SET LOCAL statement_timeout TO ${IN_PLACE_STATEMENT_MS}`),
        plan(new Snapshot(db, now, IN_PLACE_ITEMS)),
      ]);
      await db.query('SET LOCAL statement_timeout TO DEFAULT');
      return planned;
    } catch (error) {
      throw (error as { code?: unknown }).code === QUERY_CANCELED ? new TooLargeInPlace() : error;
    }
  }

  async query<Row>(sql: string, params?: unknown[]): Promise<Row[]> {
    const rows = await this.db.query<Row>(this.allowance === Infinity ? sql : firstRowsOf(sql), params);
    this.weigh(rows.length);
    return rows;
  }

  /** Stores a costly result for later plans, also after a preview or a refusal. A plan that is made in place stores nothing. */
  afterwards(store: (db: Queryable) => Promise<void>): void {
    this.leftovers.push(store);
  }

  async readUpTo<Items extends { size: number }>(
    limit: number,
    read: (limit: number) => Promise<Items>,
  ): Promise<Items> {
    const items = await read(Math.min(limit, this.allowance + 1));
    if (items.size > this.allowance) throw new TooLargeInPlace();
    return items;
  }

  /** Call this before work that the rows read do not account for, such as parsing tasks or listing slots. */
  weigh(items: number): void {
    if (this.allowance === Infinity) return;
    this.allowance -= items;
    if (this.allowance < 0) throw new TooLargeInPlace();
  }
}

/** `MATERIALIZED` keeps the limit from changing the query's plan. The rows past it are still not computed. */
function firstRowsOf(sql: string): string {
  return `WITH planned AS MATERIALIZED (${sql}\n) SELECT * FROM planned LIMIT ${IN_PLACE_ITEMS + 1}`;
}
