import { SqlMigration } from '../sql-migration';

const SCHEMA = `
CREATE TABLE worker_token (
  id serial PRIMARY KEY,
  pool text NOT NULL,
  name text NOT NULL,
  hash text NOT NULL UNIQUE,
  created_by text NOT NULL,
  created_at bigint NOT NULL,
  revoked_at bigint
);

ALTER TABLE worker
  -- Null for a worker beside "daywheel start", which needs none.
  ADD token_id int REFERENCES worker_token,
  -- The worker makes up a key, by which it is known again at any server.
  ADD key_hash text UNIQUE,
  -- Only the latest connection may speak for the worker.
  ADD connection int NOT NULL DEFAULT 0,
  ADD seen_at timestamptz NOT NULL DEFAULT now(),
  -- An operator has told it to take no work. "draining" is the worker's own word that it is shutting down.
  ADD drained boolean NOT NULL DEFAULT false;

ALTER TABLE installation ADD leases_checked_at timestamptz;
`;

export class WorkerTokens1798900001100 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
