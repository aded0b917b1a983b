import { slaDeadline } from '@daywheel/core/definition/policy';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import { idsOf } from '@daywheel/core/ids-of';
import type { TrendRun } from '@daywheel/core/trends/days';
import { columns, type Queryable } from '../../database/connection';
import { QUEUED_AT, STEP_LEFT_AT } from './attempt-spans';

/** One statement reads about this many instances, or steps. */
const PAGE = 2000;

/** The plan times of a task from `from`, and before `to`. */
export interface Stretch {
  taskId: number;
  from: number;
  to: number;
}

export interface Run extends TrendRun {
  taskId: number;
  planTime: number;
  /** When to look again, if it can change with no attempt ending: 0 while it runs, or else its deadline. */
  openUntil: number | null;
}

interface Row {
  n: number;
  id: number;
  planTime: number;
  runGroupId: number;
  counts: boolean;
  isRunning: boolean;
  slaAt: number | null;
  missedDeadline: boolean;
  version: number;
  sla: TaskDefinition['sla'] | null;
  zone: string | null;
  attempts: number;
  hasFailed: boolean | null;
  duration: number | null;
  queued: number | null;
  succeededAt: number | null;
  steps: number | null;
}

/**
 * All but the deadline comes from the attempts, which neither a mark nor a rerun rewrites. A workflow's attempt has
 * its outcome only once the instance stops running. A manual run counts only if its task has no schedule.
 */
const RUNS = `
  SELECT i.n::int, i.id, i.plan_time AS "planTime", i.run_group_id AS "runGroupId",
    i.kind = 'scheduled' OR (i.kind = 'manual' AND NOT v.is_draft AND v.frequency IS NULL) AS counts,
    i.state = 'running' AS "isRunning", i.sla_at AS "slaAt",
    i.state <> 'skipped' AND (i.sla_missed OR i.missed_deadline IS NOT NULL) AS "missedDeadline",
    v.id AS version, v.sla, CASE WHEN v.sla IS NOT NULL THEN v.timezone END AS zone, tried.attempts, tried.has_failed AS "hasFailed",
    CASE WHEN tried.success[1] = v.id THEN tried.success[2] END AS duration, tried.queued,
    CASE WHEN v.sla IS NOT NULL AND i.kind = 'scheduled' THEN (
      SELECT CASE WHEN cause <> 'mark_success' THEN at END FROM instance_event
      WHERE instance_id = i.id AND state = 'succeeded' ORDER BY id LIMIT 1) END AS "succeededAt",
    CASE WHEN v.type = 'workflow' THEN (SELECT count(*) FROM step WHERE run_id = i.id) END AS steps
  FROM (
    SELECT s.n, i.* FROM unnest($1::int[], $2::bigint[], $3::bigint[], $4::bigint[]) WITH ORDINALITY
      AS s (task_id, from_time, after_group, to_time, n), LATERAL (
      SELECT id, plan_time, run_group_id, kind, state, sla_at, sla_missed, missed_deadline, version_id, attempts FROM task_instance
      WHERE task_id = s.task_id AND (plan_time, run_group_id) > (s.from_time, s.after_group) AND plan_time < s.to_time
      ORDER BY plan_time, run_group_id LIMIT ${PAGE}) i
    ORDER BY s.n, i.plan_time, i.run_group_id LIMIT ${PAGE}
  ) i, LATERAL (
    SELECT count(*) AS attempts, bool_or(a.reason <> 'killed') AS has_failed,
      min(a.version_id) FILTER (WHERE a.number = 1) AS version_id,
      (min(ARRAY[a.number, a.version_id, a.ended_at - a.started_at]) FILTER (WHERE a.reason IS NULL))[2:3] AS success,
      min(CASE WHEN a.number = 1 THEN a.started_at - ${QUEUED_AT} END) AS queued
    FROM attempt a WHERE i.attempts > 0 AND i.kind <> 'backfill' AND a.instance_id = i.id AND a.ended_at IS NOT NULL
      AND NOT (i.state = 'running' AND a.number = i.attempts)
  ) tried, LATERAL (
    SELECT id, type, frequency, is_draft, timezone, definition->'sla' AS sla FROM version
    WHERE id = coalesce(tried.version_id, i.version_id) OFFSET 0
  ) v
  ORDER BY i.n, i.plan_time, i.run_group_id`;

