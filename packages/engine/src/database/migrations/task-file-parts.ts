import { SqlMigration } from '../sql-migration';

// A long task file is stored a part at a time, so that no turn of the writer stores much.
const SCHEMA = `
ALTER TABLE task_file ADD part int NOT NULL DEFAULT 0, DROP CONSTRAINT task_file_pkey, ADD PRIMARY KEY (project_id, path, part);
`;

export class TaskFileParts1798900001600 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
