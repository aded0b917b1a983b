import { DAY, HOUR, MINUTE } from '@daywheel/core/time/duration';
import { LARGE_PROJECT, publishLargeProject } from '../workloads/generation';
import { layers, tasksOf } from './graphs';
import { dateIn, type Rig, taskFile, ZONE } from './rig';

export const OLD_PROJECT = 'old';

/** Ten slots a day of the large project's 100,000 tasks, and one of the old project's 10,000. */
const SHAPES = [
  { project: OLD_PROJECT, days: 300, daysInDetail: 7, hours: 'SELECT 2' },
  { project: LARGE_PROJECT, days: 7, daysInDetail: 1, hours: 'SELECT generate_series(0, 18, 2)' },
];
type Shape = (typeof SHAPES)[number];

function publishOldProject(rig: Rig): Promise<unknown> {
  const tasks = Object.entries(tasksOf(layers(20, 500, 2), { shell: 'true' })).map(
    ([name, task], n): [string, object] => [
      name,
      { ...task, schedule: { cron: `${n % 60} 2 * * *` }, owner: `team_${n % 50}`, tags: [`tag_${n % 200}`] },
    ],
  );
  return rig.push(OLD_PROJECT, { 'tasks.yaml': taskFile(Object.fromEntries(tasks)) });
}

/** It is about noon: the afternoon's instances wait, and one in 2,000 of the earlier days' has failed. */
const instancesOf = ({ project, days, hours }: Shape, now: number): string => `
  INSERT INTO instance (project_id, task_id, version_id, kind, pool, priority, plan_date, plan_time, session_time,
    not_before, created_at, wait_since, changed_at, state, reason, attempts, started_at, ended_at, unmet, due_at)
  WITH tasks AS MATERIALIZED (
    SELECT t.project_id, t.id, t.version_id, v.pool, v.priority,
      split_part(v.definition #>> '{schedule,cron}', ' ', 1)::bigint * ${MINUTE} AS minute,
      (SELECT count(*) FROM task_link WHERE task_id = t.id) AS upstreams
    FROM task t JOIN version v ON v.id = t.version_id JOIN project p ON p.id = t.project_id WHERE p.name = '${project}'
  ), rounds AS MATERIALIZED (
    SELECT back, hour, date, midnight, back > 0 OR hour <= 12 AS ran
    FROM generate_series(${days - 1}, 0, -1) back, (${hours}) h (hour), LATERAL (SELECT date '${dateIn(0)}' - back AS date) d,
      LATERAL (SELECT extract(epoch FROM date::timestamp AT TIME ZONE '${ZONE}')::bigint * 1000 AS midnight) m
    ORDER BY back DESC, hour
  )
  SELECT project_id, id, version_id, 'scheduled', pool, priority, date, at, at, at, made, made, coalesce(ended, made),
    CASE WHEN fails THEN 'failed' WHEN ran THEN 'succeeded' ELSE 'waiting' END::instance_state,
    CASE WHEN fails THEN 'exit_code' END, ran::int, ended - 20000, ended,
    CASE WHEN ran THEN 0 ELSE upstreams END, CASE WHEN NOT ran THEN at + least(upstreams, 1) * ${DAY} END
  FROM rounds, LATERAL (
    SELECT *, midnight + hour * ${HOUR} + minute AS at, midnight - ${2 * HOUR} AS made,
      back > 0 AND (id * 7 + back * 131 + hour) % 2000 = 0 AS fails,
      CASE WHEN ran THEN least(midnight + hour * ${HOUR} + minute + 20000 + id % 1000 * 1000, ${now}) END AS ended
    FROM tasks OFFSET 0
  ) slots`;

/** Dependencies, attempts and events, for the latest days. Each slot waits for its upstreams' of the same hour. */
const detailsOf = ({ project, daysInDetail }: Shape): string => `
  CREATE TEMPORARY TABLE recent AS SELECT * FROM task_instance
  WHERE project_id = (SELECT id FROM project WHERE name = '${project}') AND plan_date > '${dateIn(-daysInDetail)}';
  ANALYZE recent;
  INSERT INTO dependency (instance_id, upstream_id, slot_time, awaited_time, met)
  SELECT i.id, u.task_id, u.plan_time, u.plan_time, i.attempts > 0
  FROM recent i JOIN task_link l USING (task_id)
  JOIN recent u ON u.task_id = l.upstream_id AND u.plan_time / ${HOUR} = i.plan_time / ${HOUR};
  INSERT INTO attempt (instance_id, number, version_id, worker_id, started_at, ended_at, exit_code, reason, code)
  SELECT id, 1, version_id, 1, started_at, ended_at, (state = 'failed')::int, reason, 'true' FROM recent WHERE attempts > 0;
  INSERT INTO instance_event (instance_id, at, state, reason, cause)
  SELECT id, e.* FROM recent, LATERAL (
    VALUES (started_at, 'queued', NULL, 'upstream'), (started_at, 'running', NULL, 'claim'), (ended_at, state, reason, 'result')
  ) e WHERE attempts > 0;
  DROP TABLE recent`;

const FAILURE_ALERTS = `
  INSERT INTO alert (project_id, kind, subject, instances, task_id, instance_id, facts, raised_at, last_at, standing, closed_at)
  SELECT project_id, 'failure', 'task ' || task_id, 1, task_id, id, '{"reason": "exit_code"}', ended_at, ended_at, false, ended_at + ${HOUR}
  FROM instance WHERE state = 'failed'`;

/** All at once or none, since the running server takes these locks in another order. */
const LOCK_TABLES = `DO $$ BEGIN LOOP
    BEGIN
      LOCK instance, dependency, trend_task, trend_series, trend_rank, trend_load, trend_cursor NOWAIT;
      EXIT;
    EXCEPTION WHEN lock_not_available THEN PERFORM pg_sleep(0.01);
    END;
  END LOOP; END $$`;

/** Runs statements that insert many instances. Indexes are built afterwards, which is quicker. */
export async function loadInBulk(rig: Rig, inserts: string[], afterwards: string[]): Promise<void> {
  const indexes = await rig.sql<{ name: string; definition: string }>(
    `SELECT indexname AS name, indexdef AS definition FROM pg_indexes
     WHERE tablename IN ('instance', 'dependency') AND indexname NOT LIKE '%_pkey'`,
  );
  const statements = [
    "SET work_mem = '256MB'; SET maintenance_work_mem = '1GB'",
    LOCK_TABLES,
    ...indexes.map(({ name }) => `DROP INDEX ${name}`),
    ...inserts,
    ...indexes.map(({ definition }) => definition),
    ...afterwards,
  ];
  await rig.sql(statements.join(';'));
  await rig.sql('VACUUM ANALYZE');
}

/** Leaves 10,000,000 instances, as running for months would have. */
export async function makeHistory(rig: Rig): Promise<void> {
  await publishOldProject(rig);
  await publishLargeProject(rig);
  const inserts = [...SHAPES.map((shape) => instancesOf(shape, Date.now())), ...SHAPES.map(detailsOf)];
  await loadInBulk(rig, inserts, [FAILURE_ALERTS]);
}
