import type { Page } from '@daywheel/core/api/fields';
import type { InstanceFilter, InstancePageQuery, InstanceView } from '@daywheel/core/api/instances';
import { MAX_COUNTED_INSTANCES } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import { parseDate } from '@daywheel/core/time/date';
import { Parameters } from '@daywheel/engine/database/parameters';
import type { Engine } from '@daywheel/engine/engine';
import { instanceFilterSql } from '@daywheel/engine/filters/instance-filter';
import { taskFilterSql, TASKS } from '@daywheel/engine/filters/task-filter';
import { toPage } from '../http/paging';
import { INSTANCE_COLUMNS, INSTANCE_JOINS, type InstanceRow, toInstanceView } from './instance-view';

const FEW_TASKS = 100;

export async function listInstances(
  engine: Engine,
  projectId: number,
  query: InstancePageQuery,
): Promise<Page<InstanceView>> {
  const { task, search, owner, tag, ...others } = query;
  const taskIds = await fewTasks(engine, projectId, { task, search, owner, tag });
  const parameters = new Parameters();
  const conditions = [instanceFilterSql(projectId, taskIds ? others : query, parameters)];
  // In the order of the index that serves it: each task's own, or the project's by day.
  const keys = ['i.plan_date', 'i.plan_time', 'i.id'].slice(taskIds ? 1 : 0);
  const [direction, beyond] = query.order === 'newest' ? ['DESC', '<'] : ['ASC', '>'];
  if (query.after) {
    const last = parseCursor(query.after).slice(-keys.length);
    conditions.push(`(${keys.join()}) ${beyond} (${last.map((value) => parameters.add(value)).join()})`);
  }
  const firstPage = `ORDER BY ${keys.map((key) => `${key} ${direction}`).join()} LIMIT ${query.limit + 1}`;
  const chosen = `SELECT * FROM instance i WHERE ${conditions.join(' AND ')}`;
  const source = taskIds
    ? `SELECT i.* FROM unnest(${parameters.add(taskIds)}::int[]) AS few (id), LATERAL (${chosen} AND i.task_id = few.id ${firstPage}) i`
    : chosen;
  const rows = await engine.query<InstanceRow & { cursor: string }>(
    `SELECT ${INSTANCE_COLUMNS}, concat_ws('_', i.plan_date, i.plan_time, i.id) AS cursor
     FROM (${source} ${firstPage}) i ${INSTANCE_JOINS} ${firstPage}`,
    parameters.values,
  );
  return toPage(
    rows,
    query.limit,
    ({ cursor: _cursor, ...row }) => toInstanceView(row),
    ({ cursor }) => cursor,
  );
}

/** The tasks that a filter narrows down to, if they are few. To find theirs by day would read all of history. */
async function fewTasks(
  engine: Engine,
  projectId: number,
  { task, ...filter }: Pick<InstanceFilter, 'task' | 'search' | 'owner' | 'tag'>,
): Promise<number[] | null> {
  if (!task && !Object.values(filter).some(Boolean)) return null;
  const parameters = new Parameters();
  const named = task ? `AND t.name = ${parameters.add(task)}` : '';
  const tasks = await engine.query<{ id: number }>(
    `SELECT t.id FROM ${TASKS} WHERE ${taskFilterSql(projectId, filter, parameters)} ${named} LIMIT ${FEW_TASKS + 1}`,
    parameters.values,
  );
  return tasks.length > FEW_TASKS ? null : tasks.map(({ id }) => id);
}

function parseCursor(cursor: string): string[] {
  const [, date, time, id] = /^([\d-]{10})_(-?\d{1,15})_(\d{1,15})$/.exec(cursor) ?? [];
  if (!date || !time || !id) throw new Refusal('invalid', 'after: This is not the `next` of a page.');
  return [parseDate(date), time, id];
}

export async function countInstances(
  engine: Engine,
  projectId: number,
  filter: InstanceFilter,
): Promise<{ count: number; capped: boolean }> {
  const parameters = new Parameters();
  const chosen = instanceFilterSql(projectId, filter, parameters);
  const [row] = await engine.query<{ count: number }>(
    `SELECT count(*) FROM (SELECT FROM instance i WHERE ${chosen} LIMIT ${MAX_COUNTED_INSTANCES + 1}) counted`,
    parameters.values,
  );
  return { count: Math.min(row!.count, MAX_COUNTED_INSTANCES), capped: row!.count > MAX_COUNTED_INSTANCES };
}
