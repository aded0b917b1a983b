import type { Actor } from '@daywheel/core/actor';
import type { Finding } from '@daywheel/core/api/diagnosis';
import type { InstanceRef } from '@daywheel/core/api/operations';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../database/connection';
import { ENDED } from '../database/ended-states';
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
     FROM attempt WHERE instance_id = $1 ORDER BY number DESC LIMIT 1`,
    [id],
  );
  return { message: attempt?.message ?? undefined };
}

async function howItEnded(inquiry: Inquiry, { id, reason }: Suspect): Promise<Details> {
  if (reason === 'killed' || reason === 'marked')
    return lastDeed(inquiry, 'instance', id, ['kill', 'mark_failed', 'backfill']);
  return reason === 'wait_timeout' || reason === 'sla' ? {} : lastError(inquiry, id);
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
     WHERE s.run_id = $1 AND s.path > '{}' AND i.state BETWEEN 'queued' AND 'retrying' AND NOT EXISTS (
       SELECT FROM instance c WHERE c.parent_id = i.id AND c.state BETWEEN 'queued' AND 'retrying')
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
    case 'paused':
      return lastDeed(inquiry, 'instance', id, ['pause', 'task_pause']);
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
  return {
    ...named,
    kind,
    instanceId: first?.id,
    planTime: formatTime(planTimes[0]!, timezone),
    lastPlanTime: formatTime(planTimes.at(-1)!, timezone),
    reason: first?.reason ?? undefined,
    since: first && formatTime(first.changedAt, timezone),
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
