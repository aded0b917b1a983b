import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- A stretch of a log that has moved from log_chunk to the log store.
CREATE TABLE log_object (
  attempt_id bigint NOT NULL,
  position bigint NOT NULL,
  size int NOT NULL,
  -- The row stays until the object has been deleted.
  is_removed boolean NOT NULL DEFAULT false,
  store text NOT NULL,
  key text NOT NULL,
  PRIMARY KEY (attempt_id, position)
);
CREATE INDEX log_object_removed ON log_object (attempt_id) WHERE is_removed;

-- A log that a server is moving or deleting, or that waits for another try. Nobody else starts before due_at.
CREATE TABLE log_transfer (
  attempt_id bigint PRIMARY KEY,
  due_at bigint NOT NULL,
  failing_since bigint
);
`;

export class LogStore1798900001700 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
