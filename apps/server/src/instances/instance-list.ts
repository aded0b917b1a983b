import type { Page } from '@daywheel/core/api/fields';
import type { InstancePageQuery, InstanceView } from '@daywheel/core/api/instances';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { parseDate } from '@daywheel/core/time/date';
import { findInstances, type Place } from '@daywheel/engine/lifecycle/reads/find-instances';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { toPage } from '../http/paging';
import { INSTANCE_COLUMNS, INSTANCE_JOINS, type InstanceRow, toInstanceView } from './instance-view';

export async function listInstances(
  engine: Engine,
  projectId: number,
  { order, after, limit, ...filter }: InstancePageQuery,
): Promise<Page<InstanceView>> {
  const extent = { order, after: after ? parseCursor(after) : undefined, limit: limit + 1 };
  const { items: ids, next } = toPage(
    await findInstances(engine, projectId, filter, extent),
    limit,
    ({ id }) => id,
    ({ date, planTime, id }) => `${date}_${planTime}_${id}`,
  );
  const rows = await engine.query<InstanceRow>(
    `SELECT ${INSTANCE_COLUMNS} FROM unnest($1::bigint[]) WITH ORDINALITY AS page (id, place)
     JOIN instance i USING (id) ${INSTANCE_JOINS} ORDER BY place`,
    [ids],
  );
  return { items: rows.map(toInstanceView), next };
}

function parseCursor(cursor: string): Place {
  const [, date, time, id] = /^([\d-]{10})_(-?\d{1,15})_(\d{1,15})$/.exec(cursor) ?? [];
  if (!date || !time || !id) throw new Refusal('invalid', msg('invalid_cursor'));
  return { date: parseDate(date), planTime: Number(time), id: Number(id) };
}
