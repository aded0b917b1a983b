import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { DAY, SECOND } from '@daywheel/core/time/duration';
import { cutAtInstances } from '../../lifecycle/dependencies/cuts';
import { NOT_STARTED, UNMET_MISSING } from '../../lifecycle/dependencies/stored';
import { AWAITS } from '../../lifecycle/dependencies/walk';
import { IS_RESTORED } from '../../lifecycle/reads/instance-filter';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { poolsWaitingForEngine } from '../../scheduling/dispatch/container-gap';
import { IS_TRUSTED, NEEDS_CONTAINER } from '../../scheduling/dispatch/needs';
import { NO_WORKER_GRACE, poolsWithWork, readPoolLoads } from '../../scheduling/dispatch/pools';
import { TAKES_WORK } from '../../scheduling/dispatch/workers';
import { calendarsRunningOut } from '../calendars/running-out';
import { followersLeftBehind } from '../publishing/followed-schedules';
import { troubledWaits } from '../waits/trouble';
import { type Condition, keepAlerts } from './keep';

/** An instance that timed out longer ago than this is no longer considered. */
const GIVEN_UP_MEMORY = 7 * DAY;

function missingUpstreams(engine: Engine): Promise<Condition[]> {
  return engine.query(
    `SELECT i.project_id AS "projectId", 'task ' || d.upstream_id AS subject, i.task_id AS "taskId", i.id AS "instanceId",
       jsonb_build_object('upstream', (SELECT name FROM task WHERE id = d.upstream_id)) AS facts
     FROM (
       SELECT DISTINCT instance_id, upstream_id FROM ${cutAtInstances(UNMET_MISSING)} d
       WHERE NOT EXISTS (SELECT FROM task_instance u WHERE ${AWAITS} OFFSET 0)
     ) d, LATERAL (
       SELECT * FROM instance i WHERE id = d.instance_id AND ${NOT_STARTED} AND NOT paused
         AND (state <> 'failed' OR changed_at > $1) OFFSET 0
     ) i
     ORDER BY i.plan_time DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
    [engine.clock.now() - GIVEN_UP_MEMORY],
  );
}

/** A worker that cannot isolate tasks counts as none for most of them, as does one with no engine for containers. */
async function poolsWithoutWorker(engine: Engine): Promise<string[]> {
  const pools = await poolsWithWork(engine);
  if (pools.length === 0) return [];
  const loads = await readPoolLoads(engine);
  const waiting = await poolsWaitingForEngine(engine);
  return pools.filter(
    (pool) => loads.of(pool).workers === 0 || loads.of(pool).isolationGap !== null || waiting.includes(pool),
  );
}

/** `since` says when each pool was first seen without a worker. */
async function strandedWork(engine: Engine, since: Map<string, number>): Promise<Condition[]> {
  if (since.size === 0) return [];
  const rows = await engine.query<{ projectId: number; pool: string }>(
    `SELECT DISTINCT project_id AS "projectId", pool FROM instance i WHERE state = 'queued' AND pool = ANY($1)
       AND NOT EXISTS (
         SELECT FROM worker w WHERE pool = i.pool AND ${TAKES_WORK}
           AND (isolation_gap IS NULL OR ${IS_TRUSTED}) AND (container_gap IS NULL OR NOT ${NEEDS_CONTAINER})
       )`,
    [[...since.keys()]],
  );
  return rows.map(({ projectId, pool }) => ({
    projectId,
    subject: `pool ${pool}`,
    facts: { pool },
    isTentative: engine.clock.now() < since.get(pool)! + NO_WORKER_GRACE,
  }));
}

async function endingCalendars(engine: Engine): Promise<Condition[]> {
  const calendars = await calendarsRunningOut(engine, engine.clock.now());
  return calendars.map(({ projectId, name, coveredUntil }) => ({
    projectId,
    subject: `calendar ${name}`,
    facts: { calendar: name, coveredUntil },
  }));
}

async function unfollowedCalendars(engine: Engine): Promise<Condition[]> {
  return (await followersLeftBehind(engine)).map(({ upstream, ...task }) => ({
    ...task,
    subject: `task ${task.taskId}`,
    facts: { upstream },
  }));
}

async function failingProbes(engine: Engine): Promise<Condition[]> {
  const now = engine.clock.now();
  return (await troubledWaits(engine, now, null)).map(({ trouble, pool, dueAt, answer, ...instance }) => ({
    ...instance,
    subject: `task ${instance.taskId}`,
    facts: {
      message:
        (trouble === 'probe_failed' && answer) || serializeMessage(msg('pool_takes_no_probes', { pool })),
    },
    isTentative: trouble === 'not_probed' && now < dueAt + NO_WORKER_GRACE,
  }));
}

function heldAfterRestore(engine: Engine): Promise<Condition[]> {
  return engine.query(
    `SELECT p.id AS "projectId", 'restore' AS subject, '{}'::jsonb AS facts FROM project p
     WHERE EXISTS (SELECT FROM instance i WHERE i.project_id = p.id AND ${IS_RESTORED} OFFSET 0)`,
  );
}

/** Polls for the problems that no single change of state causes. */
export function watchConditions(): Duty {
  let workerless = new Map<string, number>();
  return {
    name: 'alert conditions',
    every: 30 * SECOND,
    async run(engine) {
      const pools = await poolsWithoutWorker(engine);
      workerless = new Map(pools.map((pool) => [pool, workerless.get(pool) ?? engine.clock.now()]));
      await keepAlerts(engine, 'no_worker', await strandedWork(engine, workerless));
      await keepAlerts(engine, 'missing_upstream', await missingUpstreams(engine));
      await keepAlerts(engine, 'probe', await failingProbes(engine));
      await keepAlerts(engine, 'calendar', [
        ...(await endingCalendars(engine)),
        ...(await unfollowedCalendars(engine)),
      ]);
      await keepAlerts(engine, 'restore', await heldAfterRestore(engine));
    },
  };
}
