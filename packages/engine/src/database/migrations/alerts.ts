import { SqlMigration } from '../sql-migration';

const SCHEMA = `
CREATE TABLE alert (
  id bigserial PRIMARY KEY,
  project_id int NOT NULL,
  kind text NOT NULL,
  -- The root cause, such as "task 7". Whatever else has it joins the open alert.
  subject text NOT NULL,
  instances int NOT NULL DEFAULT 0,
  -- These four are of the latest occurrence.
  task_id int,
  instance_id bigint,
  attempt_id bigint,
  facts jsonb NOT NULL,
  blocked jsonb,
  unknown_channels text[] NOT NULL DEFAULT '{}',
  raised_at bigint NOT NULL,
  last_at bigint NOT NULL,
  announce_at bigint,
  announced_at bigint,
  -- Its cause has not been seen to end, although a person may have closed it.
  standing boolean NOT NULL DEFAULT true,
  closed_at bigint,
  closed_by text
);
CREATE UNIQUE INDEX alert_open ON alert (project_id, kind, subject) WHERE closed_at IS NULL;
CREATE INDEX alert_by_project ON alert (project_id, id);
CREATE INDEX alert_by_subject ON alert (project_id, kind, subject, announced_at);
CREATE INDEX alert_to_announce ON alert (announce_at) WHERE announce_at IS NOT NULL;
CREATE INDEX alert_standing ON alert (kind) WHERE standing;

CREATE TABLE alert_instance (
  alert_id bigint NOT NULL REFERENCES alert ON DELETE CASCADE,
  instance_id bigint NOT NULL,
  PRIMARY KEY (alert_id, instance_id)
);
CREATE INDEX alert_instance_by_instance ON alert_instance (instance_id);

CREATE TABLE channel (
  id serial PRIMARY KEY,
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  name text NOT NULL,
  settings jsonb NOT NULL,
  is_default boolean NOT NULL,
  -- The URL and the signing secret. The key is kept outside the database.
  sealed bytea NOT NULL,
  host text,
  has_secret boolean NOT NULL,
  updated_at bigint NOT NULL,
  updated_by text NOT NULL,
  -- Nothing is sent before either: the gap between messages, and the claim of the server that is sending.
  free_at bigint NOT NULL DEFAULT 0,
  claimed_until bigint NOT NULL DEFAULT 0,
  streak int NOT NULL DEFAULT 0,
  error text,
  UNIQUE (project_id, name)
);

CREATE TABLE delivery (
  id bigserial PRIMARY KEY,
  alert_id bigint NOT NULL REFERENCES alert ON DELETE CASCADE,
  channel_id int NOT NULL REFERENCES channel ON DELETE CASCADE,
  event text NOT NULL,
  created_at bigint NOT NULL,
  attempts int NOT NULL DEFAULT 0,
  error text,
  delivered_at bigint
);
CREATE INDEX delivery_by_alert ON delivery (alert_id);
CREATE INDEX delivery_pending ON delivery (channel_id, id) WHERE delivered_at IS NULL;
`;

export class Alerts1798762000000 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
