import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- Why the worker cannot keep tasks apart, if it cannot. It then runs only what a site administrator published.
ALTER TABLE worker ADD isolation_gap text;
`;

export class Isolation1798900000500 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
