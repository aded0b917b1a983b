import type { Actor } from '@daywheel/core/actor';
import type { Finding } from '@daywheel/core/api/diagnosis';
import type { InstanceRef } from '@daywheel/core/api/operations';
import { formatOptionalTime, formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../database/connection';
import { ENDED } from '../database/ended-states';
import { AWAITS } from '../dependencies/walk';
import { type PoolLoad, readPoolLoads } from '../dispatch/pools';
import type { Engine } from '../engine';
import { type Named, NAMED_COLUMNS, NAMED_FROM, refOf } from '../operations/subjects';
import type { Obstacle } from './obstacle';
import { remediesFor, waiving } from './remedies';
import type { Suspect } from './suspects';
import { type Facts, sentenceOf } from './wording';

const HOLDERS_SHOWN = 5;
const MESSAGE_SHOWN = 500;

export interface Inquiry {
  db: Queryable;
  now: number;
  actor: Actor;
  poolOf: (name: string) => PoolLoad;
}

export async function openInquiry(engine: Engine, actor: Actor): Promise<Inquiry> {
  return { db: engine, now: engine.clock.now(), actor, poolOf: (await readPoolLoads(engine)).of };
}

type Details = Partial<Facts>;

async function holders({ db, actor }: Inquiry, condition: string, values: unknown[]): Promise<InstanceRef[]> {
  const rows = await db.query<Named>(
    `SELECT ${NAMED_COLUMNS} FROM ${NAMED_FROM} WHERE ${condition} ORDER BY i.changed_at, i.id + 0 LIMIT ${HOLDERS_SHOWN}`,
    values,
  );
  return rows.map((row) => refOf(row, actor));
}

const ACTIVE_OF_TASK = "i.task_id = $1 AND i.parent_id IS NULL AND i.state IN ('queued', 'running')";
const RUNNING_IN_POOL = `i.id = ANY(ARRAY(
  SELECT instance_id FROM attempt a JOIN worker w ON w.id = a.worker_id WHERE a.ended_at IS NULL AND w.pool = $1))`;
const AWAITED = `i.id = ANY(ARRAY(
  SELECT u.id FROM dependency d, LATERAL (SELECT id FROM instance u WHERE ${AWAITS} AND u.parent_id IS NULL OFFSET 0) u
  WHERE d.instance_id = $1 AND NOT d.met LIMIT ${HOLDERS_SHOWN}))`;

/** The upstream instances that it still waits for, or gave up on. */
async function awaited(inquiry: Inquiry, { id, unmet }: Suspect): Promise<Details> {
  return unmet > 0 ? { awaits: await holders(inquiry, AWAITED, [id]) } : {};
}

/** Who last did one of these things to an instance or a task, with their comment. */
async function lastDeed(
  { db }: Inquiry,
  to: 'instance' | 'task',
  id: number,
  causes: string[],
): Promise<Details> {
  const [deed] = await db.query<{ actor: string | null; comment: string | null }>(
    `SELECT actor, left(comment, ${MESSAGE_SHOWN}) AS comment FROM ${to}_event WHERE ${to}_id = $1 AND cause = ANY($2)
     ORDER BY id DESC LIMIT 1`,
    [id, causes],
  );
  return { actor: deed?.actor ?? undefined, message: deed?.comment ?? undefined };
}

async function lastError({ db }: Inquiry, id: number): Promise<Details> {
  const [attempt] = await db.query<{ message: string | null }>(
    `SELECT left(coalesce((SELECT error FROM step WHERE id = $1), message, 'exit code ' || exit_code), ${MESSAGE_SHOWN}) AS message
     FROM attempt WHERE instance_id = $1 AND reason IS NOT NULL ORDER BY number DESC LIMIT 1`,
    [id],
  );
  return { message: attempt?.message ?? undefined };
}

/** For a workflow's run, these are of the step that has failed most often. */
async function failuresSoFar(inquiry: Inquiry, { id, timezone }: Suspect): Promise<Details> {
  const [part] = await inquiry.db.query<{
    id: number;
    step: string | null;
    failures: number;
    notBefore: number;
  }>(
    `SELECT id, step, auto_reruns AS failures, not_before AS "notBefore"
     FROM (SELECT $1::bigint AS id, NULL AS step UNION ALL SELECT id, name FROM step WHERE run_id = $1 AND path > '{}') part
     JOIN instance USING (id) ORDER BY state NOT IN ${ENDED} DESC, auto_reruns DESC LIMIT 1`,
    [id],
  );
  if (!part) return {};
  const { message } = await lastError(inquiry, part.id);
  return {
    failures: part.failures,
    until: part.notBefore > inquiry.now ? formatTime(part.notBefore, timezone) : undefined,
    message: [part.step, message].filter(Boolean).join(': ') || undefined,
  };
}

async function howItEnded(inquiry: Inquiry, instance: Suspect): Promise<Details> {
  const { id, reason } = instance;
  if (reason === 'killed' || reason === 'marked')
    return lastDeed(inquiry, 'instance', id, ['kill', 'mark_failed', 'backfill']);
  if (reason === 'wait_timeout') return awaited(inquiry, instance);
  return reason === 'sla' ? {} : lastError(inquiry, id);
}

async function fillingBackfill({ db }: Inquiry, { taskId, planTimes }: Obstacle): Promise<Details> {
  const [filling] = await db.query<{ backfill: number }>(
    `SELECT origin AS backfill FROM instance WHERE task_id = $1 AND plan_time = $2 AND origin > 0 AND parent_id IS NULL
       AND state NOT IN ${ENDED} LIMIT 1`,
    [taskId, planTimes[0]],
  );
  return filling ?? {};
}

/** For a workflow's run: the innermost steps that are under way. */
async function liveSteps({ db }: Inquiry, { id, timezone }: Suspect): Promise<Details> {
  const steps = await db.query<{ name: string; id: number; state: string; notBefore: number }>(
    `SELECT s.name, i.id, i.state, i.not_before AS "notBefore" FROM step s JOIN instance i USING (id)
     WHERE s.run_id = $1 AND s.path > '{}' AND i.state BETWEEN 'queued' AND 'paused' AND NOT EXISTS (
       SELECT FROM instance c WHERE c.parent_id = i.id AND c.state BETWEEN 'queued' AND 'paused')
     ORDER BY s.path LIMIT ${HOLDERS_SHOWN}`,
    [id],
  );
  const lines = steps.map(
    (step) =>
      `${step.name} #${step.id} is ${step.state}${step.state === 'retrying' ? ` at ${formatTime(step.notBefore, timezone)}` : ''}`,
  );
  return lines.length > 0 ? { message: lines.join(', ') } : {};
}

async function detailsOf(inquiry: Inquiry, obstacle: Obstacle): Promise<Details> {
  const { kind, generation, timezone, taskId } = obstacle;
  const [first] = obstacle.instances;
  if (kind === 'missing') return fillingBackfill(inquiry, obstacle);
  if (!first) {
    const until = generation?.dueAt ? formatTime(generation.dueAt, timezone) : undefined;
    return { until, message: generation?.error ?? undefined };
  }
  const { id, pool } = first;
  const until = formatTime(first.notBefore, timezone);
  switch (kind) {
    case 'failed':
      return howItEnded(inquiry, first);
    case 'failing':
      return failuresSoFar(inquiry, first);
    case 'late':
      return awaited(inquiry, first);
    case 'paused':
      return lastDeed(inquiry, 'instance', id, ['pause']);
    case 'task_paused':
      return lastDeed(inquiry, 'task', taskId, ['task_pause']);
    case 'running':
      return liveSteps(inquiry, first);
    case 'plan_time':
      return { until };
    case 'rerun_delay':
      return { until, ...(await lastError(inquiry, id)) };
    case 'max_active':
      return { limit: first.maxActive, holders: await holders(inquiry, ACTIVE_OF_TASK, [taskId]) };
    case 'slot_busy':
      return {
        holders: await holders(inquiry, `${ACTIVE_OF_TASK} AND i.plan_time = $2`, [taskId, first.planTime]),
      };
    case 'no_worker':
      return { pool };
    case 'not_isolated':
      return { pool, message: inquiry.poolOf(pool).isolationGap ?? undefined };
    case 'pool_full':
    case 'workers_busy': {
      const load = inquiry.poolOf(pool);
      const limit = kind === 'pool_full' ? load.limit! : load.capacity;
      return { pool, limit, holders: await holders(inquiry, RUNNING_IN_POOL, [pool]) };
    }
    default:
      return {};
  }
}

async function factsOf(inquiry: Inquiry, obstacle: Obstacle): Promise<Facts> {
  const { kind, project, task, planTimes, timezone } = obstacle;
  const [first] = obstacle.instances;
  const named = { project, task, count: planTimes.length, state: first?.state ?? null };
  if (!inquiry.actor.has('viewer', obstacle.projectId))
    return { ...named, kind: kind === 'upstream' ? kind : 'hidden', remedies: waiving(obstacle) };

  const details = await detailsOf(inquiry, obstacle);
  const timeOf = (time: number | null = null): string | undefined =>
    formatOptionalTime(time, timezone) ?? undefined;
  return {
    ...named,
    kind,
    instanceId: first?.id,
    planTime: timeOf(planTimes[0]),
    lastPlanTime: timeOf(planTimes.at(-1)),
    reason: first?.reason ?? undefined,
    since: timeOf(first?.changedAt),
    missedDeadline: timeOf(first?.missedDeadline),
    backfill: first?.kind === 'backfill' ? first.origin : undefined,
    ...details,
    remedies: details.backfill ? waiving(obstacle) : remediesFor(obstacle, details.limit),
  };
}

/** Says what the obstacle is and what would clear it, as far as the actor may know. */
export async function describe(inquiry: Inquiry, obstacle: Obstacle): Promise<Finding> {
  const waiters = obstacle.waiters.filter(({ projectId }) => inquiry.actor.has('viewer', projectId));
  const facts = await factsOf(inquiry, { ...obstacle, waiters });
  return { ...facts, text: sentenceOf(facts) };
}
