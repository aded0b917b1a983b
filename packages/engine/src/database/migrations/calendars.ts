import { SqlMigration } from '../sql-migration';

const SCHEMA = `
CREATE TABLE calendar (
  project_id int NOT NULL REFERENCES project,
  name text NOT NULL,
  weekend int[] NOT NULL,
  days jsonb NOT NULL,
  working_days text NOT NULL,
  covered_until date,
  revision int NOT NULL,
  updated_at bigint NOT NULL,
  updated_by text NOT NULL,
  PRIMARY KEY (project_id, name)
);
`;

export class Calendars1798761900000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
