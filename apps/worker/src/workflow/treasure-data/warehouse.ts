import type { OptionsOf } from '@daywheel/workflow/operators/table';
import type { Rows } from '../../sql/results';
import type { TableName } from '../sql-text';

/** Digdag's mark for the place where `insert_into` and `create_table` put their statement. */
export const INSERT_LINE = /^--\s*DIGDAG_INSERT_LINE.*/m;

export interface Query {
  sql: string;
  options: OptionsOf<'td_for_each'>;
  destination?: { table: TableName; mode: 'insert' | 'replace' };
  /** How many rows to hand back. */
  keepRows: number;
}

export interface QueryResult extends Rows {
  /** Null where queries are not jobs. */
  jobId: string | null;
}

/** What the Treasure Data operators run on. Making what exists, or dropping what does not, is no fault. */
export interface Warehouse {
  /** Whether `createTable` makes anything. */
  readonly hasTablesWithoutColumns: boolean;
  /** The one name that a table has here, however it was written. Refuses one that lacks a database which it needs. */
  resolve(table: TableName): TableName;
  hasTable(table: TableName): Promise<boolean>;
  query(query: Query): Promise<QueryResult>;
  /** Logs a table's first rows. */
  preview(table: TableName): Promise<void>;
  createDatabase(name: string): Promise<void>;
  dropDatabase(name: string): Promise<void>;
  createTable(table: TableName): Promise<void>;
  emptyTable(table: TableName): Promise<void>;
  dropTable(table: TableName): Promise<void>;
  /** Replaces any table that has the new name. Check first that there is a table to rename. */
  renameTable(table: TableName, to: string): Promise<void>;
}
