import { SqlMigration } from '../sql-migration';

// Successes that really ran. One that was marked changed its state later than it ended.
const SCHEMA = `
CREATE INDEX instance_success ON instance (task_id, ended_at) INCLUDE (started_at)
  WHERE state = 'succeeded' AND attempts > 0 AND changed_at = ended_at AND parent_id IS NULL;
`;

export class Forecast1798762600000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
