import type { Attempt } from '../../attempt';
import type { Rows } from '../../sql/results';
import { runSql, type SqlConnection } from '../../sql/run-sql';
import { quoteName, quoteTable, replacing, type TableName } from '../sql-text';
import type { Query, QueryResult, Warehouse } from './warehouse';

/** Treasure Data's operators on PostgreSQL, where its databases are schemas, or on MySQL. */
export class SqlWarehouse implements Warehouse {
  private readonly isPostgres: boolean;
  private readonly mark: string;

  constructor(
    private readonly attempt: Attempt,
    private readonly connection: SqlConnection,
    private readonly database: string | undefined,
  ) {
    this.isPostgres = connection.type === 'postgres';
    this.mark = this.isPostgres ? '"' : '`';
  }

  async query({ sql, destination, keepRows }: Query): Promise<QueryResult> {
    const use = this.useDatabase();
    const select = sql.trimEnd().replace(/;$/, '');
    const lead = destination ? await this.writingTo(destination, select) : '';
    return { ...(await this.run(`${use}${lead} ${select}`, keepRows)), jobId: null };
  }

  async createDatabase(name: string): Promise<void> {
    await this.run(`CREATE SCHEMA IF NOT EXISTS ${quoteName(name, this.mark)}`);
  }

  async dropDatabase(name: string): Promise<void> {
    await this.run(`DROP SCHEMA IF EXISTS ${quoteName(name, this.mark)}${this.isPostgres ? ' CASCADE' : ''}`);
  }

  /** MySQL has no tables without columns, so there the first `insert_into` makes it. */
  async createTable(table: TableName): Promise<void> {
    if (this.isPostgres) await this.run(`CREATE TABLE IF NOT EXISTS ${this.quote(table)} ()`);
  }

  /** Its columns stay, for queries that name them. */
  async emptyTable(table: TableName): Promise<void> {
    if ((await this.columnsOf(table)).length > 0) await this.run(`TRUNCATE TABLE ${this.quote(table)}`);
    else await this.createTable(table);
  }

  async dropTable(table: TableName): Promise<void> {
    await this.run(`DROP TABLE IF EXISTS ${this.quote(table)}`);
  }

  async renameTable(table: TableName, to: string): Promise<void> {
    const [from, target] = [this.quote(table), this.quote({ ...table, table: to })];
    const newName = this.isPostgres ? quoteName(to) : target;
    // The first statement fails if there is nothing to rename, before anything is dropped.
    await this.run(
      `DELETE FROM ${from} WHERE false; DROP TABLE IF EXISTS ${target}; ALTER TABLE ${from} RENAME TO ${newName}`,
    );
  }

  /** As on Treasure Data, an insert makes a table that is missing, and goes by the names of columns. */
  private async writingTo(
    { table, mode }: NonNullable<Query['destination']>,
    select: string,
  ): Promise<string> {
    const existing = mode === 'insert' ? await this.columnsOf(table) : [];
    if (existing.length === 0) return replacing(this.quote(table));
    const { columns } = await this.run(`${this.useDatabase()}SELECT * FROM (${select}\n) q LIMIT 0`);
    const areNamed = columns.every((name) => existing.includes(name));
    const list = areNamed ? ` (${columns.map((name) => quoteName(name, this.mark)).join(', ')})` : '';
    return `INSERT INTO ${this.quote(table)}${list}`;
  }

  private async columnsOf(name: TableName): Promise<string[]> {
    const { database = '', table } = this.resolve(name);
    const text = this.isPostgres
      ? 'SELECT attname FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped'
      : "SELECT column_name FROM information_schema.columns WHERE table_schema = coalesce(nullif(?, ''), database()) AND table_name = ?";
    const values = this.isPostgres ? [this.quote(name)] : [database, table];
    const { rows } = await runSql(
      { connection: this.connection, statements: [{ text, values }], keepRows: Infinity },
      this.attempt,
    );
    return rows.map(([column]) => String(column));
  }

  private useDatabase(): string {
    const { database } = this.resolve({ database: this.database, table: '' });
    if (database === undefined) return '';
    return this.isPostgres
      ? `SET search_path TO ${quoteName(database)}, public; `
      : `USE ${quoteName(database, '`')}; `;
  }

  /** The connection's own database needs no naming, and on PostgreSQL is no schema. */
  private resolve({ database, table }: TableName): TableName {
    return database === this.connection.database ? { table } : { database, table };
  }

  private quote(table: TableName): string {
    return quoteTable(this.resolve(table), this.mark);
  }

  private run(text: string, keepRows = 0): Promise<Rows> {
    return runSql({ connection: this.connection, statements: [{ text }], keepRows }, this.attempt);
  }
}
