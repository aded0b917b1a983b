import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- A scheduled slot before task.pruned_before that has no instance succeeded. These are the exceptions: how the
-- last removed instance of a slot ended, if it was a scheduled one that did not succeed or a backfill's that did.
CREATE TABLE removed_slot (
  plan_time bigint NOT NULL,
  ended_at bigint NOT NULL,
  task_id int NOT NULL,
  state instance_state NOT NULL,
  PRIMARY KEY (task_id, plan_time)
);

ALTER TABLE attempt ADD log_removed boolean NOT NULL DEFAULT false;
ALTER TABLE worker ADD ended_at bigint;
CREATE INDEX version_of_draft ON version (created_at) WHERE number IS NULL;
`;

export class Retention1798762500000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
