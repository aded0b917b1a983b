import { MET, slotResult } from './slot-result';

const OF_UPSTREAM = 'task_id = d.upstream_id';
const IN_GROUP = `FROM task_instance WHERE ${OF_UPSTREAM} AND run_group_id = d.run_group_id`;
const NOT_SKIPPED = `${IN_GROUP} AND state <> 'skipped'`;
/** One that a condition skipped has had its turn, and stands in like one that ran. */
const STANDS_IN = `${IN_GROUP} AND (state <> 'skipped' OR reason = 'condition')`;

const RESULT = slotResult({
  taskId: 'd.upstream_id',
  planTime: 'target.plan_time',
  runGroupId: 'd.run_group_id',
  missing: 'd.missing',
});

/**
 * Joins to the dependency `d` the slot that it really waits for, as `target.plan_time`, and `verdict.met`.
 *
 * A skipped slot is passed over: backwards by a task's dependency on itself, forwards after overtime. If retention
 * has removed the skipped slot, a dependency on the previous run has nothing left to wait for.
 */
export const JOIN_AWAITED = `
  CROSS JOIN LATERAL (
    SELECT CASE
      WHEN own.state = 'skipped' AND d.on_previous
        THEN (SELECT plan_time ${NOT_SKIPPED} AND plan_time < d.slot_time ORDER BY plan_time DESC LIMIT 1)
      WHEN own.reason = 'overtime'
        THEN coalesce((SELECT plan_time ${STANDS_IN} AND plan_time > d.slot_time ORDER BY plan_time LIMIT 1), d.slot_time)
      ELSE d.slot_time END AS plan_time
    FROM (SELECT) one LEFT JOIN LATERAL (
      SELECT state, reason FROM task_instance WHERE ${OF_UPSTREAM} AND plan_time = d.slot_time AND run_group_id = d.run_group_id LIMIT 1
    ) own ON true
    OFFSET 0
  ) target
  CROSS JOIN LATERAL (SELECT ${RESULT} AS result OFFSET 0) awaited
  CROSS JOIN LATERAL (
    SELECT d.waived OR target.plan_time IS NULL OR awaited.result IN ${MET}
      OR (awaited.result IN ('skipped', 'ruled_out') AND d.on_previous) AS met
  ) verdict`;

/** With these, an instance runs after its upstream whatever becomes of that. For SQL's `IN`. */
export const WATCHING = "('failure', 'done')";

/**
 * After `JOIN_AWAITED`: whether the dependency is met if it has this `on`, which is not `success`. `blocked` lists the
 * instances that a failure further up blocks. A slot skipped for overtime still waits for the one that stands in.
 */
export const meetsWith = (
  on: string,
  blocked: string,
): string => `(verdict.met OR awaited.result = 'ruled_out'
  OR (${on} IN ${WATCHING} AND CASE awaited.result
    WHEN 'failed' THEN true
    WHEN 'skipped' THEN NOT EXISTS (SELECT ${IN_GROUP} AND plan_time = target.plan_time AND (reason = 'overtime') IS TRUE OFFSET 0)
    WHEN 'pending' THEN EXISTS (SELECT ${IN_GROUP} AND plan_time = target.plan_time AND (id = ANY(${blocked})) IS TRUE OFFSET 0)
    ELSE false END))`;
