import { SqlMigration } from '../sql-migration';

// Filters that few instances match. The usual path of a scheduled instance writes to neither index.
const SCHEMA = `
CREATE INDEX instance_unusual ON instance (project_id, state, plan_date, plan_time, id)
  WHERE state IN ('failed', 'skipped', 'paused') AND parent_id IS NULL;
CREATE INDEX instance_unscheduled ON instance (project_id, kind, plan_date, plan_time, id)
  WHERE kind IN ('backfill', 'manual') AND parent_id IS NULL;
`;

export class ListIndexes1798761600200 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
