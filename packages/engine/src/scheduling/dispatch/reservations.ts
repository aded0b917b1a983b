import type { Queryable } from '../../database/connection';

/** True if the pool is reserved, and not for this project. Both are SQL expressions. */
export const isShutOut = (pool: string, projectId: string): string =>
  `EXISTS (SELECT FROM pool reserved WHERE reserved.name = ${pool} AND ${projectId} <> ALL(reserved.project_ids) OFFSET 0)`;

/** The pools that are reserved for other projects. */
export async function poolsClosedTo(db: Queryable, projectId: number): Promise<Set<string>> {
  const rows = await db.query<{ name: string }>('SELECT name FROM pool WHERE $1::int <> ALL(project_ids)', [
    projectId,
  ]);
  return new Set(rows.map(({ name }) => name));
}

/** The projects that each reserved pool is for. */
export async function readReservations(db: Queryable): Promise<Map<string, Set<number>>> {
  const rows = await db.query<{ name: string; ids: number[] }>(
    'SELECT name, /* not null */ project_ids AS ids FROM pool WHERE project_ids IS NOT NULL',
  );
  return new Map(rows.map(({ name, ids }) => [name, new Set(ids)]));
}
