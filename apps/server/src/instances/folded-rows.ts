// A list in which the instances of one family, plan time and run group share a row. It stands where the first would.
import type { StateCounts } from '@daywheel/core/api/fields';
import type { InstanceFilter, ListedInstance } from '@daywheel/core/api/instances';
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

/** Instances of one row that are in one state. */
interface Part {
  family: string;
  runGroupId: number;
  state: InstanceState;
  count: number;
  lowestId: number;
  highestId: number;
}

/** A row, as far as it has been read. */
interface Group {
  first: Place;
  /** None if its task has no family. */
  parts: Part[];
}

/** Adds the places to their groups, which stay in the order of their first places. */
async function addPlaces(
  engine: Engine,
  groups: Map<string | number, Group>,
  places: Place[],
): Promise<void> {
  const parts = await engine.query<Part & { ids: number[]; key: string }>(
    `SELECT f.family, i.run_group_id AS "runGroupId", i.state, count(*), min(i.id) AS "lowestId", max(i.id) AS "highestId",
       to_json(array_agg(i.id)) AS ids, /* not null */ concat_ws(' ', i.plan_date, i.plan_time, i.run_group_id, f.family) AS key
     FROM instance i JOIN task_family f ON f.task_id = i.task_id WHERE i.id = ANY($1::bigint[])
     GROUP BY f.family, i.plan_date, i.plan_time, i.run_group_id, i.state`,
    [`{${idsOf(places).join()}}`],
  );
  const keys = new Map<number, string>();
  for (const { ids, key } of parts) for (const id of ids) keys.set(id, key);
  for (const first of places) {
    const key = keys.get(first.id) ?? first.id;
    if (!groups.has(key)) groups.set(key, { first, parts: [] });
  }
  for (const part of parts) groups.get(part.key)!.parts.push(part);
}

/** All the listed instances of a family's row, also those that were not read. */
function wholeRow(
  engine: Engine,
  projectId: number,
  filter: InstanceFilter,
  { first: { date, planTime }, parts }: Group,
): Promise<Omit<Part, 'family' | 'runGroupId'>[]> {
  const { search, owner, tag } = filter;
  const { family, runGroupId } = parts[0]!;
  const parameters = new Parameters();
  return engine.query(
    `SELECT i.state, count(*), min(i.id) AS "lowestId", max(i.id) AS "highestId" FROM ${TASKS}, LATERAL (
       SELECT id, state FROM task_instance i WHERE i.task_id = t.id AND i.plan_time = ${parameters.add(planTime)}
         AND i.run_group_id = ${parameters.add(runGroupId)}
         AND ${instanceFilterSql(projectId, { ...filter, from: date, to: date }, parameters)} OFFSET 0
     ) i WHERE ${taskFilterSql(projectId, { search, owner, tag, family }, parameters)} GROUP BY i.state`,
    parameters.values,
  );
}

function rowOf({ first, parts }: Group, counts: Pick<Part, 'state' | 'count'>[]): Row {
  if (counts.reduce((sum, { count }) => sum + count, 0) < 2) return first;
  const states: StateCounts = {};
  for (const { state, count } of counts) states[state] = (states[state] ?? 0) + count;
  return { ...first, fold: { family: parts[0]!.family, states } };
}

/** A page ends early once it stands for `MAX_COUNTED_INSTANCES`, which bounds its cost. */
export async function findFoldedRows(
  engine: Engine,
  projectId: number,
  filter: InstanceFilter,
  { order, after, limit }: Extent,
): Promise<Rows> {
  const found = new Map<string | number, Group>();
  /** The last instance that was read, unless the list has ended. */
  let last: Place | undefined;
  let room = MAX_COUNTED_INSTANCES;
  let size = limit + 1;
  do {
    const most = Math.min(size, room);
    const places = await findInstances(engine, projectId, filter, {
      order,
      after: last ?? after,
      limit: most,
    });
    await addPlaces(engine, found, places);
    last = places[most - 1];
    room -= most;
    size *= GROWTH;
  } while (last && room > 0 && found.size <= limit);

  const groups = [...found.values()];
  const rows: Row[] = [];
  for (const group of groups.slice(0, limit)) {
    const { id, planTime } = group.first;
    // Only a row at either end of what was read may have instances beyond it.
    const mayBeCut = group.parts.length > 0 && [after?.planTime, last?.planTime].includes(planTime);
    const parts = mayBeCut ? await wholeRow(engine, projectId, filter, group) : group.parts;
    const wasShown =
      planTime === after?.planTime &&
      parts.some(({ lowestId, highestId }) => (order === 'newest' ? highestId > id : lowestId < id));
    if (!wasShown) rows.push(rowOf(group, parts));
  }
  const next = groups.length > limit ? groups[limit - 1]!.first : last;
  return rows.length === 0 && next
    ? findFoldedRows(engine, projectId, filter, { order, after: next, limit })
    : { rows, next };
}
