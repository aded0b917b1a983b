import type { Table } from './database';

/** Tables of one database. */
export interface TablesIn {
  database: string;
  /** The connection that leads there, unless a step names the server itself. */
  connection?: string;
  reads: string[];
  writes: string[];
  /** Those of `writes` whose rows it updates, and to which it adds none. */
  updates?: string[];
}

/** What a task's SQL names, and what it declares. Names that it declares without a connection are in `declared://`. */
export type NamedTables = TablesIn[];

/** A task's tables, once the names that it declares have been found in their databases. */
export interface PlacedTables {
  reads: Table[];
  writes: Table[];
  updates?: Table[];
}

export function updatedIn(groups: NamedTables | null): Table[] {
  return (groups ?? []).flatMap(({ database, updates = [] }) => updates.map((name) => ({ database, name })));
}
