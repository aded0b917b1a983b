import { type FormerName, oldNamesOf } from '@daywheel/core/definition/former-names';
import type { Queryable } from '../../database/connection';
import type { TaskNode } from '../operations/task-graph';
import { requiredInText } from '../publishing/required-tasks';

type Workflow = Pick<TaskNode, 'id' | 'projectId' | 'project' | 'task'>;

// Only a workflow's own text is searched, and only those that name some project are sent.
const NAMING_A_PROJECT = `
  WITH workflows AS MATERIALIZED (
    SELECT t.id, t.project_id, p.name AS project, t.name, v.bundle_hash, v.definition->'workflow' AS workflow
    FROM project p JOIN task t ON t.project_id = p.id JOIN version v ON v.id = t.version_id
    WHERE p.environment = $2 AND p.id <> $1 AND t.state IN ('scheduling', 'paused') AND v.type = 'workflow'
  ), files AS MATERIALIZED (
    SELECT b.hash AS bundle_hash, f.key AS path, f.value->>'hash' AS hash FROM bundle b, jsonb_each(manifest) f
    WHERE b.hash IN (SELECT bundle_hash FROM workflows) AND f.key LIKE '%.dig'
  )
  SELECT w.id, w.project_id AS "projectId", w.project, w.name AS task, /* not null */ own.text
  FROM workflows w LEFT JOIN files f ON f.bundle_hash = w.bundle_hash AND f.path = w.workflow->>'file'
    LEFT JOIN blob ON blob.hash = f.hash,
    LATERAL (SELECT coalesce(convert_to(w.workflow->>'text', 'UTF8'), content) AS text) own
  WHERE position('project_name'::bytea IN own.text) > 0 ORDER BY w.project, w.name`;

/** Other projects' online workflows that name this project outright in a `require>`. */
export async function requirersOf(db: Queryable, projectId: number): Promise<Workflow[]> {
  const [project] = await db.query<{ name: string; environment: string; formerNames: FormerName[] | null }>(
    'SELECT name, environment, former_names AS "formerNames" FROM project WHERE id = $1',
    [projectId],
  );
  const { name, environment, formerNames } = project!;
  const taken = await db.query<{ name: string }>('SELECT name FROM project WHERE name = ANY($1::text[])', [
    oldNamesOf(formerNames),
  ]);
  const names = [name, ...oldNamesOf(formerNames).filter((old) => !taken.some((one) => one.name === old))];
  const workflows = await db.query<Workflow & { text: Buffer }>(NAMING_A_PROJECT, [projectId, environment]);
  return workflows.filter(({ text }) =>
    requiredInText(text.toString()).some(({ reference }) =>
      names.some((each) => reference.startsWith(`${each}/`)),
    ),
  );
}
