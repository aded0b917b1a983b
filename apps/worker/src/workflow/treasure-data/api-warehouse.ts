import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Attempt } from '../../attempt';
import { quoteTable, replacing, type TableName } from '../sql-text';
import { TreasureDataApi } from './api';
import { runJob } from './jobs';
import { INSERT_LINE, type Query, type QueryResult, type Warehouse } from './warehouse';

const HEADER_COMMENTS = /^(?:\s*--[^\n]*\n)*/;

/** Treasure Data itself. */
export class ApiWarehouse implements Warehouse {
  readonly hasTablesWithoutColumns = true;
  private readonly api: TreasureDataApi;

  constructor(
    private readonly attempt: Attempt,
    server: { endpoint: string; password: string },
    private readonly database: string | undefined,
  ) {
    this.api = new TreasureDataApi(server, attempt);
  }

  resolve(name: TableName): TableName {
    return { database: this.databaseOf(name), table: name.table };
  }

  async hasTable(name: TableName): Promise<boolean> {
    const path = ['table', 'show', this.databaseOf(name), name.table];
    return (await this.api.call(path, { allow: 404, isJson: true })).status === 200;
  }

  async query(query: Query): Promise<QueryResult> {
    const { sql, destination, options } = query;
    const lead = destination && (await this.writingTo(destination, options.engine));
    return runJob(this.api, this.attempt, this.databaseOf({}), {
      ...query,
      sql: lead ? withLead(lead, sql) : sql,
    });
  }

  async preview(): Promise<void> {
    this.attempt.log.line('[daywheel] The option "preview" has no effect on Treasure Data.');
  }

  createDatabase(name: string): Promise<void> {
    return this.change(['database', 'create', name], 409);
  }

  dropDatabase(name: string): Promise<void> {
    return this.change(['database', 'delete', name], 404);
  }

  createTable(name: TableName): Promise<void> {
    return this.change(['table', 'create', this.databaseOf(name), name.table, 'log'], 409);
  }

  async emptyTable(name: TableName): Promise<void> {
    await this.dropTable(name);
    await this.createTable(name);
  }

  dropTable(name: TableName): Promise<void> {
    return this.change(['table', 'delete', this.databaseOf(name), name.table], 404);
  }

  /** A 404 means that an earlier try worked, and its answer was lost. */
  renameTable(name: TableName, to: string): Promise<void> {
    return this.change(['table', 'rename', this.databaseOf(name), name.table, to], 404, {
      overwrite: 'true',
    });
  }

  private async writingTo(
    { table, mode }: NonNullable<Query['destination']>,
    engine: 'presto' | 'hive',
  ): Promise<string> {
    if (engine === 'presto' && mode === 'replace') return replacing(quoteTable(table));
    await this.createTable(table);
    if (engine === 'presto') return `INSERT INTO ${quoteTable(table)}`;
    return `INSERT ${mode === 'replace' ? 'OVERWRITE' : 'INTO'} TABLE ${quoteTable(table, '`')}`;
  }

  private databaseOf({ database = this.database }: Partial<TableName>): string {
    if (database === undefined) throw new Refusal('invalid', msg('td_needs_database'));
    return database;
  }

  private async change(path: string[], allow: number, fields = {}): Promise<void> {
    await this.api.call(path, { fields, allow });
    this.attempt.log.line(path.join(' '));
  }
}

/**
 * Inserts the leading statement at Digdag's marker, or else after the comments at the top, which can hold the
 * job's settings.
 */
function withLead(lead: string, sql: string): string {
  return INSERT_LINE.test(sql)
    ? sql.replace(INSERT_LINE, () => lead)
    : sql.replace(HEADER_COMMENTS, (header) => `${header}${lead}\n`);
}
