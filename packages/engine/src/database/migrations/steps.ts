import { SqlMigration } from '../sql-migration';

// Steps and variables are JSON in text columns: jsonb would lose the order of keys, and refuse a NUL.
const SCHEMA = `
-- What an instance has besides when it is a workflow's step, or the root of its run.
CREATE TABLE step (
  id bigint PRIMARY KEY,
  run_id bigint NOT NULL,
  -- Its position at each level, so that a subtree is a range. Null once a rerun or retry has left it behind.
  path int[],
  name text NOT NULL,
  operator text,
  config text,
  exports text NOT NULL DEFAULT '{}',
  on_error text,
  sees int[],
  unblocks bigint[] NOT NULL DEFAULT '{}',
  -- Its next unfolding keeps the children that succeeded.
  resume boolean NOT NULL DEFAULT false,
  -- It must run again although it succeeded, because a step under it must.
  outdated boolean NOT NULL DEFAULT false,
  -- The rest comes from its latest attempt.
  stored text,
  retry jsonb,
  parallel_limit int,
  awaits jsonb,
  error text,
  stop_for text
);
CREATE INDEX step_tree ON step (run_id, path);
CREATE INDEX step_stored ON step (run_id, path) WHERE stored IS NOT NULL;
`;

export class Steps1798761700000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
