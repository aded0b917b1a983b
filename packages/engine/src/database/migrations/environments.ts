import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- A project has a row in each of its environments, so all that refers to the row is kept apart.
ALTER TABLE project
  ADD environment text NOT NULL DEFAULT 'prod',
  DROP CONSTRAINT project_name_key,
  ADD UNIQUE (name, environment);
`;

export class Environments1798900004000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
