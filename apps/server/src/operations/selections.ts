import type { InstanceFilter } from '@daywheel/core/api/instances';
import type { TaskFilter } from '@daywheel/core/api/tasks';
import { idsOf } from '@daywheel/core/ids-of';
import type { Queryable } from '@daywheel/engine/database/connection';
import { Parameters } from '@daywheel/engine/database/parameters';
import { instanceFilterSql } from '@daywheel/engine/lifecycle/reads/instance-filter';
import { taskFilterSql, TASKS } from '@daywheel/engine/lifecycle/reads/task-filter';
import { listedTasksSql } from '../tasks/task-list';

/** Those of these instances that pass the filter. */
export async function matchingInstances(
  db: Queryable,
  projectId: number,
  filter: InstanceFilter,
  ids: number[],
): Promise<number[]> {
  const { task, search, owner, tag, family } = filter;
  const parameters = new Parameters();
  const rows = await db.query<{ id: number }>(
    `SELECT i.id FROM ${TASKS} JOIN task_instance i ON i.task_id = t.id
     WHERE i.id = ANY(${parameters.add(ids)}::bigint[]) AND ${instanceFilterSql(projectId, filter, parameters)}
       AND ${taskFilterSql(projectId, { search, owner, tag, family }, parameters)}
       ${task ? `AND t.name = ${parameters.add(task)}` : ''} ORDER BY i.id`,
    parameters.values,
  );
  return idsOf(rows);
}

/** Those of these tasks that pass the filter. */
export async function matchingTasks(
  db: Queryable,
  projectId: number,
  filter: TaskFilter,
  tasks: string[],
): Promise<string[]> {
  const parameters = new Parameters();
  const rows = await db.query<{ name: string }>(
    `SELECT t.name FROM ${TASKS} WHERE t.name = ANY(${parameters.add(tasks)})
       AND ${listedTasksSql(projectId, filter, parameters)}
     ORDER BY t.name`,
    parameters.values,
  );
  return rows.map(({ name }) => name);
}
