import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import { connectionConfig } from '@daywheel/engine/database/connection';
import pg from 'pg';
import type { Product } from './product';

/** A scheduled instance that was queued at its plan time, and had one attempt. Spans are in milliseconds. */
export interface PastRun {
  task: string;
  at: number;
  took: number;
  version?: number;
  queued?: number;
  fails?: boolean;
}

const INSERT = `
  WITH runs AS (
    SELECT t.project_id, v.task_id, v.id AS version_id, v.pool, r.at, r.at + coalesce(r.queued, 0) AS started,
      r.at + coalesce(r.queued, 0) + r.took AS ended, CASE WHEN r.fails THEN 'exit_code' END AS reason
    FROM json_to_recordset($1) AS r (task text, at bigint, took bigint, version int, queued bigint, fails boolean)
    JOIN task t ON t.name = r.task JOIN version v ON v.task_id = t.id AND v.number = coalesce(r.version, 1)
  ), made AS (
    INSERT INTO instance (project_id, task_id, version_id, kind, pool, priority, plan_date, plan_time, session_time,
      not_before, created_at, wait_since, changed_at, state, reason, attempts, started_at, ended_at)
    SELECT project_id, task_id, version_id, 'scheduled', pool, 0, to_timestamp(at / 1000)::date, at, at, at, at, at, ended,
      CASE WHEN reason IS NULL THEN 'succeeded' ELSE 'failed' END::instance_state, reason, 1, started, ended
    FROM runs RETURNING *
  ), attempts AS (
    INSERT INTO attempt (instance_id, number, version_id, worker_id, started_at, ended_at, reason)
    SELECT id, 1, version_id, 1, started_at, ended_at, reason FROM made ORDER BY started_at
  )
  INSERT INTO instance_event (instance_id, at, state, cause)
  SELECT id, plan_time, 'queued', 'schedule' FROM made UNION ALL SELECT id, ended_at, state, 'result' FROM made`;

/** Gives published tasks weeks of history, which a test cannot wait for. */
export async function insertPastRuns({ dataDir }: Product, runs: PastRun[]): Promise<void> {
  const client = new pg.Client(connectionConfig(postgresUrl({ socketRoot: dataDir })));
  await client.connect();
  await client.query(INSERT, [JSON.stringify(runs)]).finally(() => client.end());
}
