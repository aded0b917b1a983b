import type { Engine } from '@daywheel/engine/runtime/engine';
import type { Caller } from '../auth/caller';

const isLinked = (own: string, other: string): string => `EXISTS (
  SELECT FROM task_link l WHERE l.${other} = n.task_id AND EXISTS (
    SELECT FROM task_table WHERE task_id = l.${own} AND table_id = n.table_id AND project_id = ANY($2) OFFSET 0) OFFSET 0)`;

/**
 * Whether a caller with a role in the projects $2, or with null in all, may know of the `task_table` row `n`. Anybody can
 * name a table, so another project's task shows only where a dependency links it to one of theirs on the same table.
 */
export const IS_SEEN = `($2::int[] IS NULL OR n.project_id = ANY($2)
  OR ${isLinked('task_id', 'upstream_id')} OR ${isLinked('upstream_id', 'task_id')})`;

/** A task that reads or writes a table. */
export interface Touch {
  tableId: string;
  taskId: number;
  projectId: number;
  project: string;
  task: string;
}

/** The writers, or the readers, of these tables that the caller may know of. */
export function tasksOfTables(
  engine: Engine,
  caller: Caller,
  tableIds: string[],
  writes: boolean,
  limit: number,
): Promise<Touch[]> {
  return engine.query<Touch>(
    `SELECT n.table_id AS "tableId", n.task_id AS "taskId", n.project_id AS "projectId", p.name AS project, t.name AS task
     FROM (
       SELECT n.table_id, n.task_id, n.project_id FROM unnest($1::uuid[]) wanted (id),
         LATERAL (SELECT * FROM task_table WHERE table_id = wanted.id AND writes = $3 OFFSET 0) n
       WHERE ${IS_SEEN} LIMIT $4
     ) n, LATERAL (SELECT name FROM task WHERE id = n.task_id OFFSET 0) t, project p
     WHERE p.id = n.project_id ORDER BY p.name, t.name`,
    [tableIds, caller.projectIds, writes, limit],
  );
}

export const nameIn = (projectId: number, touch: Touch): string =>
  touch.projectId === projectId ? touch.task : `${touch.project}/${touch.task}`;
