import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- A manual run that was started with a key, and the task that the request named.
ALTER TABLE run_group ADD task_id int, ADD key text;
CREATE UNIQUE INDEX run_group_key ON run_group (task_id, key) WHERE key IS NOT NULL;

ALTER TABLE backfill ADD params jsonb NOT NULL DEFAULT '{}';
`;

export class RunRequests1798900002800 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
