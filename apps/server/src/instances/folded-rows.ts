// A list in which the instances of one family, plan time and run group share a row. It stands where the first would.
import type { StateCounts } from '@daywheel/core/api/fields';
import type { InstanceFilter, ListedInstance } from '@daywheel/core/api/instances';
import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { MAX_COUNTED_INSTANCES } from '@daywheel/core/limits';
import { Parameters } from '@daywheel/engine/database/parameters';
import { type Extent, findInstances, type Place } from '@daywheel/engine/lifecycle/reads/find-instances';
import { instanceFilterSql } from '@daywheel/engine/lifecycle/reads/instance-filter';
import { taskFilterSql, TASKS } from '@daywheel/engine/lifecycle/reads/task-filter';
import type { Engine } from '@daywheel/engine/runtime/engine';

/** Each look at the list reads so many times more instances than the one before. */
const GROWTH = 8;

export type Row = Place & Pick<ListedInstance, 'fold'>;

export interface Rows {
  rows: Row[];
  /** Where the next page begins, if there may be one. */
  next?: Place;
}

interface Member {
  id: number;
  state: InstanceState;
  family: string;
  runGroupId: number;
}

type Found = Place & Partial<Member>;

async function withFamilies(engine: Engine, places: Place[]): Promise<Found[]> {
  const rows = await engine.query<Member>(
    `SELECT i.id, i.state, f.family, i.run_group_id AS "runGroupId"
     FROM instance i JOIN task_family f ON f.task_id = i.task_id WHERE i.id = ANY($1::bigint[])`,
    [idsOf(places)],
  );
  const members = new Map(rows.map((row) => [row.id, row]));
  return places.map((place) => ({ ...place, ...members.get(place.id) }));
}

/** All the listed instances that share a row with this one. */
function membersOf(
  engine: Engine,
  projectId: number,
  filter: InstanceFilter,
  { family, date, planTime, runGroupId }: Found,
): Promise<Pick<Member, 'id' | 'state'>[]> {
  const { search, owner, tag } = filter;
  const parameters = new Parameters();
  return engine.query(
    `SELECT i.id, i.state FROM ${TASKS}, LATERAL (
       SELECT id, state FROM task_instance i WHERE i.task_id = t.id AND i.plan_time = ${parameters.add(planTime)}
         AND i.run_group_id = ${parameters.add(runGroupId)}
         AND ${instanceFilterSql(projectId, { ...filter, from: date, to: date }, parameters)} OFFSET 0
     ) i WHERE ${taskFilterSql(projectId, { search, owner, tag, family }, parameters)}`,
    parameters.values,
  );
}

function rowOf({ date, planTime, id, family }: Found, members: Partial<Member>[]): Row {
  if (members.length < 2) return { date, planTime, id };
  const states: StateCounts = {};
  for (const { state } of members) states[state!] = (states[state!] ?? 0) + 1;
  return { date, planTime, id, fold: { family: family!, states } };
}

/** A page ends early once it stands for `MAX_COUNTED_INSTANCES`, which bounds its cost. */
export async function findFoldedRows(
  engine: Engine,
  projectId: number,
  filter: InstanceFilter,
  { order, after, limit }: Extent,
): Promise<Rows> {
  const isBefore = (id: number, other: number): boolean => (order === 'newest' ? id > other : id < other);
  const found: Found[] = [];
  const group = (): [Found, ...Found[]][] =>
    groupBy(found, ({ id, family, date, planTime, runGroupId }) =>
      family === undefined ? id : `${date} ${planTime} ${runGroupId} ${family}`,
    );
  let hasMore = true;
  for (let size = limit + 1; hasMore && found.length < MAX_COUNTED_INSTANCES; size *= GROWTH) {
    const most = Math.min(size, MAX_COUNTED_INSTANCES - found.length);
    const extent = { order, after: found.at(-1) ?? after, limit: most };
    const places = await findInstances(engine, projectId, filter, extent);
    found.push(...(await withFamilies(engine, places)));
    hasMore = places.length === most;
    if (group().length > limit) break;
  }

  const groups = group();
  const last = hasMore ? found.at(-1) : undefined;
  const rows: Row[] = [];
  for (const seen of groups.slice(0, limit)) {
    const [first] = seen;
    // Only a row at either end of what was read may have instances beyond it.
    const mayBeCut = first.family && [after?.planTime, last?.planTime].includes(first.planTime);
    const members = mayBeCut ? await membersOf(engine, projectId, filter, first) : seen;
    const wasShown = first.planTime === after?.planTime && members.some(({ id }) => isBefore(id, first.id));
    if (!wasShown) rows.push(rowOf(first, members));
  }
  const next = groups.length > limit ? groups[limit - 1]![0] : last;
  return rows.length === 0 && next
    ? findFoldedRows(engine, projectId, filter, { order, after: next, limit })
    : { rows, next };
}
