import type { InstanceView } from '@daywheel/core/api/instances';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Instance } from '@daywheel/engine/database/entities/instance';
import { OWNER } from '@daywheel/engine/lifecycle/reads/task-filter';

type Times = 'planTime' | 'sessionTime' | 'startedAt' | 'endedAt';
export type InstanceRow = Omit<InstanceView, Times> & Pick<Instance, Times>;

/** Joins to the instance `i` its own version `pinned`, its task `t` and that task's current version `v`. */
export const INSTANCE_JOINS = `
  JOIN version pinned ON pinned.id = i.version_id JOIN project p ON p.id = i.project_id
  JOIN task t ON t.id = i.task_id LEFT JOIN version v ON v.id = t.version_id`;

const WAITS_FOR = `CASE WHEN i.state <> 'waiting' OR i.unmet > 0 THEN NULL WHEN pinned.type = 'external' THEN 'signal'
  WHEN pinned.probe_every IS NOT NULL THEN (
    SELECT CASE WHEN outcome = 'broken' THEN 'probe_failed' ELSE 'data' END FROM wait WHERE instance_id = i.id AND state = 'probing'
  ) END`;

/** The columns of an `InstanceRow`. The owner is whoever answers for the task now. */
export const INSTANCE_COLUMNS = `
  i.id, p.name AS project, t.name AS task, pinned.type, i.kind, i.state, i.reason, i.paused, i.paused_for AS "pausedFor",
  pinned.rerun_mode AS "rerunMode", pinned.timezone, i.plan_time AS "planTime", i.session_time AS "sessionTime",
  pinned.number AS version, i.attempts, i.started_at AS "startedAt", i.ended_at AS "endedAt", ${OWNER} AS owner,
  ${WAITS_FOR} AS "waitsFor", i.sla_missed AS "slaMissed", CASE WHEN i.kind = 'backfill' THEN i.run_group_id END AS backfill`;

export function toInstanceView<Row extends InstanceRow>(
  row: Row,
): Omit<Row, Times> & Pick<InstanceView, Times> {
  return {
    ...row,
    planTime: formatTime(row.planTime, row.timezone),
    sessionTime: formatTime(row.sessionTime, row.timezone),
    startedAt: formatOptionalTime(row.startedAt, row.timezone),
    endedAt: formatOptionalTime(row.endedAt, row.timezone),
  };
}
