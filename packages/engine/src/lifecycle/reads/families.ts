import type { Queryable } from '../../database/connection';

/** By name, the family of each of a project's tasks that a `for_each` gave. */
export async function familiesByTask(db: Queryable, projectId: number): Promise<Map<string, string>> {
  const rows = await db.query<{ family: string; names: string[] }>(
    `SELECT family, /* not null */ json_agg((SELECT name FROM task WHERE id = task_id)) AS names
     FROM task_family WHERE project_id = $1 GROUP BY family`,
    [projectId],
  );
  return new Map(rows.flatMap(({ family, names }) => names.map((name) => [name, family])));
}
