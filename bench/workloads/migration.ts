import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { lockDataDirectory } from '@daywheel/cli/launcher/data-directory';
import { postgresUrl, startPostgres } from '@daywheel/cli/launcher/postgres';
import { DAY } from '@daywheel/core/time/duration';
import { openEngine } from '@daywheel/engine/assembly';
import pg from 'pg';
import { duration, type Figure, timed, times, whole } from '../support/figures';

const FIXTURE = join(__dirname, '../../e2e/upgrade/fixtures/0.1.0.sql');
const TASKS = 10_000;
/** New rows' ids begin above those of the fixture. */
const FIRST_ID = 1000;
const LAST_DAY = Date.parse('2027-03-06');

/** Copies of the fixture's task `load`, each with its version. */
const TASK_COPIES = `
  INSERT INTO task SELECT (jsonb_populate_record(t, jsonb_build_object('id', n, 'name', 't' || n, 'version_id', n))).*
  FROM task t, generate_series(${FIRST_ID}, ${FIRST_ID + TASKS - 1}) n WHERE t.name = 'load';
  INSERT INTO version SELECT (jsonb_populate_record(v, jsonb_build_object('id', t.id, 'task_id', t.id))).*
  FROM version v, task t WHERE v.id = 2 AND t.id >= ${FIRST_ID}`;

/** One a day of each task. One in a hundred is a backfill's, and one in a thousand is manual. The last day's wait. */
const instancesOf = (count: number): string => `
  INSERT INTO instance (id, kind, origin, lane, project_id, task_id, version_id, pool, priority, plan_date, plan_time,
    session_time, not_before, created_at, wait_since, changed_at, state, attempts, started_at, ended_at, due_at)
  SELECT ${FIRST_ID} + n, kind::instance_kind, CASE kind WHEN 'manual' THEN -${FIRST_ID} - n WHEN 'backfill' THEN 1 ELSE 0 END,
    CASE WHEN kind = 'backfill' THEN back END, 1, task, task, 'default', 5, date '2027-03-06' - back, at,
    at, at, at, at, coalesce(ended, at), CASE WHEN back > 0 THEN 'succeeded' ELSE 'waiting' END::instance_state,
    least(back, 1), ended - 20000, ended, CASE WHEN back = 0 THEN at END
  FROM (SELECT generate_series(0, ${count - 1}) AS n) numbers,
    LATERAL (SELECT ${FIRST_ID} + n % ${TASKS} AS task, ${Math.ceil(count / TASKS) - 1} - n / ${TASKS} AS back) place,
    LATERAL (SELECT ${LAST_DAY} - back * ${DAY}::bigint AS at) planned,
    LATERAL (
      SELECT CASE WHEN back > 0 THEN at + 20000 END AS ended,
        CASE WHEN n % 1000 = 1 THEN 'manual' WHEN n % 100 = 0 THEN 'backfill' ELSE 'scheduled' END AS kind
    ) run`;

/** A dependency, an attempt and an event for each instance of the latest tenth. */
function detailsOf(count: number): string {
  const latest = `FROM instance WHERE id >= ${FIRST_ID + Math.floor(count * 0.9)}`;
  return `
    INSERT INTO dependency (instance_id, upstream_id, slot_time, awaited_time, met)
    SELECT id, task_id - 1, plan_time, plan_time, true ${latest} AND kind = 'scheduled';
    INSERT INTO attempt (instance_id, number, version_id, worker_id, started_at, ended_at, exit_code)
    SELECT id, 1, version_id, 6, started_at, ended_at, 0 ${latest} AND attempts > 0;
    INSERT INTO instance_event (instance_id, at, state, cause) SELECT id, ended_at, state, 'result' ${latest} AND attempts > 0`;
}

/** Fills the stored database of 0.1.0. Indexes are built afterwards, which is quicker. */
async function buildOldDatabase(client: pg.Client, count: number): Promise<void> {
  await client.query(readFileSync(FIXTURE, 'utf8'));
  await client.query("RESET search_path; SET maintenance_work_mem = '1GB'");
  const { rows: indexes } = await client.query<{ name: string; definition: string }>(
    `SELECT indexname AS name, indexdef AS definition FROM pg_indexes
     WHERE tablename IN ('instance', 'dependency') AND indexname NOT LIKE '%_pkey'`,
  );
  const statements = [
    ...indexes.map(({ name }) => `DROP INDEX ${name}`),
    TASK_COPIES,
    instancesOf(count),
    detailsOf(count),
    ...indexes.map(({ definition }) => definition),
    'VACUUM ANALYZE',
    'CHECKPOINT',
  ];
  for (const statement of statements) await client.query(statement);
}

async function timeUpgrade(databaseUrl: string, count: number): Promise<Figure> {
  const client = new pg.Client(databaseUrl);
  await client.connect();
  try {
    await buildOldDatabase(client, count);
    const scan = await timed(() => client.query('SELECT max(changed_at) FROM instance'));
    // Opening the engine runs the migrations.
    const took = await timed(async () => (await openEngine({ databaseUrl })).close());
    return {
      what: `Upgrade from 0.1.0: ${whole(count)} instances`,
      result: duration(took),
      baseline: `reading them once: ${duration(scan)}`,
      ratio: times(took / scan),
    };
  } finally {
    await client.end();
  }
}

export async function migration(): Promise<Figure[]> {
  const count = Number(process.env.BENCH_INSTANCES ?? 10_000_000);
  if (!Number.isInteger(count) || count < 1)
    throw new Error('BENCH_INSTANCES must be a whole number above 0.');
  const directory = await lockDataDirectory(mkdtempSync(join(tmpdir(), 'daywheel-bench-')));
  try {
    const postgres = await startPostgres(directory);
    return [await timeUpgrade(postgresUrl(directory), count).finally(() => postgres.stop())];
  } finally {
    directory.close();
    rmSync(directory.path, { recursive: true });
  }
}
