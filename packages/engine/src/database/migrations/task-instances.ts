import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The instances of tasks, without the steps of workflows. The planner folds the condition into each query, so the
-- partial indexes serve the view. A migration that changes the columns of instance must define it again.
CREATE VIEW task_instance AS SELECT * FROM instance WHERE parent_id IS NULL;
`;

export class TaskInstances1798900001000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
