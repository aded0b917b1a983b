import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { MAX_DIAGNOSED_INSTANCES } from '@daywheel/core/limits';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { addDays } from '@daywheel/core/time/zone';
import { isMadeGood } from '../../lifecycle/dependencies/slot-result';
import { dependenciesOn, NOT_STARTED } from '../../lifecycle/dependencies/stored';
import { USES_POOL } from '../../lifecycle/transitions/advance';
import { poolsClosedTo } from '../../scheduling/dispatch/reservations';
import { ON_SILENT_WORKERS } from '../../scheduling/dispatch/workers';
import { troubledWaits } from '../waits/trouble';
import type { DiagnosisContext } from './context';
import { type Day, isDuring, stoppedOn } from './day';
import { loadDiagnosed, obstaclesOf, STEPS_PAUSED } from './diagnosed-instances';
import type { Held } from './obstacle';

/** A monthly report waits for slots this far back. */
export const LOOK_BACK_DAYS = 35;
/** A busy pool or scheduler is reported as a cause only after it has delayed an instance this long. */
export const BUSY_GRACE = 5 * MINUTE;

const BLOCKS_ANOTHER = `EXISTS (
  SELECT FROM ${dependenciesOn('u')} d WHERE NOT d.met AND (SELECT ${NOT_STARTED} FROM instance i WHERE i.id = d.instance_id) OFFSET 0)`;
const TESTS_A_DRAFT = `(kind = 'manual' AND (SELECT is_draft FROM version WHERE id = u.version_id))`;
const GAVE_UP = "reason IS NOT DISTINCT FROM 'wait_timeout'";
const OF_DAY = stoppedOn({ projectId: '$2', date: '$3', from: '$4', until: '$5' });
const COLUMNS =
  'id, project_id, task_id, version_id, kind, run_group_id, plan_date, plan_time, state, reason, changed_at, stands_in';

// One failure can make thousands of instances time out every day. So for other days only the latest failures are read.
const STOPPED = `SELECT id FROM (
    SELECT ${COLUMNS} FROM task_instance u
    WHERE project_id = ANY($1::int[]) AND state IN ('failed', 'skipped', 'paused')
      AND plan_date BETWEEN $6 AND $7 AND (reason IN ('overtime', 'condition')) IS NOT TRUE AND (NOT ${GAVE_UP} OR ${OF_DAY})
    UNION ALL
    SELECT u.* FROM unnest($1::int[]) AS project (id), LATERAL (
      SELECT ${COLUMNS} FROM task_instance
      WHERE project_id = project.id AND state = 'failed' AND changed_at >= $8 AND changed_at < $5
      ORDER BY changed_at DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}
    ) u WHERE plan_date NOT BETWEEN $6 AND $7 OR (${GAVE_UP} AND NOT ${OF_DAY})
  ) u
  WHERE CASE WHEN ${OF_DAY} AND (state = 'failed' OR (state = 'paused' AND plan_time <= $9))
    THEN (state = 'paused' OR NOT ${isMadeGood('u')} OR ${BLOCKS_ANOTHER}) AND NOT ${TESTS_A_DRAFT}
    ELSE ${BLOCKS_ANOTHER} END
  ORDER BY ${GAVE_UP}, ${OF_DAY} DESC, project_id = $2 DESC, plan_date DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}`;

// A workflow that is paused between its steps still counts as running.
const PAUSED_RUNS = `SELECT id FROM task_instance i
  WHERE state = 'running' AND paused AND project_id = ANY($1::int[]) AND ${STEPS_PAUSED}`;

const RESTORED = `SELECT id FROM task_instance
  WHERE project_id = $1 AND 'restore' = ANY(paused_for) AND state = 'paused' LIMIT ${MAX_DIAGNOSED_INSTANCES}`;

/** The day's own failed and overdue paused instances, and any others nearby that something waits for. */
async function stopped({ db, now, poolOf }: DiagnosisContext, day: Day, projects: number[]): Promise<Held[]> {
  const { projectId, date, from, until } = day;
  // Zones are up to 26 hours apart.
  const nearby = [addDays(date, -LOOK_BACK_DAYS), addDays(date, 2), from - LOOK_BACK_DAYS * DAY];
  const runs = await db.query<{ id: number }>(PAUSED_RUNS, [projects]);
  const restored = isDuring(day, now) ? await db.query<{ id: number }>(RESTORED, [projectId]) : [];
  const rows = await db.query<{ id: number }>(STOPPED, [
    projects,
    projectId,
    date,
    from,
    until,
    ...nearby,
    now,
  ]);
  return [...(await loadDiagnosed(db, idsOf([...rows, ...runs, ...restored]))).values()].flatMap((instance) =>
    obstaclesOf(instance, poolOf(instance.pool), now)
      .slice(0, 1)
      .map((kind) => ({ instance, kind })),
  );
}

const OVERDUE_TIMERS = `SELECT id FROM instance
  WHERE due_at < $2 AND (project_id = ANY($1::int[]) AND state IN ('waiting', 'retrying') AND parent_id IS NULL) IS TRUE
  ORDER BY due_at LIMIT ${MAX_DIAGNOSED_INSTANCES}`;

