import { SqlMigration } from '../sql-migration';

export class Credentials1798761720500 extends SqlMigration {
  protected readonly sql = `
-- Secrets and connections. The key that opens "sealed" is kept outside the database.
CREATE TABLE project_credential (
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  kind text NOT NULL CHECK (kind IN ('secret', 'connection')),
  name text NOT NULL,
  settings jsonb,
  sealed bytea,
  updated_at bigint NOT NULL,
  updated_by text NOT NULL,
  PRIMARY KEY (project_id, kind, name)
);
`;
}
