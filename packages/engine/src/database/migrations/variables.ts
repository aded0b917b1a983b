import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- Every value that a variable has had. Null stands for not set.
CREATE TABLE variable_change (
  id bigserial PRIMARY KEY,
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  name text NOT NULL,
  old_value text,
  value text,
  changed_at bigint NOT NULL,
  changed_by text NOT NULL,
  approved_by text
);
CREATE INDEX variable_change_by_project ON variable_change (project_id, id);

-- The variables that are set, each with the change that gave it its value.
CREATE TABLE variable (
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  name text NOT NULL,
  change_id bigint NOT NULL,
  PRIMARY KEY (project_id, name)
);

-- What an attempt was given. A workflow's steps count as their run's attempt.
CREATE TABLE attempt_variable (
  instance_id bigint NOT NULL,
  attempt_id bigint NOT NULL,
  name text NOT NULL,
  change_id bigint NOT NULL,
  project_id int NOT NULL,
  PRIMARY KEY (instance_id, attempt_id, name)
);
`;

export class Variables1798900004100 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
