import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The latest signal for a slot of an external task. The slot need not have an instance.
CREATE TABLE external_signal (
  task_id int NOT NULL REFERENCES task ON DELETE CASCADE,
  plan_time bigint NOT NULL,
  -- By these it still finds its instance after a publish has moved the plan time.
  period_start bigint NOT NULL,
  period_end bigint NOT NULL,
  received_at bigint NOT NULL,
  fails boolean NOT NULL,
  given text,
  actor text NOT NULL,
  comment text,
  -- The instances that have ended by it.
  taken_by bigint[] NOT NULL DEFAULT '{}',
  PRIMARY KEY (task_id, plan_time)
);
CREATE INDEX external_signal_age ON external_signal (greatest(plan_time, received_at));
`;

export class ExternalSignals1798900002700 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
