import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- Finds the tasks that depend on a tag without reading the others' definitions.
CREATE INDEX version_on_tag ON version (task_id) WHERE definition @? '$.depends_on[*].tag';

-- The for_each that gave a task at its last push. It only says how the task is shown, so it is no part of a version.
CREATE TABLE task_family (task_id int PRIMARY KEY, project_id int NOT NULL, family text NOT NULL);
CREATE INDEX task_family_project ON task_family (project_id);
`;

export class TagDependencies1798900002600 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
