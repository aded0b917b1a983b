/** The signal of the slot at this plan time, or one that came for it before a publish moved the slot within its period. */
export const signalOfSlot = (taskId: string, planTime: string): string => `(
  SELECT * FROM (
    (SELECT * FROM external_signal WHERE task_id = ${taskId} AND plan_time <= ${planTime} ORDER BY plan_time DESC LIMIT 1)
    UNION ALL
    (SELECT * FROM external_signal WHERE task_id = ${taskId} AND plan_time > ${planTime} ORDER BY plan_time LIMIT 1)
  ) near WHERE plan_time = ${planTime} OR (period_start <= ${planTime} AND ${planTime} < period_end)
  ORDER BY plan_time = ${planTime} DESC LIMIT 1)`;

/**
 * The instance `i`, on the version `v`, may end by the signal `s`. A rerun waits for a new one. So does a backfill of a
 * task with upstreams, since the signal answered an earlier run of those.
 */
export const MAY_TAKE_SIGNAL = `(s.taken_by = '{}' OR (i.id <> ALL(s.taken_by) AND v.upstreams = '[]'))`;
