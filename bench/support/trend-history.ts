import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { startOfDay } from '@daywheel/core/time/zone';
import { loadInBulk } from './history';
import { dateIn, type Rig, taskFile, ZONE } from './rig';

const INSTANCES = Number(process.env.BENCH_INSTANCES ?? 10_000_000);
const DAYS = 50;
export const STEP_DAYS_AGO = 12;

/** Each has half of the instances. A task's number is in its name, and decides what happens to it. */
export const SHAPES = [
  { project: 'daily', runsADay: 1, usual: 10 * MINUTE },
  { project: 'often', runsADay: 1440, usual: 10_000 },
].map((shape) => ({ ...shape, tasks: Math.ceil(INSTANCES / 2 / DAYS / shape.runsADay) }));
export type Shape = (typeof SHAPES)[number];

/** Of every 20 tasks, one takes twice as long since a publish, one creeps up, and one of those that creep has a deadline. */
export const [EVERY, STEPS, CREEPS] = [20, 1, 2];

function filesOf({ runsADay }: Shape, numbers: number[], shell: string): Record<string, string> {
  const tasks = numbers.map((n): [string, object] => [
    `t${n}`,
    {
      shell,
      schedule: { cron: runsADay === 1 ? `${n % 60} ${n % 7} * * *` : '* * * * *' },
      ...(n % EVERY === CREEPS && { sla: { duration: runsADay === 1 ? '1h' : '5m' } }),
    },
  ]);
  return { 'tasks.yaml': taskFile(Object.fromEntries(tasks)) };
}

const tasksOf = ({ project }: Shape): string => `
  CREATE TEMPORARY TABLE ${project} AS
  SELECT t.project_id, t.id, substr(t.name, 2)::int AS n, v.id AS first_version, t.version_id
  FROM task t JOIN version v ON v.task_id = t.id AND v.number = 1 JOIN project p ON p.id = t.project_id
  WHERE p.name = '${project}' ORDER BY t.id`;

/**
 * Every run is queued for some seconds and varies by a fifth, and one in 100 fails. Each has its attempt, and the
 * events that Trends reads.
 */
function dayOf({ project, runsADay, usual }: Shape, back: number): string {
  const midnight = startOfDay(dateIn(-back), ZONE);
  const isAfterStep = back <= STEP_DAYS_AGO;
  return `WITH made AS (
      INSERT INTO instance (project_id, task_id, version_id, kind, pool, priority, plan_date, plan_time, session_time,
        not_before, created_at, wait_since, changed_at, state, reason, attempts, started_at, ended_at)
      SELECT project_id, id, ${isAfterStep ? 'version_id' : 'first_version'}, 'scheduled', 'default', 0, '${dateIn(-back)}', at, at,
        at, ${midnight}, ${midnight}, started + took, CASE WHEN fails THEN 'failed' ELSE 'succeeded' END::instance_state,
        CASE WHEN fails THEN 'exit_code' END, 1, started, started + took
      FROM (
        SELECT *, at + 1000 + n % 5 * 1000 AS started, random() < 0.01 AS fails,
          (${usual} * (0.9 + random() * 0.2) * CASE n % ${EVERY} WHEN ${STEPS} THEN ${isAfterStep ? 2 : 1}
            WHEN ${CREEPS} THEN ${1 + (DAYS - back) / 25} ELSE 1 END)::bigint AS took
        FROM generate_series(0, ${runsADay - 1}) minute, LATERAL (
          SELECT *, ${midnight} + ${runsADay === 1 ? '(n % 7 * 60 + n % 60)' : 'minute'} * ${MINUTE} AS at FROM ${project} OFFSET 0
        ) slots OFFSET 0
      ) runs RETURNING id, task_id, version_id, plan_time, started_at, ended_at, state, reason
    ), attempts AS (
      INSERT INTO attempt (instance_id, number, version_id, worker_id, started_at, ended_at, exit_code, reason)
      SELECT id, 1, version_id, 1, started_at, ended_at, (state = 'failed')::int, reason FROM made
    )
    INSERT INTO instance_event (instance_id, at, state, cause)
    SELECT id, plan_time, 'queued', 'schedule' FROM made UNION ALL
    SELECT id, ended_at, state, 'result' FROM made WHERE task_id IN (SELECT id FROM ${project} WHERE n % ${EVERY} = ${CREEPS})`;
}

/** Leaves 10,000,000 instances that Trends has not read, as an upgrade would. */
export async function makeTrendHistory(rig: Rig): Promise<void> {
  for (const shape of SHAPES) {
    const numbers = Array.from({ length: shape.tasks }, (_, n) => n);
    const changed = numbers.filter((n) => n % EVERY === STEPS);
    await rig.push(shape.project, filesOf(shape, numbers, 'true'));
    if (changed.length > 0) await rig.push(shape.project, filesOf(shape, changed, 'true slowly'));
  }
  const days = Array.from({ length: DAYS }, (_, n) => SHAPES.map((shape) => dayOf(shape, DAYS - n))).flat();
  await loadInBulk(
    rig,
    [...SHAPES.map(tasksOf), ...days],
    [
      `UPDATE task SET created_at = created_at - ${(DAYS + 1) * DAY}`,
      `UPDATE version SET created_at = created_at - ${(STEP_DAYS_AGO + 1) * DAY} WHERE number = 2`,
      'TRUNCATE trend_task, trend_series, trend_rank, trend_load, trend_cursor',
    ],
  );
}
