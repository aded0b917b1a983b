import type { Queryable } from '../../database/connection';

/** The variables `v` that are set, each with the change `c` that holds its value. */
export const SET_VARIABLES = 'variable v JOIN variable_change c ON c.id = v.change_id';

export interface StoredVariable {
  name: string;
  value: string;
  updatedAt: number;
  updatedBy: string;
}

export function listVariables(db: Queryable, projectId: number): Promise<StoredVariable[]> {
  return db.query(
    `SELECT v.name, /* not null */ c.value, c.changed_at AS "updatedAt", c.changed_by AS "updatedBy"
     FROM ${SET_VARIABLES} WHERE v.project_id = $1 ORDER BY v.name`,
    [projectId],
  );
}

export async function variableNames(db: Queryable, projectId: number): Promise<string[]> {
  const rows = await db.query<{ name: string }>('SELECT name FROM variable WHERE project_id = $1', [
    projectId,
  ]);
  return rows.map(({ name }) => name);
}
