import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The connections that its attempts use. Null if there are none.
ALTER TABLE version ADD connections text[];
UPDATE version SET connections = ARRAY[definition->type->>'connection'] WHERE type IN ('sql', 'mail');

-- A row outlives its limit, and then has no attempts, because instances keep its number in their needs.
CREATE TABLE connection_limit (
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  name text NOT NULL,
  number smallint NOT NULL,
  attempts int,
  PRIMARY KEY (project_id, name),
  UNIQUE (project_id, number)
);

-- A project that limits only its connections has a row without attempts. Every claim looks for that row already.
ALTER TABLE project_limit ALTER attempts DROP NOT NULL;
`;

export class ConnectionLimits1798900002620 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
