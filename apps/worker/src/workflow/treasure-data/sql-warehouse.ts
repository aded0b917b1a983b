import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Attempt } from '../../attempt';
import type { Rows } from '../../sql/results';
import { runSql, type SqlConnection } from '../../sql/run-sql';
import { splitScript } from '@daywheel/core/sql/split';
import { isBlank } from '@daywheel/core/sql/tokens';
import { quoteName, quoteTable, replacing, type TableName } from '../sql-text';
import { INSERT_LINE, type Query, type QueryResult, type Warehouse } from './warehouse';

type Destination = NonNullable<Query['destination']>;

/** Treasure Data's operators on PostgreSQL, where its databases are schemas, or on MySQL. */
export class SqlWarehouse implements Warehouse {
  readonly hasTablesWithoutColumns: boolean;
  private readonly isPostgres: boolean;
  private readonly mark: string;

  constructor(
    private readonly attempt: Attempt,
    private readonly connection: SqlConnection,
    private readonly database: string | undefined,
  ) {
    this.isPostgres = connection.type === 'postgres';
    this.hasTablesWithoutColumns = this.isPostgres;
    this.mark = this.isPostgres ? '"' : '`';
  }

  /** The connection's own database needs no naming, and on PostgreSQL is no schema. */
  resolve({ database, table }: TableName): TableName {
    return database === this.connection.database ? { table } : { database, table };
  }

  async hasTable(table: TableName): Promise<boolean> {
    if (!this.isPostgres) return (await this.columnsOf(table)).length > 0;
    return (
      (await this.column('SELECT relname FROM pg_class WHERE oid = to_regclass($1)', [this.quote(table)]))
        .length > 0
    );
  }

  async query({ sql, destination, keepRows }: Query): Promise<QueryResult> {
    const script = destination ? await this.writingTo(destination, sql) : sql;
    return { ...(await this.runInDatabase(script, keepRows)), jobId: null };
  }

  async createDatabase(name: string): Promise<void> {
    await this.run(`CREATE SCHEMA IF NOT EXISTS ${quoteName(name, this.mark)}`);
  }

  async dropDatabase(name: string): Promise<void> {
    await this.run(`DROP SCHEMA IF EXISTS ${quoteName(name, this.mark)}${this.isPostgres ? ' CASCADE' : ''}`);
  }

  /** MySQL has no tables without columns, so there the first `insert_into` makes it. */
  async createTable(table: TableName): Promise<void> {
    if (this.hasTablesWithoutColumns) await this.run(`CREATE TABLE IF NOT EXISTS ${this.quote(table)} ()`);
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

  /** The statement that Digdag's mark is in, or else the first, gets the destination. */
  private async writingTo(destination: Destination, sql: string): Promise<string> {
    const dialect = this.connection.type;
    const statements = [...splitScript(sql, dialect)].map(({ text }) => text);
    const marked = statements.findIndex((text) => INSERT_LINE.test(text));
    const at =
      marked >= 0
        ? marked
        : Math.max(
            0,
            statements.findIndex((text) => !isBlank(text, dialect)),
          );
    const select = statements[at]!;
    return statements.with(at, `${await this.leadOf(destination, select)}\n${select}`).join(';');
  }

  /** As on Treasure Data, an insert makes a table that is missing, and goes by the names of columns. */
  private async leadOf({ table, mode }: Destination, select: string): Promise<string> {
    const existing = mode === 'insert' ? await this.columnsOf(table) : [];
    if (existing.length === 0) return replacing(this.quote(table));
    const { columns } = await this.runInDatabase(`SELECT * FROM (${select}\n) q LIMIT 0`);
    const places = columns.map((name) =>
      existing.includes(name)
        ? existing.indexOf(name)
        : existing.findIndex((it) => it.toLowerCase() === name.toLowerCase()),
    );
    const insert = `INSERT INTO ${this.quote(table)}`;
    if (!places.includes(-1))
      return `${insert} (${places.map((place) => quoteName(existing[place]!, this.mark)).join(', ')})`;
    if (places.every((place, index) => place === -1 || place === index)) return insert;
    throw new Refusal(
      'invalid',
      msg('column_not_in_table', {
        table: table.table,
        column: columns[places.indexOf(-1)]!,
        columns: existing,
      }),
    );
  }

  private columnsOf(name: TableName): Promise<string[]> {
    const { database = '', table } = this.resolve(name);
    const text = this.isPostgres
      ? 'SELECT attname FROM pg_attribute WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped ORDER BY attnum'
      : "SELECT column_name FROM information_schema.columns WHERE table_schema = coalesce(nullif(?, ''), database()) AND table_name = ? ORDER BY ordinal_position";
    return this.column(text, this.isPostgres ? [this.quote(name)] : [database, table]);
  }

  private async column(text: string, values: string[]): Promise<string[]> {
    const { rows } = await runSql(
      { connection: this.connection, statements: [{ text, values }], keepRows: Infinity },
      this.attempt,
    );
    return rows.map(([column]) => String(column));
  }

  private runInDatabase(text: string, keepRows = 0): Promise<Rows> {
    const { database } = this.resolve({ database: this.database, table: '' });
    if (database === undefined) return this.run(text, keepRows);
    return this.isPostgres
      ? this.run(text, keepRows, `${quoteName(database)}, public`)
      : this.run(`USE ${quoteName(database, '`')}; ${text}`, keepRows);
  }

  private quote(table: TableName): string {
    return quoteTable(this.resolve(table), this.mark);
  }

  private run(text: string, keepRows = 0, searchPath?: string): Promise<Rows> {
    return runSql(
      { connection: this.connection, statements: [{ text }], keepRows, searchPath },
      this.attempt,
    );
  }
}
