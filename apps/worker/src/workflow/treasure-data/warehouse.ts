import type { OptionsOf } from '@daywheel/workflow/operators/table';
import type { Rows } from '../../sql/results';
import type { TableName } from '../sql-text';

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
  query(query: Query): Promise<QueryResult>;
  createDatabase(name: string): Promise<void>;
  dropDatabase(name: string): Promise<void>;
  createTable(table: TableName): Promise<void>;
  emptyTable(table: TableName): Promise<void>;
  dropTable(table: TableName): Promise<void>;
  /** Replaces any table that has the new name. */
  renameTable(table: TableName, to: string): Promise<void>;
}
