import type { InstanceFilter } from '@daywheel/core/api/instances';
import { DAY } from '@daywheel/core/time/duration';
import type { Parameters } from '../database/parameters';
import { taskFilterSql, TASKS } from './task-filter';

/** The condition on `instance i` that chooses a project's instances. A workflow's steps are never among them. */
export function instanceFilterSql(projectId: number, filter: InstanceFilter, parameters: Parameters): string {
  const { from, to, state, kind, task, search, owner, tag, backfill } = filter;
  const project = parameters.add(projectId);
  // Spelt out with OR, so that each value can use its own partial index.
  const oneOf = (column: string, values: string[]): string =>
    `(${[...new Set(values)].map((value) => `${column} = ${parameters.add(value)}`).join(' OR ')})`;
  return [
    `i.project_id = ${project} AND i.parent_id IS NULL`,
    from && `i.plan_date >= ${parameters.add(from)}`,
    to && `i.plan_date <= ${parameters.add(to)}`,
    // A task's own index goes by time. These bounds hold the dates in any zone.
    from && `i.plan_time > ${parameters.add(Date.parse(from) - DAY)}`,
    to && `i.plan_time < ${parameters.add(Date.parse(to) + 2 * DAY)}`,
    state?.length && oneOf('i.state', state),
    kind?.length && oneOf('i.kind', kind),
    backfill && `i.kind = 'backfill' AND i.origin = ${parameters.add(backfill)}`,
    task &&
      `i.task_id = (SELECT id FROM task WHERE project_id = ${project} AND name = ${parameters.add(task)})`,
    (search || owner || tag) &&
      `i.task_id IN (SELECT t.id FROM ${TASKS} WHERE ${taskFilterSql(projectId, { search, owner, tag }, parameters)})`,
  ]
    .filter(Boolean)
    .join(' AND ');
}
