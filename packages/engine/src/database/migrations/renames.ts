import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- [{name, lastVersionId}], oldest first. Null if it has had no other name.
ALTER TABLE task ADD former_names jsonb;
CREATE INDEX task_renamed ON task (project_id) WHERE former_names IS NOT NULL;

ALTER TABLE project ADD former_names jsonb, ADD archived_at bigint;

-- What an archive took offline, and which of those were paused, for a restore.
CREATE TABLE project_archive (
  project_id int PRIMARY KEY REFERENCES project ON DELETE CASCADE,
  task_ids int[] NOT NULL,
  paused_ids int[] NOT NULL,
  -- Some of its rows may be gone, so it can no longer be restored.
  is_being_deleted boolean NOT NULL DEFAULT false
);

-- Files of deleted projects, which go unless something else uses them.
CREATE TABLE released_bundle (hash text PRIMARY KEY);
CREATE TABLE released_blob (hash text PRIMARY KEY, is_scanned boolean NOT NULL DEFAULT false);

-- A folder that is stored after the search for a file's users has begun keeps the file too.
CREATE FUNCTION keep_released_blobs() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
  IF EXISTS (SELECT FROM released_blob) THEN
    DELETE FROM released_blob WHERE hash = ANY(ARRAY(SELECT value->>'hash' FROM jsonb_each(NEW.manifest)));
  END IF;
  RETURN NULL;
END $$;
CREATE TRIGGER keep_released_blobs AFTER INSERT ON bundle FOR EACH ROW EXECUTE FUNCTION keep_released_blobs();
`;

export class Renames1798900004400 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
