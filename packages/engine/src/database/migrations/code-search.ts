import { SqlMigration } from '../sql-migration';

// A search reads every row of a project, so a long content is kept outside the row and the signature inside.
const SCHEMA = `
-- A copy of each project's current code, in pieces, for searching. All of it can be made again.
CREATE TABLE code_piece (
  project_id int NOT NULL,
  -- A task's own settings have a task_id, and a pushed file has none. The name is the task's, or the file's path.
  task_id int,
  name text NOT NULL,
  digest text NOT NULL,
  -- On a task's first piece, the pushed files that it names.
  files text[],
  setting text,
  first_line int NOT NULL,
  -- Null for a short content, which is as quick to read.
  signature bit(4096),
  content text NOT NULL
);
ALTER TABLE code_piece ALTER signature SET STORAGE PLAIN, SET (toast_tuple_target = 800);
CREATE INDEX code_piece_project ON code_piece (project_id);

-- Says which versions the project's pieces were made from.
CREATE TABLE code_index (project_id int PRIMARY KEY, stamp text NOT NULL);
`;

export class CodeSearch1798900003600 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
