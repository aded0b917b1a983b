import { SqlMigration } from '../sql-migration';

// JSON in text columns: jsonb would lose the order of keys, and refuse a NUL.
const SCHEMA = `
-- The values that an instance gave and read. They count only while "attempts" is still the instance's own number.
CREATE TABLE instance_value (
  instance_id bigint PRIMARY KEY,
  attempts int NOT NULL,
  given text,
  read text
);
`;

export class Values1798900002100 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
