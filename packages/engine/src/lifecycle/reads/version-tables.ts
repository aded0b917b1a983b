import type { Table } from '@daywheel/core/definition/tables/database';
import type { NamedTables, PlacedTables } from '@daywheel/core/definition/tables/named-tables';
import type { Queryable } from '../../database/connection';

interface Row {
  id: number;
  /** Null for a version that names the same tables as its task's current one, or whose SQL was never read. */
  own: NamedTables | null;
  current: NamedTables | null;
  placed: (Table & { writes: boolean })[] | null;
}

/** What these versions read and write, by their ids. */
export async function tablesOfVersions(
  db: Queryable,
  versionIds: number[],
): Promise<Map<number, PlacedTables>> {
  const rows = await db.query<Row>(
    `SELECT v.id, CASE WHEN v.tables IS DISTINCT FROM c.tables OR t.state = 'offline' THEN v.tables END AS own, c.tables AS current,
       (SELECT json_agg(json_build_object('database', database, 'name', name, 'writes', writes) ORDER BY database, name)
        FROM task_table WHERE task_id = t.id) AS placed
     FROM version v JOIN task t ON t.id = v.task_id LEFT JOIN version c ON c.id = t.version_id WHERE v.id = ANY($1::int[])`,
    [versionIds],
  );
  return new Map(rows.map((row) => [row.id, tablesOf(row)]));
}

function tablesOf({ own, current, placed }: Row): PlacedTables {
  const side = (key: 'reads' | 'writes'): Table[] => {
    if (!own) {
      const tables = (placed ?? []).filter(({ writes }) => writes === (key === 'writes'));
      return tables.map(({ database, name }) => ({ database, name }));
    }
    return own.flatMap((group) => {
      // Only the current version is read again when a connection changes.
      const now = group.connection && current?.find(({ connection }) => connection === group.connection);
      return group[key].map((name) => ({ database: now ? now.database : group.database, name }));
    });
  };
  return { reads: side('reads'), writes: side('writes') };
}
