import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- A workflow's checks are made by its last step, and belong to its run and to the run's attempt.
CREATE TABLE check_result (
  instance_id bigint NOT NULL,
  plan_time bigint NOT NULL,
  -- The attempt that reported it.
  reported_by bigint NOT NULL,
  task_id int NOT NULL,
  attempt int NOT NULL,
  position int NOT NULL,
  is_draft boolean NOT NULL,
  name text NOT NULL,
  severity text NOT NULL,
  outcome text NOT NULL,
  value text,
  expected text NOT NULL,
  message text,
  offending jsonb,
  PRIMARY KEY (instance_id, attempt, position)
);
CREATE INDEX check_history ON check_result (task_id, name, plan_time, reported_by) WHERE NOT is_draft;
CREATE INDEX check_warning ON check_result (task_id, plan_time, reported_by) WHERE severity = 'warn' AND NOT is_draft;
`;

export class CheckResults1798900002400 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
