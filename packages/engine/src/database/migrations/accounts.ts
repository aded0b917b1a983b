import { SqlMigration } from '../sql-migration';

const SCHEMA = `
CREATE TABLE account (
  id serial PRIMARY KEY,
  name text NOT NULL,
  password_hash text NOT NULL,
  site_admin boolean NOT NULL,
  disabled boolean NOT NULL DEFAULT false,
  created_at bigint NOT NULL
);
CREATE UNIQUE INDEX account_name ON account (lower(name));

CREATE TABLE member (
  account_id int NOT NULL REFERENCES account,
  project_id int NOT NULL REFERENCES project,
  role text NOT NULL,
  PRIMARY KEY (account_id, project_id)
);

CREATE TABLE credential (
  id serial PRIMARY KEY,
  account_id int NOT NULL REFERENCES account,
  kind text NOT NULL,
  name text NOT NULL,
  hash text NOT NULL UNIQUE,
  created_at bigint NOT NULL,
  expires_at bigint,
  last_used_at bigint
);
CREATE INDEX credential_account ON credential (account_id);

-- Guesses at a password that have failed or are being checked. The name is hashed: it may be a mistyped password.
CREATE TABLE password_guess (id bigserial PRIMARY KEY, name_hash text NOT NULL, address text NOT NULL, at bigint NOT NULL);

CREATE TABLE audit_entry (
  id bigserial PRIMARY KEY,
  at bigint NOT NULL,
  "user" text NOT NULL,
  address text NOT NULL,
  project text,
  route text NOT NULL,
  target json NOT NULL,
  status smallint NOT NULL
);
CREATE INDEX audit_entry_project ON audit_entry (project, id);
CREATE INDEX audit_entry_user ON audit_entry ("user", id);

-- Task files as they were last pushed, comments and all, for a pull to give back.
CREATE TABLE task_file (
  project_id int NOT NULL REFERENCES project,
  path text NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (project_id, path)
);
`;

export class Accounts1798761600100 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