/**
 * Instances whose timers are overdue. When the scheduler cannot write, as on a full disk, nothing fails and they
 * just stay as they are.
 */
async function stalled({ db, now }: DiagnosisContext, projects: number[]): Promise<Held[]> {
  const rows = await db.query<{ id: number }>(OVERDUE_TIMERS, [projects, now - BUSY_GRACE]);
  return [...(await loadDiagnosed(db, idsOf(rows))).values()].map((instance) => ({
    instance,
    kind: 'stalled',
  }));
}

// A workflow's step stands for its run.
const BEHIND = `SELECT CASE WHEN parent_id IS NULL THEN id ELSE (SELECT run_id FROM step WHERE id = u.id AND path IS NOT NULL) END AS id,
    auto_reruns > 0 AS "isFailing"
  FROM instance u
  WHERE project_id = ANY($1::int[]) AND (missed_deadline IS NOT NULL OR auto_reruns > 0) AND state < 'paused'
    AND NOT ${TESTS_A_DRAFT}
  ORDER BY project_id = $2 DESC, auto_reruns > 0 DESC LIMIT ${MAX_DIAGNOSED_INSTANCES}`;

/** Instances that go on by themselves, but have failed on the way or are past their deadline. */
async function behind({ db }: DiagnosisContext, day: Day, projects: number[]): Promise<Held[]> {
  const rows = await db.query<{ id: number; isFailing: boolean }>(BEHIND, [projects, day.projectId]);
  const failing = new Set(idsOf(rows.filter(({ isFailing }) => isFailing)));
  return [...(await loadDiagnosed(db, idsOf(rows))).values()].flatMap((instance): Held[] => {
    if (hasEnded(instance.state)) return [];
    if (failing.has(instance.id)) return [{ instance, kind: 'failing' }];
    return instance.missedDeadline === null ? [] : [{ instance, kind: 'late' }];
  });
}

/** Instances whose workers have gone silent. They would otherwise look healthy until the leases run out. */
async function outOfReach({ db }: DiagnosisContext, projects: number[]): Promise<Held[]> {
  const rows = await db.query<{ id: number }>(
    `SELECT id FROM (${ON_SILENT_WORKERS}) silent
     WHERE (SELECT project_id FROM instance WHERE id = silent.id) = ANY($1::int[]) LIMIT ${MAX_DIAGNOSED_INSTANCES}`,
    [projects],
  );
  return [...(await loadDiagnosed(db, idsOf(rows))).values()].map((instance) => ({
    instance,
    kind: 'worker_silent',
  }));
}

/** Instances that wait for data in vain, because their probes fail or are not made. */
async function unprobed({ db, now }: DiagnosisContext, projects: number[]): Promise<Held[]> {
  const waits = await troubledWaits(db, now, projects);
  if (waits.length === 0) return [];
  const instances = await loadDiagnosed(
    db,
    waits.map(({ instanceId }) => instanceId),
  );
  return waits.flatMap(({ instanceId, trouble: kind }) => {
    const instance = instances.get(instanceId);
    return instance ? [{ instance, kind }] : [];
  });
}

// It starts from the tasks, since a day can have a million waiting instances. Zones are up to 26 hours apart.
const WAITING_IN_POOLS = `SELECT i.id FROM task t JOIN version v ON v.id = t.version_id, LATERAL (
    SELECT id FROM task_instance WHERE task_id = t.id AND plan_time >= $3::bigint - ${2 * DAY} AND plan_time < $4::bigint + ${2 * DAY}
      AND plan_date = $5 AND state = 'waiting' AND pool = ANY($2) OFFSET 0
  ) i WHERE t.project_id = $1 AND v.pool = ANY($2) AND ${USES_POOL}
  LIMIT ${MAX_DIAGNOSED_INSTANCES}`;

/** The day's instances that are not queued yet, and will not run when they are. */
async function shutOut({ db }: DiagnosisContext, { projectId, from, until, date }: Day): Promise<Held[]> {
  const closed = [...(await poolsClosedTo(db, projectId))];
  if (closed.length === 0) return [];
  const rows = await db.query<{ id: number }>(WAITING_IN_POOLS, [projectId, closed, from, until, date]);
  return [...(await loadDiagnosed(db, idsOf(rows))).values()].map((instance) => ({
    instance,
    kind: 'pool_reserved',
  }));
}

/**
 * The instances in and around a day that have not gone as planned, and have not been put right, each once. It reads
 * only indexes of such instances, so the many that succeeded or wait for their time cost nothing.
 */
export async function findUnhealthy(
  context: DiagnosisContext,
  day: Day,
  projects: number[],
): Promise<Held[]> {
  const found = [
    ...(await stopped(context, day, projects)),
    ...(await stalled(context, projects)),
    ...(await outOfReach(context, projects)),
    ...(await shutOut(context, day)),
    ...(await unprobed(context, projects)),
    ...(await behind(context, day, projects)),
  ];
  return groupBy(found, ({ instance }) => instance.id).map(([first]) => first);
}
