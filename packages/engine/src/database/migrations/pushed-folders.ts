import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- {commit, branch, dirty}, of the push that made the version.
ALTER TABLE version ADD revision jsonb;

-- The whole folder, without task files, that each task was last pushed with. A version's bundle holds only what the
-- task can read. A task is in one row at most, and a later push has a higher id.
CREATE TABLE pushed_folder (
  id serial PRIMARY KEY,
  project_id int NOT NULL REFERENCES project,
  folder_hash text NOT NULL,
  task_ids int4multirange NOT NULL,
  UNIQUE (project_id, folder_hash)
);
`;

export class PushedFolders1798900004300 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
