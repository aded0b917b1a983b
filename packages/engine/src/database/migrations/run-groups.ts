import { SqlMigration } from '../sql-migration';

// Only the rows of manual runs are rewritten. Scheduled instances keep their 0, and a backfill's keep its id.
const SCHEMA = `
CREATE TABLE run_group (
  id bigserial PRIMARY KEY,
  kind instance_kind NOT NULL CHECK (kind <> 'scheduled'),
  created_at bigint NOT NULL,
  UNIQUE (id, kind)
);
CREATE INDEX run_group_manual ON run_group (created_at) WHERE kind = 'manual';

-- A backfill is a run group with more to say, and has the same id. The ids of removed backfills are not used again.
INSERT INTO run_group SELECT id, 'backfill', created_at FROM backfill;
SELECT setval('run_group_id_seq', last_value, is_called) FROM backfill_id_seq;
ALTER TABLE backfill ALTER id DROP DEFAULT, ALTER id TYPE bigint, DROP created_at,
  ADD kind instance_kind NOT NULL DEFAULT 'backfill' CHECK (kind = 'backfill'),
  ADD FOREIGN KEY (id, kind) REFERENCES run_group (id, kind) ON DELETE CASCADE;
DROP SEQUENCE backfill_id_seq;
ALTER TABLE backfill_batch ALTER backfill_id TYPE bigint;

ALTER TABLE instance RENAME origin TO run_group_id;
ALTER TABLE dependency RENAME origin TO run_group_id;

-- A manual run and its steps had minus the run's id.
WITH runs AS MATERIALIZED (
  SELECT nextval('run_group_id_seq') AS id, run_group_id AS old_id, min(created_at) AS created_at
  FROM instance WHERE run_group_id < 0 GROUP BY run_group_id
), created AS (INSERT INTO run_group SELECT id, 'manual', created_at FROM runs)
UPDATE instance SET run_group_id = runs.id FROM runs WHERE run_group_id < 0 AND run_group_id = runs.old_id;

ALTER TABLE instance
  ADD CONSTRAINT instance_run_group CHECK (CASE WHEN kind = 'scheduled' THEN run_group_id = 0 ELSE run_group_id > 0 END),
  ADD CONSTRAINT instance_stands_in CHECK (stands_in OR kind = 'backfill');
DROP INDEX instance_of_backfill;
CREATE INDEX instance_of_run_group ON instance (run_group_id, state, plan_date) WHERE kind <> 'scheduled' AND parent_id IS NULL;
-- Instances of one plan time are admitted by id, wherever their rows lie.
DROP INDEX instance_lane;
CREATE INDEX instance_lane ON instance (run_group_id, admitted, lane, plan_time, id)
  WHERE lane IS NOT NULL AND unmet = 0 AND state IN ('waiting', 'queued', 'running', 'retrying');

-- is_draft: it was stored for a test run of a draft, and was never published.
ALTER TABLE version ADD is_draft boolean NOT NULL DEFAULT false;
UPDATE version SET is_draft = true WHERE number IS NULL;
ALTER TABLE version ADD CONSTRAINT version_number CHECK (is_draft = (number IS NULL));
DROP INDEX version_of_draft;
CREATE INDEX version_of_draft ON version (created_at) WHERE is_draft;
`;

export class RunGroups1798900000900 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
