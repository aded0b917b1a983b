import type { TaskState } from '@daywheel/core/lifecycle/states';
import type { Queryable } from '../../database/connection';

export interface TaskNode {
  id: number;
  projectId: number;
  project: string;
  task: string;
  state: TaskState;
  upstreams: number[];
}

/** These tasks and the online tasks below them, nearest first. */
export function loadTasksAndBelow(db: Queryable, taskIds: number[]): Promise<TaskNode[]> {
  return db.query(
    `WITH RECURSIVE below (id) AS (
       SELECT unnest($1::int[])
       UNION SELECT unnest(ARRAY(
         SELECT task_id FROM task_link WHERE upstream_id = below.id
           AND (SELECT state FROM task WHERE id = task_id) <> 'offline'
       )) FROM below
     )
     SELECT t.id, t.project_id AS "projectId", p.name AS project, t.name AS task, t.state,
       ARRAY(SELECT upstream_id FROM task_link WHERE task_id = t.id) AS upstreams
     FROM (SELECT id, row_number() OVER () AS place FROM below) b JOIN task t USING (id)
       JOIN project p ON p.id = t.project_id ORDER BY place`,
    [taskIds],
  );
}

/** The ids of all that lie above `from`, among `tasks`. */
export function above(tasks: TaskNode[], from: TaskNode[]): Set<number> {
  const upstreamsOf = new Map(tasks.map(({ id, upstreams }) => [id, upstreams]));
  const found = new Set(from.flatMap(({ upstreams }) => upstreams));
  for (const id of found) for (const upstream of upstreamsOf.get(id) ?? []) found.add(upstream);
  return found;
}
