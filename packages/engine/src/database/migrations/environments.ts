import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- A project has a row in each of its environments, so all that refers to the row is kept apart.
ALTER TABLE project
  ADD environment text NOT NULL DEFAULT 'prod',
  ADD schedules_on boolean NOT NULL DEFAULT true,
  DROP CONSTRAINT project_name_key,
  ADD UNIQUE (name, environment);

-- These do not always have a project's id.
ALTER TABLE audit_entry ADD environment text NOT NULL DEFAULT 'prod';
ALTER TABLE change ADD environment text NOT NULL DEFAULT 'prod';
`;

export class Environments1798900004000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
