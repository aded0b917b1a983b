import { connectionsOf } from '@daywheel/core/definition/connections';
import { policyOf } from '@daywheel/core/definition/policy';
import { taskType } from '@daywheel/core/definition/task';
import { probeIntervalOf } from '@daywheel/core/definition/wait-for';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { Schedule, timingOf } from '@daywheel/core/schedule/schedule';
import { columns, type Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Needs } from '../../lifecycle/dependencies/matcher';
import { type InstanceTemplate, TEMPLATE_COLUMNS } from '../../lifecycle/reads/instance-templates';
import type { Tx } from '../../lifecycle/tx';
import type { Content } from './candidates';

export interface NewVersion extends Content {
  taskId: number;
  /** Null for a test run of a draft. */
  number: number | null;
}

const COLUMNS = `task_id, number, is_draft, definition, timezone, source, bundle_hash, revision, upstreams, type, frequency, outputs, connections, pool,
  priority, max_active, wait_timeout, rerun_mode, rerun_times, rerun_interval, skip_on_overtime, skip_delayed_by, sla_fail,
  probe_every, has_when, on_by_upstream, followed_schedule, tables, tables_unknown`;

function rowOf({
  taskId,
  number,
  definition,
  timezone,
  source,
  bundleHash,
  revision,
  upstreams,
  followed,
  reading,
}: NewVersion): object {
  const policy = policyOf(definition);
  const connections = connectionsOf(definition);
  const timing = timingOf(followed ? { schedule: followed } : definition, timezone);
  const ons = upstreams.filter(({ on = 'success' }) => on !== 'success');
  return {
    task_id: taskId,
    number,
    is_draft: number === null,
    definition,
    timezone,
    source,
    bundle_hash: bundleHash,
    revision: revision ?? undefined,
    upstreams,
    type: taskType(definition),
    frequency: timing && Schedule.of(timing).frequency,
    outputs: definition.outputs ?? [],
    connections: connections.length > 0 ? connections : undefined,
    pool: policy.pool,
    priority: policy.priority,
    max_active: policy.maxActive,
    wait_timeout: policy.waitTimeout,
    rerun_mode: policy.rerunMode,
    rerun_times: policy.rerunTimes,
    rerun_interval: policy.rerunInterval,
    skip_on_overtime: policy.skipOnOvertime,
    skip_delayed_by: policy.skipDelayedBy,
    sla_fail: policy.slaFail,
    has_when: definition.when !== undefined,
    on_by_upstream:
      ons.length > 0 ? Object.fromEntries(ons.map(({ taskId: id, on }) => [id, on])) : undefined,
    followed_schedule: followed,
    tables: reading?.tables,
    tables_unknown: reading?.tablesUnknown,
    probe_every: definition.wait_for && probeIntervalOf(definition.wait_for),
  };
}

/** Returns the new versions' ids, by task id. */
export async function insertVersions(
  tx: Tx,
  versions: NewVersion[],
  author: string,
  at = tx.now,
  approver?: string,
): Promise<Map<number, number>> {
  if (versions.length === 0) return new Map();
  const inserted = await tx.query<{ taskId: number; id: number }>(
    `INSERT INTO version (${COLUMNS}, created_by, created_at, approved_by)
     SELECT ${COLUMNS}, $2, $3, $4 FROM jsonb_populate_recordset(NULL::version, $1) RETURNING task_id AS "taskId", id`,
    [JSON.stringify(versions.map(rowOf)), author, at, approver],
  );
  return new Map(inserted.map(({ taskId, id }) => [taskId, id]));
}

/** What the instances of these stored versions wait for, by task id and number with a space between. */
export async function needsByVersion(
  db: Queryable,
  versions: { taskId: number; version: number }[],
): Promise<Map<string, Needs>> {
  if (versions.length === 0) return new Map();
  const rows = await db.query<InstanceTemplate>(
    `SELECT ${TEMPLATE_COLUMNS} FROM unnest($1::int[], $2::int[]) AS wanted (task_id, number),
       LATERAL (SELECT * FROM version WHERE task_id = wanted.task_id AND number = wanted.number OFFSET 0) v,
       LATERAL (SELECT project_id FROM task WHERE id = v.task_id OFFSET 0) t`,
    columns(versions, 'taskId', 'version'),
  );
  return new Map(rows.map((row) => [`${row.taskId} ${row.number}`, row]));
}

const RECORD_TASKS: Statement = {
  name: 'record_tasks',
  text: `INSERT INTO task_event (task_id, at, state, cause, actor, comment)
    SELECT id, $2, state, $3, $4, $5 FROM task WHERE id = ANY($1::int[])`,
};

/** Writes each task's present state into its history. */
export async function recordTasks(
  tx: Tx,
  taskIds: number[],
  { cause, actor, comment }: Cause,
  at = tx.now,
): Promise<void> {
  await tx.run(RECORD_TASKS, [taskIds, at, cause, actor, comment]);
  tx.signals.add('changed');
}
