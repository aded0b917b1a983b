import { SqlMigration } from '../sql-migration';

export class RequestKeys1798837600000 extends SqlMigration {
  protected readonly sql = `
-- Requests that came with an idempotency key. The key itself is not stored, and "answer" does not open without it.
CREATE TABLE request_key (
  id text PRIMARY KEY,
  request_hash text NOT NULL,
  created_at bigint NOT NULL,
  awaited_until bigint NOT NULL,
  answer bytea
);
CREATE INDEX request_key_age ON request_key (created_at);
`;
}
