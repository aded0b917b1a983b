import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- site_admin and member.role stay what counts: the higher of what was given by hand and what groups give.
ALTER TABLE account
  ADD admin_by_hand boolean NOT NULL DEFAULT false,
  ADD service_name text,
  ADD service_of int REFERENCES project ON DELETE SET NULL,
  ADD successor text,
  ADD recovers_until bigint;
UPDATE account SET admin_by_hand = true WHERE site_admin;
CREATE UNIQUE INDEX account_service ON account (service_of, lower(service_name));

ALTER TABLE member ADD role_by_hand text;
UPDATE member SET role_by_hand = role;

ALTER TABLE credential ADD issued_by text;

-- Who a user is at the identity provider. confirmed_at is when it last vouched for them, and 0 once it has refused to.
CREATE TABLE identity (
  account_id int PRIMARY KEY REFERENCES account,
  issuer text NOT NULL,
  subject text NOT NULL,
  groups text[] NOT NULL DEFAULT '{}',
  refresh_token bytea,
  confirmed_at bigint,
  asked_at bigint NOT NULL DEFAULT 0,
  is_being_asked boolean NOT NULL DEFAULT false,
  UNIQUE (issuer, subject)
);

CREATE TABLE group_role (
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  name text NOT NULL,
  role text NOT NULL,
  PRIMARY KEY (project_id, name)
);

CREATE TABLE admin_group (name text PRIMARY KEY);
`;

export class People1798900004500 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
