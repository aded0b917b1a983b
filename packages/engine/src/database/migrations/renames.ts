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

-- A project's log is read by this id, so it follows a rename, and does not pass to a later project of the same name.
ALTER TABLE audit_entry ADD project_id int;
UPDATE audit_entry a SET project_id = p.id FROM project p WHERE p.name = a.project AND p.environment = a.environment;
DROP INDEX audit_entry_project;
CREATE INDEX audit_entry_project ON audit_entry (project_id, id);

-- Each deleted project asks for a search for the files that nothing uses any more.
CREATE TABLE file_sweep (id serial PRIMARY KEY);
-- The files of the folders that such a search has removed. They go too, unless another folder has them.
CREATE TABLE released_blob (hash text PRIMARY KEY, id bigserial UNIQUE);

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
