const OF_UPSTREAM = 'task_id = d.upstream_id AND parent_id IS NULL';
const NOT_SKIPPED = `FROM instance WHERE ${OF_UPSTREAM} AND origin = d.origin AND state <> 'skipped'`;

/** The event that brought an instance to its state. Later ones, such as a pause, changed nothing. */
const lastEvent = (alias: string): string => `(
  SELECT min(id) FROM instance_event WHERE instance_id = ${alias}.id AND id > coalesce(
    (SELECT max(id) FROM instance_event WHERE instance_id = ${alias}.id AND state <> ${alias}.state), 0))`;

const IS_PRUNED = '(target.plan_time < (SELECT pruned_before FROM task WHERE id = d.upstream_id))';
const REMOVED_VERDICT = `(
  SELECT state = 'succeeded' OR (state = 'skipped' AND d.on_previous) FROM removed_slot
  WHERE task_id = d.upstream_id AND plan_time = target.plan_time AND ended_at >= coalesce(awaited.changed_at, 0))`;

/**
 * Joins to the dependency `d` what it really waits for: `target.plan_time`, the instance `awaited` if there is
 * one, and `verdict.met`.
 *
 * A skipped slot is passed over: backwards by a task's dependency on itself, forwards after overtime.
 * A backfill's success stands in for a slot that is missing, or that ended badly before it.
 * A slot whose instances have been removed keeps the verdict that they gave it.
 */
export const JOIN_AWAITED = `
  CROSS JOIN LATERAL (
    SELECT CASE
      WHEN own.state = 'skipped' AND d.on_previous
        THEN (SELECT plan_time ${NOT_SKIPPED} AND plan_time < d.slot_time ORDER BY plan_time DESC LIMIT 1)
      WHEN own.reason = 'overtime'
        THEN coalesce((SELECT plan_time ${NOT_SKIPPED} AND plan_time > d.slot_time ORDER BY plan_time LIMIT 1), d.slot_time)
      ELSE d.slot_time END AS plan_time
    FROM (SELECT) one LEFT JOIN LATERAL (
      SELECT state, reason FROM instance WHERE ${OF_UPSTREAM} AND plan_time = d.slot_time AND origin = d.origin LIMIT 1
    ) own ON true
    OFFSET 0
  ) target
  LEFT JOIN LATERAL (
    SELECT id, state, changed_at FROM instance
    WHERE ${OF_UPSTREAM} AND plan_time = target.plan_time AND origin = d.origin LIMIT 1
  ) awaited ON true
  CROSS JOIN LATERAL (
    SELECT CASE
      WHEN d.waived OR target.plan_time IS NULL OR awaited.state = 'succeeded' THEN true
      WHEN d.origin <> 0 OR awaited.state NOT IN ('failed', 'skipped') THEN false
      WHEN awaited.id IS NULL AND NOT d.missing AND ${IS_PRUNED} IS NOT TRUE THEN false
      ELSE coalesce(${REMOVED_VERDICT}, awaited.id IS NULL AND NOT d.missing) OR EXISTS (
        SELECT FROM instance b
        WHERE ${OF_UPSTREAM} AND plan_time = target.plan_time AND origin > 0 AND stands_in AND state = 'succeeded'
          AND ${lastEvent('b')} > coalesce(${lastEvent('awaited')}, 0)
      ) END AS met
    OFFSET 0
  ) verdict`;
