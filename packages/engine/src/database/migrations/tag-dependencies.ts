import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- Finds the tasks that depend on a tag without reading the others' definitions.
CREATE INDEX version_on_tag ON version (task_id) WHERE definition @? '$.depends_on[*].tag';
`;

export class TagDependencies1798900002600 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
