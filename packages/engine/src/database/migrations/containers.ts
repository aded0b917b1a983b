import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- Why the worker cannot run containers, if it cannot. It then leaves the tasks that have an image to others.
ALTER TABLE worker ADD container_gap text;

-- Lets a claim tell such tasks without reading their definitions.
CREATE INDEX version_with_image ON version (id) WHERE definition ? 'image';
`;

export class Containers1798900001500 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
