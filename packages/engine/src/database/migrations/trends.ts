import { SqlMigration } from '../sql-migration';

// All of it is derived, and filled in the background. Days count from 1970, in the project's zone.
const SCHEMA = `
-- How far a task's history has been read.
CREATE TABLE trend_task (
  task_id int PRIMARY KEY REFERENCES task ON DELETE CASCADE,
  project_id int NOT NULL,
  -- The task's version and the project's zone, as last seen.
  version_id int NOT NULL,
  zone text NOT NULL,
  -- Raised by every change, so that a reading which another has overtaken is dropped.
  revision int NOT NULL DEFAULT 0,
  due_at bigint,
  -- Null until the first reading.
  read_at bigint,
  stale_days int[] NOT NULL DEFAULT '{}',
  ran_until int,
  comparable_until int
) WITH (fillfactor = 80);
CREATE INDEX trend_task_due ON trend_task (due_at, task_id) WHERE due_at IS NOT NULL;
CREATE INDEX trend_task_project ON trend_task (project_id);

CREATE TABLE trend_series (task_id int PRIMARY KEY REFERENCES trend_task ON DELETE CASCADE, days json NOT NULL);

-- A task's score for a period that starts on first_day, and on each day after it.
CREATE TABLE trend_rank (
  task_id int REFERENCES trend_task ON DELETE CASCADE,
  project_id int NOT NULL,
  first_day int NOT NULL,
  ranking text,
  scores real[] NOT NULL,
  PRIMARY KEY (task_id, ranking)
) WITH (fillfactor = 90);
CREATE INDEX trend_rank_project ON trend_rank (project_id, ranking);

-- The milliseconds that a project's attempts ran, and were queued, in the local hour that starts at "hour".
CREATE TABLE trend_load (
  project_id int REFERENCES project ON DELETE CASCADE,
  hour bigint,
  pool text,
  running bigint NOT NULL,
  queued bigint NOT NULL,
  PRIMARY KEY (project_id, hour, pool)
);

CREATE TABLE trend_cursor (
  is_only boolean PRIMARY KEY DEFAULT true CHECK (is_only),
  revision bigint NOT NULL DEFAULT 0,
  -- The attempts up to this one have been counted, apart from the live ones.
  attempt_id bigint NOT NULL,
  live bigint[] NOT NULL DEFAULT '{}',
  -- The last attempt that existed when the cursor was placed.
  history_until bigint NOT NULL
);
`;

export class Trends1798900004600 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
