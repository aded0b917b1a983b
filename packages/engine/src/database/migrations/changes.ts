import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- A request that changes tasks or instances. It is decided when it leaves "planning" or "waiting" for "carrying_out".
-- frozen: the tasks that start nothing while it is carried out. concerned: those, and the ones that its plan relies on.
-- alive_until: the lease of the server that plans it or carries it out, the time of its next try, or when it ended.
-- ended_turn: its place among the changes that have ended, which tells a plan what its snapshot could not see.
CREATE TABLE change (
  id bigserial PRIMARY KEY,
  kind text NOT NULL,
  request_key text UNIQUE REFERENCES request_key ON DELETE SET NULL,
  project_id int,
  actor text NOT NULL,
  created_at bigint NOT NULL,
  state text NOT NULL,
  alive_until timestamptz,
  reserved boolean NOT NULL DEFAULT false,
  frozen int4multirange NOT NULL DEFAULT '{}',
  concerned int4multirange NOT NULL DEFAULT '{}',
  keys text[] NOT NULL DEFAULT '{}',
  decision bytea,
  answer bytea,
  answer_patch bytea,
  batches int NOT NULL DEFAULT 0,
  batches_done int NOT NULL DEFAULT 0,
  failures int NOT NULL DEFAULT 0,
  error text,
  ended_turn bigint
);
CREATE SEQUENCE change_turn;
CREATE INDEX change_ended ON change (ended_turn);
CREATE INDEX change_freezing ON change (id) WHERE state = 'carrying_out';

CREATE TABLE change_batch (
  change_id bigint NOT NULL REFERENCES change ON DELETE CASCADE,
  number int NOT NULL,
  content bytea NOT NULL,
  PRIMARY KEY (change_id, number)
);
-- A batch is read once and deleted, so compressing it is not worth the time.
ALTER TABLE change_batch ALTER content SET STORAGE EXTERNAL;

-- Instances to look at later: those that would have started or ended while a change froze their task, and, with
-- change 0, the rest of a cascade that was too wide for one transaction.
CREATE TABLE deferral (
  change_id bigint NOT NULL,
  plan_time bigint NOT NULL,
  instance_id bigint NOT NULL,
  PRIMARY KEY (change_id, plan_time, instance_id)
);
`;

export class Changes1798900001200 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
