import type { TableRef } from '@daywheel/core/api/tables';
import { partsOfDatabase } from '@daywheel/core/definition/tables/database';
import { DATABASES } from '@daywheel/core/sql/databases';
import type { Caller } from '../auth/caller';

/** A table, as one project's tasks name it. */
export interface StoredTable {
  id: string;
  name: string;
  database: string;
  projectId: number;
  project: string;
}

/** The columns of a `StoredTable`, from the `task_table` row `n`. */
export const STORED_TABLE = `n.table_id AS id, n.name, n.database, n.project_id AS "projectId",
  /* not null */ (SELECT name FROM project WHERE id = n.project_id) AS project`;

/** The name of the row `n` as it is compared with what people type. */
export const PLAIN_NAME = `lower(replace(n.name, '"', ''))`;

export const withoutQuotes = (typed: string): string => typed.trim().replace(/["`]/g, '');

/** A name as it is copied from a script. A placeholder stands for a part that is filled in at run time. */
export const plainName = (typed: string): string =>
  withoutQuotes(typed.replace(/\$\{[^}]*\}|\$\[[^\]]*\]/g, '*'));

/** A connection's host is for developers, as in the list of connections. */
function shownDatabase({ database, projectId }: StoredTable, caller: Caller): string | null {
  const parts = partsOfDatabase(database);
  if (parts.type === 'declared') return null;
  if (parts.type === 'unset') return parts.connection;
  if (caller.has('developer', projectId)) return database;
  const kind = parts.type === 'treasure_data' ? 'Treasure Data' : DATABASES[parts.type].label;
  return [kind, parts.database].filter(Boolean).join(' / ');
}

export function tableRefOf(table: StoredTable, caller: Caller): TableRef {
  return { id: table.id, table: table.name, project: table.project, database: shownDatabase(table, caller) };
}
