import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The projects that the pool is reserved for. Null if it is open to all.
ALTER TABLE pool ADD project_ids int[];

CREATE TABLE project_limit (project_id int PRIMARY KEY REFERENCES project ON DELETE CASCADE, attempts int NOT NULL);

-- Whose turn it is in each pool, which all servers must agree on.
CREATE TABLE pool_turn (
  pool text PRIMARY KEY,
  recent int[] NOT NULL,
  recent_backfills int[] NOT NULL,
  since_backfill_turn int NOT NULL
);

-- Only live attempts are counted by project, so those that ended earlier are left without one.
ALTER TABLE attempt ADD project_id int;
UPDATE attempt a SET project_id = (SELECT project_id FROM instance WHERE id = a.instance_id) WHERE ended_at IS NULL;

ALTER TABLE instance ADD needs smallint, ADD needs_version int;
CREATE OR REPLACE VIEW task_instance AS SELECT * FROM instance WHERE parent_id IS NULL;

DROP INDEX instance_queue;
CREATE INDEX instance_queue ON instance
  (pool, project_id, (kind = 'backfill'), (-priority), (-CASE WHEN needs_version = version_id THEN needs ELSE 0 END),
    plan_time, id)
  WHERE state = 'queued';
`;

export class FairShares1798900001300 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
