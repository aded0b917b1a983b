import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- What a task's editor held after each of its latest saves. Nobody saved one that came from a push or a roll-back.
CREATE TABLE saved_draft (
  task_id int NOT NULL REFERENCES task ON DELETE CASCADE,
  revision int NOT NULL,
  type text NOT NULL,
  definition jsonb NOT NULL,
  saved_at bigint,
  saved_by text,
  PRIMARY KEY (task_id, revision)
);
`;

export class SavedDrafts1798841500000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