const lengthOf = (spans: string): string =>
  `(SELECT coalesce(sum(upper(span) - lower(span)), 0)::bigint FROM unnest(${spans}) span)`;

/** A workflow runs while any of its steps is on a worker, and is queued while none is and one is in the queue. */
const WORKFLOW_SPANS = `
  SELECT /* not null */ run.id, /* not null */ ${lengthOf('spans.running')} AS duration,
    /* not null */ ${lengthOf('spans.queued - spans.running')} AS queued
  FROM unnest($1::bigint[]) AS run (id), LATERAL (
    SELECT range_agg(int8range(a.started_at, greatest(a.started_at, ${STEP_LEFT_AT}))) AS running,
      range_agg(int8range(coalesce(${QUEUED_AT}, a.started_at), a.started_at)) AS queued
    FROM step s, LATERAL (SELECT * FROM attempt WHERE instance_id = s.id AND ended_at IS NOT NULL OFFSET 0) a
    WHERE s.run_id = run.id
  ) spans`;

/** A rerun may keep the steps that succeeded, so only a workflow that has run once says how long it takes. */
async function* timeWorkflows(db: Queryable, rows: Row[]): AsyncGenerator<void> {
  const workflows = rows.filter(({ steps }) => steps !== null && steps > 0);
  const isTimed = ({ attempts, isRunning }: Row): boolean => attempts === 1 && !isRunning;
  for (const row of workflows) if (!isTimed(row)) row.duration = row.queued = null;
  for (const left = workflows.filter(isTimed); left.length > 0; yield) {
    const batch: Row[] = [];
    for (let steps = 0; steps < PAGE && left.length > 0; steps += batch.at(-1)!.steps!)
      batch.push(left.pop()!);
    const spans = await db.query<{ id: number; duration: number; queued: number }>(WORKFLOW_SPANS, [
      idsOf(batch),
    ]);
    const byId = new Map(batch.map((row) => [row.id, row]));
    for (const { id, duration, queued } of spans) {
      const row = byId.get(id)!;
      Object.assign(row, { queued, duration: row.duration === null ? null : duration });
    }
  }
}

function runOf(row: Row, taskId: number): Run {
  const { planTime, version, attempts, duration, queued, missedDeadline, sla, succeededAt } = row;
  const deadline = sla && succeededAt !== null ? slaDeadline({ sla }, planTime, row.zone!) : null;
  const margin = deadline === null ? null : deadline - succeededAt!;
  return {
    taskId,
    planTime,
    version,
    attempts,
    hasFailed: row.hasFailed === true,
    duration,
    queued,
    margin,
    missedDeadline: missedDeadline || (margin !== null && margin < 0),
    openUntil: row.isRunning ? 0 : row.slaAt,
  };
}

/** Yields the runs of the stretches in order, after each statement, with the task that it has not finished. */
export async function* readRuns(
  db: Queryable,
  stretches: Stretch[],
): AsyncGenerator<{ runs: Run[]; unfinished: number | undefined }> {
  for (let left = stretches.map((stretch) => ({ ...stretch, afterGroup: -1 })); left.length > 0;) {
    const rows = await db.query<Row>(RUNS, columns(left, 'taskId', 'from', 'afterGroup', 'to'));
    const counted = rows.filter(({ counts }) => counts);
    for await (const _ of timeWorkflows(db, counted)) yield { runs: [], unfinished: left[0]!.taskId };
    const runs = counted.map((row) => runOf(row, left[row.n - 1]!.taskId));
    const last = rows[PAGE - 1];
    left = last
      ? [{ ...left[last.n - 1]!, from: last.planTime, afterGroup: last.runGroupId }, ...left.slice(last.n)]
      : [];
    yield { runs, unfinished: left[0]?.taskId };
  }
}
