import { SqlMigration } from '../sql-migration';

const SCHEMA = `
-- The tasks that depend on another project, or once did: the instances of an earlier version may still wait for it.
CREATE TABLE cross_project_task (
  project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  task_id int NOT NULL,
  upstream_project_id int NOT NULL REFERENCES project ON DELETE CASCADE,
  PRIMARY KEY (project_id, task_id, upstream_project_id)
);
CREATE INDEX cross_project_task_by_upstream ON cross_project_task (upstream_project_id);

INSERT INTO cross_project_task
SELECT DISTINCT t.project_id, t.id, u.project_id
FROM task_link l JOIN task t ON t.id = l.task_id JOIN task u ON u.id = l.upstream_id WHERE l.across_projects;
`;

export class CrossProjectTasks1798900004150 extends SqlMigration {
  protected readonly sql = SCHEMA;
}
