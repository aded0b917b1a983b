import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The projects in which a second person approves each publish.
CREATE TABLE approval_rule (
  project_id int PRIMARY KEY REFERENCES project ON DELETE CASCADE
);

CREATE TABLE publish_request (
  id serial PRIMARY KEY,
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  kind text NOT NULL,
  -- It is "storing", and hidden, until all of its parts and diffs are there.
  state text NOT NULL,
  author text NOT NULL,
  -- Who issued the token, if the author is a service account.
  on_behalf_of text,
  -- Of the change that it makes. An approval carries out no other.
  digest text NOT NULL,
  summary jsonb NOT NULL,
  -- The task files of a push, by which a later push of the same folder is known.
  sources text[] NOT NULL DEFAULT '{}',
  -- The stored files that it names, which must outlast the environment that they come from.
  bundles text[] NOT NULL DEFAULT '{}',
  bytes int NOT NULL DEFAULT 0,
  created_at bigint NOT NULL,
  closed_at bigint,
  closed_by text,
  comment text,
  superseded_by int,
  -- A stamp of what the project had published when the request was last found to hold.
  checked_against text,
  -- The project's channels have heard of its present state.
  is_told boolean NOT NULL DEFAULT false
);
CREATE INDEX publish_request_by_project ON publish_request (project_id, id);
CREATE INDEX publish_request_open ON publish_request (project_id) WHERE state = 'waiting' OR NOT is_told;

-- What was asked for, to be planned again at the approval. It is kept only while the request waits.
CREATE TABLE publish_request_part (
  request_id int NOT NULL REFERENCES publish_request ON DELETE CASCADE,
  number int NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (request_id, number)
);

CREATE TABLE publish_request_diff (
  request_id int NOT NULL REFERENCES publish_request ON DELETE CASCADE,
  number int NOT NULL,
  -- Null for a file.
  task text,
  diff bytea NOT NULL,
  PRIMARY KEY (request_id, number)
);

ALTER TABLE version ADD approved_by text;
`;

export class Approvals1798900004200 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
