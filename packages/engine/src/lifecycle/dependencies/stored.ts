// The only way to read dependencies, which lie in two tables: `dependency` for single slots, and `dependency_range`.
//
// Each fragment is a subquery of stretches. A stretch is `slots` slots, `step` apart from `slot_time` on, that one
// instance waits for and that stand alike. Its other columns are those of `dependency`. `range_row` and `place` say
// where it is stored, and are null for a row of `dependency`. Only such a row can await another slot than its own.

/** How many instances may share a range. An instance's ranges are looked for this far below its id. */
export const MOST_SHARING = 32;

export const STRETCH_COLUMNS =
  'range_row, place, instance_id, upstream_id, run_group_id, slot_time, awaited_time, step, slots, met, waived, missing, on_previous';

/** The instance `i` is waiting to start, or gave up waiting. Any other is not judged again until it is rerun. */
export const NOT_STARTED =
  "(i.state IN ('waiting', 'queued', 'retrying', 'paused') OR i.reason IS NOT DISTINCT FROM 'wait_timeout')";

/** The plan time of the last slot of the stretch `d`. */
export const LAST_TIME = '(d.awaited_time + (d.slots - 1) * d.step)';

/** The stretch `d` awaits the slot at this time. */
export const awaitsTime = (time: string): string =>
  `${time} BETWEEN d.awaited_time AND ${LAST_TIME} AND (${time} - d.awaited_time) % d.step = 0`;

/** The places of the stretch `d` in its range. */
export const PLACES = 'int4range(d.place, d.place + d.slots)';

export const singlesWhere = (condition: string): string => `
  SELECT NULL::tid AS range_row, NULL::int AS place, instance_id, upstream_id, run_group_id, slot_time, awaited_time,
    1::bigint AS step, 1 AS slots, met, waived, missing, on_previous
  FROM dependency stored WHERE ${condition}`;

const IS_SHARED = 'stored.last_instance_id > stored.instance_id';
const TIME_OF_PART = 'stored.first_time + part.place * stored.step';

/** `parts` gives the first place and the length of each stretch that is wanted of the range `stored`. */
const rangesWhere = (condition: string, parts: string): string => `
  SELECT stored.ctid AS range_row, part.place,
    stored.instance_id + CASE WHEN ${IS_SHARED} THEN part.place ELSE 0 END AS instance_id,
    stored.upstream_id, stored.run_group_id, ${TIME_OF_PART} AS slot_time, ${TIME_OF_PART} AS awaited_time, stored.step, part.slots,
    NOT stored.unmet @> part.place AS met, stored.waived @> part.place AS waived, stored.missing, stored.on_previous
  FROM dependency_range stored, LATERAL (${parts}) part (place, slots)
  WHERE ${condition} AND stored.places @> part.place`;

const UNSHARED_PARTS = `
  SELECT lower(run), upper(run) - lower(run) FROM unnest(ARRAY[
    stored.unmet - stored.waived, stored.unmet * stored.waived, stored.waived - stored.unmet, stored.places - stored.unmet - stored.waived
  ]) alike, unnest(alike) run WHERE NOT ${IS_SHARED}`;

const ALL_PARTS = `${UNSHARED_PARTS} UNION ALL
  SELECT generate_series(0, (stored.last_instance_id - stored.instance_id)::int), 1 WHERE ${IS_SHARED}`;

export const rangesOfInstance = (id: string): string =>
  rangesWhere(
    `stored.instance_id > ${id} - ${MOST_SHARING} AND stored.instance_id <= ${id} AND stored.last_instance_id >= ${id}`,
    `${UNSHARED_PARTS} UNION ALL SELECT (${id} - stored.instance_id)::int, 1 WHERE ${IS_SHARED}`,
  );

/** What the instance with this id waits for. */
export const dependenciesOf = (id: string): string =>
  `(${singlesWhere(`stored.instance_id = ${id}`)} UNION ALL ${rangesOfInstance(id)})`;

export const rangesOnSlot = (slot: string, runGroupId: string): string =>
  rangesWhere(
    `stored.upstream_id = ${slot}.task_id AND stored.run_group_id = ${runGroupId}
      AND stored.last_time >= ${slot}.plan_time AND stored.first_time <= ${slot}.plan_time
      AND (${slot}.plan_time - stored.first_time) % stored.step = 0`,
    `SELECT ((${slot}.plan_time - stored.first_time) / stored.step)::int, 1`,
  );

/** What awaits, in this run group, the slot of a row that has a `task_id` and a `plan_time`. Each is one slot long. */
export const dependenciesInGroupOn = (slot: string, runGroupId: string): string => `(
  ${singlesWhere(`stored.upstream_id = ${slot}.task_id AND stored.awaited_time = ${slot}.plan_time AND stored.run_group_id = ${runGroupId}`)}
  UNION ALL ${rangesOnSlot(slot, runGroupId)})`;

/** What awaits the instance with this alias. */
export const dependenciesOn = (instance: string): string =>
  dependenciesInGroupOn(instance, `${instance}.run_group_id`);

/** What awaits any slot of a task. */
export const dependenciesOnTask = (taskId: string): string => `(
  ${singlesWhere(`stored.upstream_id = ${taskId}`)} UNION ALL ${rangesWhere(`stored.upstream_id = ${taskId}`, ALL_PARTS)})`;

/** What awaits a slot of a task at or after `time`. A stretch may begin before it. */
export const dependenciesOnTaskFrom = (taskId: string, time: string): string => `(
  ${singlesWhere(`stored.upstream_id = ${taskId} AND stored.awaited_time >= ${time}`)} UNION ALL
  SELECT * FROM (${rangesWhere(`stored.upstream_id = ${taskId} AND stored.last_time >= ${time}`, ALL_PARTS)}) d
  WHERE ${LAST_TIME} >= ${time})`;

/** The unmet dependencies on slots that were never scheduled. */
export const UNMET_MISSING = `(
  ${singlesWhere('stored.missing AND NOT stored.met')} UNION ALL
  ${rangesWhere("stored.missing AND stored.unmet <> '{}' AND stored.unmet @> part.place", ALL_PARTS)})`;
