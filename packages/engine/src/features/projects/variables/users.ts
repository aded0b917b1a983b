import type { Queryable } from '../../../database/connection';
import { type TaskCode, usersOfVariables } from '../../publishing/variable-users';

/** The current version of each online task, and any earlier one that its timeline keeps in effect. */
function codeInEffect(db: Queryable, projectId: number, now: number): Promise<TaskCode[]> {
  return db.query(
    `SELECT t.name, v.definition, v.source, v.bundle_hash AS "bundleHash" FROM task t JOIN version v ON v.task_id = t.id
     WHERE t.project_id = $1 AND (v.id = t.version_id AND t.state <> 'offline' OR v.number = ANY(ARRAY(
       SELECT (segment->>'version')::int FROM jsonb_array_elements(t.timeline::jsonb) WITH ORDINALITY AS s (segment, place)
       WHERE (t.timeline::jsonb->place::int->>'from')::bigint > $2
     ))) ORDER BY t.name`,
    [projectId, now],
  );
}

/** The names of the published tasks that use a variable. */
export async function tasksUsing(
  db: Queryable,
  { projectId, name }: { projectId: number; name: string },
  now: number,
): Promise<string[]> {
  const users = await usersOfVariables(db, await codeInEffect(db, projectId, now));
  return [...new Set(users.get(name))];
}
