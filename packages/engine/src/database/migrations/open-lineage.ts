import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The last attempt that has been looked at for OpenLineage. It has its one row once a server has had a receiver.
CREATE TABLE open_lineage_cursor (is_only boolean PRIMARY KEY DEFAULT true, attempt_id bigint NOT NULL);

-- An attempt with an event still to send. It holds all that its events say, since retention may remove the attempt.
CREATE TABLE open_lineage_run (
  attempt_id bigint PRIMARY KEY,
  facts jsonb NOT NULL,
  is_start_sent boolean NOT NULL DEFAULT false,
  ending jsonb,
  -- When its next event may be sent. Null while there is none, and 0 before the first try.
  due_at bigint DEFAULT 0,
  failures int NOT NULL DEFAULT 0,
  failed_at bigint,
  refusals int NOT NULL DEFAULT 0
);
CREATE INDEX open_lineage_due ON open_lineage_run (due_at, attempt_id) WHERE due_at IS NOT NULL;
CREATE INDEX open_lineage_unended ON open_lineage_run (attempt_id) WHERE ending IS NULL;
`;

export class OpenLineage1798900003500 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
