import type { Page } from '@daywheel/core/api/fields';
import type { InstanceFilter, InstancePageQuery, InstanceView } from '@daywheel/core/api/instances';
import { MAX_COUNTED_INSTANCES } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import { parseDate } from '@daywheel/core/time/date';
import { Parameters } from '@daywheel/engine/database/parameters';
import type { Engine } from '@daywheel/engine/engine';
import { instanceFilterSql } from '@daywheel/engine/filters/instance-filter';
import { toPage } from '../http/paging';
import { INSTANCE_COLUMNS, INSTANCE_JOINS, type InstanceRow, toInstanceView } from './instance-view';

export async function listInstances(
  engine: Engine,
  projectId: number,
  query: InstancePageQuery,
): Promise<Page<InstanceView>> {
  const parameters = new Parameters();
  const conditions = [instanceFilterSql(projectId, query, parameters)];
  // In the order of the index that serves it: a task's own, or the project's by day.
  const keys = ['i.plan_date', 'i.plan_time', 'i.id'].slice(query.task ? 1 : 0);
  const [direction, beyond] = query.order === 'newest' ? ['DESC', '<'] : ['ASC', '>'];
  if (query.after) {
    const last = parseCursor(query.after).slice(-keys.length);
    conditions.push(`(${keys.join()}) ${beyond} (${last.map((value) => parameters.add(value)).join()})`);
  }
  const order = keys.map((key) => `${key} ${direction}`).join();
  const rows = await engine.query<InstanceRow & { cursor: string }>(
    `SELECT ${INSTANCE_COLUMNS}, concat_ws('_', i.plan_date, i.plan_time, i.id) AS cursor
     FROM (SELECT * FROM instance i WHERE ${conditions.join(' AND ')} ORDER BY ${order} LIMIT ${query.limit + 1}) i
     ${INSTANCE_JOINS} ORDER BY ${order}`,
    parameters.values,
  );
  return toPage(
    rows,
    query.limit,
    ({ cursor: _cursor, ...row }) => toInstanceView(row),
    ({ cursor }) => cursor,
  );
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
