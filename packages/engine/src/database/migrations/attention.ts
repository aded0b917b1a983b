import { SqlMigration } from '../sql-migration';

// An instance that goes as planned writes to none of these indexes.
const SCHEMA = `
-- Unlike sla_missed, it outlasts a rerun: the result is still late.
ALTER TABLE instance ADD missed_deadline bigint;
UPDATE instance i SET missed_deadline = (SELECT min(at) FROM instance_event WHERE instance_id = i.id AND cause = 'sla')
  WHERE (sla_missed OR is_rerun) AND state NOT IN ('succeeded', 'skipped')
    AND EXISTS (SELECT FROM instance_event WHERE instance_id = i.id AND cause = 'sla');

CREATE INDEX instance_behind ON instance (project_id)
  WHERE (missed_deadline IS NOT NULL OR auto_reruns > 0) AND state < 'paused';
CREATE INDEX instance_failure ON instance (project_id, changed_at) WHERE state = 'failed' AND parent_id IS NULL;
CREATE INDEX task_not_generated ON task (project_id) WHERE generation_error IS NOT NULL;
`;

export class Attention1798840800000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
