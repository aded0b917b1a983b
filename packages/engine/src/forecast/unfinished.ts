import { createJob, type Job } from '@daywheel/core/forecast/job';
import { MAX_FORECAST_INSTANCES } from '@daywheel/core/limits';
import { parseDuration } from '@daywheel/core/time/duration';
import type { Queryable } from '../database/connection';
import { maySkip, type Pending, skipsAt, timesOutAt } from '../transitions/next-state';

const RANKED = `SELECT id, (state = 'paused')::int * 2 + (kind = 'backfill')::int AS rank, not_before
  FROM instance WHERE parent_id IS NULL AND`;

/**
 * Each branch reads one partial index: outside a backfill, whatever waits has a timer.
 * A failure counts while its deadline is still to come.
 */
const UNFINISHED = `SELECT to_json(ARRAY(SELECT id FROM (
    ${RANKED} due_at IS NOT NULL AND state = 'waiting' AND kind <> 'backfill'
    UNION ALL ${RANKED} state IN ('queued', 'running', 'retrying')
    UNION ALL ${RANKED} sla_at IS NOT NULL AND state = 'failed'
    UNION ALL ${RANKED} state = 'paused' AND project_id = ANY(ARRAY(SELECT id FROM project))
    UNION ALL ${RANKED} state = 'waiting' AND kind = 'backfill' AND origin = ANY(ARRAY(SELECT id::bigint FROM backfill))
  ) unfinished ORDER BY rank, not_before LIMIT ${MAX_FORECAST_INSTANCES + 1})) AS ids`;

/** Those that matter most come first. There is one more than a forecast covers, if there are that many. */
export async function unfinishedIds(db: Queryable): Promise<number[]> {
  const [row] = await db.query<{ ids: number[] }>(UNFINISHED);
  return row!.ids;
}

/** When the instance `i` could first have started, leaving reruns aside. */
export const FIRST_DUE = 'greatest(i.created_at, least(i.plan_time, i.not_before))';

const INSTANCES = `
  SELECT i.id, i.state, i.kind, i.origin, i.project_id AS "projectId", i.task_id AS "taskId", i.plan_time AS "planTime",
    ${FIRST_DUE} AS "firstDue", i.not_before AS "notBefore", i.wait_since AS "waitSince", i.started_at AS "startedAt",
    CASE WHEN i.state = 'running' THEN i.changed_at END AS "runningSince",
    CASE WHEN v.type <> 'virtual' THEN i.pool END AS pool, i.priority, i.lane, i.admitted, i.is_rerun AS "isRerun", i.unmet, false AS "isStep",
    i.auto_reruns AS "autoReruns", v.max_active AS "maxActive", v.wait_timeout AS "waitTimeout",
    v.skip_on_overtime AS "skipOnOvertime", v.skip_delayed_by AS "skipDelayedBy",
    CASE WHEN i.state <> 'paused' THEN i.sla_at END AS deadline,
    CASE WHEN i.sla_at IS NOT NULL THEN v.definition #>> '{sla,margin}' END AS margin
  FROM unnest($1::bigint[]) AS chosen (id),
    LATERAL (SELECT * FROM instance WHERE id = chosen.id OFFSET 0) i,
    LATERAL (SELECT * FROM version WHERE id = i.version_id OFFSET 0) v
  WHERE i.state NOT IN ('succeeded', 'skipped')`;

type FromPending =
  | 'id'
  | 'state'
  | 'kind'
  | 'waitSince'
  | 'isRerun'
  | 'isStep'
  | 'unmet'
  | 'autoReruns'
  | 'waitTimeout'
  | 'skipDelayedBy';
type FromJob =
  | 'taskId'
  | 'planTime'
  | 'notBefore'
  | 'runningSince'
  | 'pool'
  | 'priority'
  | 'admitted'
  | 'maxActive';

interface Row extends Pick<Pending, FromPending | 'skipOnOvertime'>, Pick<Job, FromJob | 'deadline'> {
  origin: number;
  projectId: number;
  firstDue: number;
  startedAt: number | null;
  lane: number | null;
  margin: string | null;
}

export interface Unfinished {
  job: Job;
  origin: number;
  projectId: number;
}

function jobOf(row: Row): Job {
  const isBackfill = row.kind === 'backfill';
  const job = createJob({
    id: row.id,
    state: row.state,
    taskId: row.taskId,
    planTime: row.planTime,
    dueAt: row.isRerun ? Math.max(row.firstDue, row.waitSince) : row.firstDue,
    start: row.startedAt,
    usual: row.pool === null ? 0 : null,
    notBefore: row.notBefore,
    runningSince: row.runningSince,
    pool: row.pool,
    priority: row.priority,
    maxActive: row.maxActive,
    skipOnOvertime: row.skipOnOvertime && maySkip(row),
    skipsAt: skipsAt(row),
    // In a backfill, the wait is timed only from admission.
    timesOutAt: isBackfill ? Infinity : timesOutAt(row),
    backfill: isBackfill ? row.origin : null,
    lane: row.lane ?? 0,
    admitted: row.admitted,
    deadline: row.deadline,
    margin: row.margin === null ? 0 : parseDuration(row.margin),
  });
  if (row.state === 'paused' || row.state === 'failed') job.cause = { kind: row.state, root: job };
  return job;
}

export async function readUnfinished(db: Queryable, ids: number[]): Promise<Unfinished[]> {
  const rows = await db.query<Row>(INSTANCES, [`{${ids.join()}}`]);
  return rows.map((row) => ({ job: jobOf(row), origin: row.origin, projectId: row.projectId }));
}
