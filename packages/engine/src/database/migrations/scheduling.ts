import { SqlMigration } from '../sql-migration';

// Times are epoch milliseconds from the injected clock. Only leases are timestamps, on the database's clock.
// The large tables have no foreign keys, which would cost a look-up and a row lock on every bulk insert.
const SCHEMA = `
CREATE TABLE installation (id uuid PRIMARY KEY DEFAULT gen_random_uuid(), leader uuid, leader_until timestamptz);
INSERT INTO installation DEFAULT VALUES;

CREATE TABLE project (
  id serial PRIMARY KEY,
  name text NOT NULL UNIQUE,
  timezone text NOT NULL,
  generate_at text NOT NULL DEFAULT '22:00',
  created_at bigint NOT NULL
);

CREATE TABLE blob (hash text PRIMARY KEY, content bytea NOT NULL);

-- A folder of files, named by the hash of its manifest: {path: {hash, executable}}.
CREATE TABLE bundle (hash text PRIMARY KEY, manifest jsonb NOT NULL);

CREATE TABLE task (
  id serial PRIMARY KEY,
  project_id int NOT NULL REFERENCES project,
  name text NOT NULL,
  state text NOT NULL DEFAULT 'draft',
  draft jsonb,
  draft_revision int NOT NULL DEFAULT 0,
  version_id int,
  -- Those of the current version, so that a filter reads one table.
  owner text,
  tags text[],
  timeline jsonb NOT NULL DEFAULT '[]',
  generated_until bigint,
  generate_due_at bigint,
  generation_error text,
  pruned_before bigint,
  created_at bigint NOT NULL,
  UNIQUE (project_id, name)
) WITH (fillfactor = 80);
CREATE INDEX task_generate_due ON task (generate_due_at, id) WHERE generate_due_at IS NOT NULL;

CREATE TABLE version (
  id serial PRIMARY KEY,
  task_id int NOT NULL,
  number int,
  definition jsonb NOT NULL,
  timezone text NOT NULL,
  source text,
  bundle_hash text,
  upstreams jsonb NOT NULL,
  type text NOT NULL,
  frequency text,
  outputs text[] NOT NULL,
  pool text NOT NULL,
  priority smallint NOT NULL,
  max_active int NOT NULL,
  wait_timeout bigint NOT NULL,
  rerun_mode text NOT NULL,
  rerun_times int NOT NULL,
  rerun_interval bigint NOT NULL,
  skip_on_overtime boolean NOT NULL,
  skip_delayed_by bigint,
  sla_fail boolean NOT NULL,
  created_by text NOT NULL,
  created_at bigint NOT NULL,
  UNIQUE (task_id, number)
);
CREATE INDEX version_outputs ON version USING gin (outputs) WHERE outputs <> '{}';

-- The task graph, by current versions.
CREATE TABLE task_link (
  task_id int NOT NULL,
  upstream_id int NOT NULL,
  across_projects boolean NOT NULL,
  PRIMARY KEY (task_id, upstream_id)
);
CREATE INDEX task_link_across ON task_link (task_id, upstream_id) WHERE across_projects;
CREATE INDEX task_link_upstream ON task_link (upstream_id);

CREATE TYPE instance_kind AS ENUM ('scheduled', 'backfill', 'manual');
CREATE TYPE instance_state AS ENUM
  ('waiting', 'queued', 'running', 'retrying', 'paused', 'succeeded', 'failed', 'skipped');

CREATE TABLE instance (
  id bigserial PRIMARY KEY,
  origin bigint NOT NULL DEFAULT 0,
  plan_time bigint NOT NULL,
  session_time bigint NOT NULL,
  created_at bigint NOT NULL,
  changed_at bigint NOT NULL,
  not_before bigint NOT NULL,
  wait_since bigint NOT NULL,
  project_id int NOT NULL,
  task_id int NOT NULL,
  version_id int NOT NULL,
  plan_date date NOT NULL,
  kind instance_kind NOT NULL,
  state instance_state NOT NULL DEFAULT 'waiting',
  unmet int NOT NULL DEFAULT 0,
  attempts int NOT NULL DEFAULT 0,
  auto_reruns int NOT NULL DEFAULT 0,
  priority smallint NOT NULL,
  paused boolean NOT NULL DEFAULT false,
  admitted boolean NOT NULL DEFAULT true,
  held boolean NOT NULL DEFAULT false,
  is_rerun boolean NOT NULL DEFAULT false,
  sla_missed boolean NOT NULL DEFAULT false,
  pool text NOT NULL,
  reason text,
  due_at bigint,
  sla_at bigint,
  started_at bigint,
  ended_at bigint,
  parent_id bigint,
  params jsonb
) WITH (autovacuum_vacuum_scale_factor = 0.01, autovacuum_analyze_scale_factor = 0.02);
CREATE UNIQUE INDEX instance_slot ON instance (task_id, plan_time, origin) WHERE parent_id IS NULL;
CREATE INDEX instance_by_day ON instance (project_id, plan_date, plan_time, id) WHERE parent_id IS NULL;
CREATE INDEX instance_due ON instance (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX instance_sla ON instance (sla_at) WHERE sla_at IS NOT NULL;
CREATE INDEX instance_queue ON instance (pool, (kind = 'backfill'), priority DESC, plan_time, id) WHERE state = 'queued';
CREATE INDEX instance_active ON instance (task_id)
  WHERE state IN ('queued', 'running', 'retrying') AND parent_id IS NULL;
CREATE INDEX instance_held ON instance (task_id, (kind = 'backfill'), plan_time) WHERE held;
CREATE INDEX instance_children ON instance (parent_id, state, unmet, id) WHERE parent_id IS NOT NULL;

-- A dependency names an upstream slot, not a row, so it can wait for what is not generated yet.
CREATE TABLE dependency (
  instance_id bigint NOT NULL,
  slot_time bigint NOT NULL,
  awaited_time bigint NOT NULL,
  origin bigint NOT NULL DEFAULT 0,
  upstream_id int NOT NULL,
  met boolean NOT NULL DEFAULT false,
  waived boolean NOT NULL DEFAULT false,
  missing boolean NOT NULL DEFAULT false,
  on_previous boolean NOT NULL DEFAULT false,
  PRIMARY KEY (instance_id, upstream_id, slot_time)
) WITH (fillfactor = 90);
CREATE INDEX dependency_awaited ON dependency (upstream_id, awaited_time, origin);
CREATE INDEX dependency_passed_over ON dependency (upstream_id, slot_time) WHERE awaited_time <> slot_time;
CREATE INDEX dependency_missing ON dependency (upstream_id) WHERE missing AND NOT met;

CREATE TABLE instance_event (
  id bigserial,
  instance_id bigint NOT NULL,
  at bigint NOT NULL,
  state instance_state NOT NULL,
  reason text,
  cause text NOT NULL,
  actor text,
  comment text,
  PRIMARY KEY (instance_id, id)
);

CREATE TABLE task_event (
  id bigserial,
  task_id int NOT NULL,
  at bigint NOT NULL,
  state text NOT NULL,
  cause text NOT NULL,
  actor text NOT NULL,
  comment text,
  PRIMARY KEY (task_id, id)
);

CREATE TABLE pool (name text PRIMARY KEY, slots int);

CREATE TABLE worker (
  id serial PRIMARY KEY,
  host text NOT NULL,
  pid int NOT NULL,
  pool text NOT NULL,
  concurrency int NOT NULL,
  draining boolean NOT NULL DEFAULT false,
  started_at bigint NOT NULL,
  lease_until timestamptz
);

CREATE TABLE attempt (
  id bigserial PRIMARY KEY,
  instance_id bigint NOT NULL,
  started_at bigint NOT NULL,
  ended_at bigint,
  number int NOT NULL,
  version_id int NOT NULL,
  worker_id int NOT NULL,
  exit_code int,
  reason text,
  message text,
  code text,
  stop_for text,
  UNIQUE (instance_id, number)
);
CREATE INDEX attempt_live ON attempt (worker_id) WHERE ended_at IS NULL;

CREATE TABLE log_chunk (
  attempt_id bigint NOT NULL,
  position bigint NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (attempt_id, position)
);
`;

export class Scheduling1798761600000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
