// An old name finds what had it last, unless something has that name now.
import type { Queryable } from '../../database/connection';

const lastToHave = (name: string): string => `former_names IS NOT NULL
  AND former_names @> jsonb_build_array(jsonb_build_object('name', ${name}))
  ORDER BY (SELECT max((entry->>'lastVersionId')::int) FROM jsonb_array_elements(former_names) entry
    WHERE entry->>'name' = ${name}) DESC, id LIMIT 1`;

/** The id of a project's task with this name, old or new. Both arguments are SQL, and their columns need an alias. */
export const taskNamed = (projectId: string, name: string): string => `coalesce(
  (SELECT id FROM task WHERE project_id = ${projectId} AND name = ${name}),
  (SELECT id FROM task WHERE project_id = ${projectId} AND ${lastToHave(`${name}::text`)}))`;

/** What the project with this name, old or new, is called now. Null if there is none. */
export const currentProjectName = (name: string): string => `coalesce(
  (SELECT name FROM project WHERE name = ${name} LIMIT 1), (SELECT name FROM project WHERE ${lastToHave(`${name}::text`)}))`;

/** What this task or project was called when a version was written. So a rename changes nothing for older code. */
export const nameAt = (alias: string, versionId: string): string => `coalesce(
  jsonb_path_query_first(${alias}.former_names, '$[*] ? (@.lastVersionId >= $id).name', jsonb_build_object('id', ${versionId})) #>> '{}',
  ${alias}.name)`;

/** The value for `former_names` of a row that is giving up `name`. */
export const withFormerName = (name: string): string => `coalesce(former_names, '[]') || jsonb_build_object(
  'name', ${name}, 'lastVersionId', (SELECT coalesce(max(id), 0) FROM version))`;

/** The name itself, unless it is only an old name of a project. */
export async function presentProjectName(db: Queryable, name: string): Promise<string> {
  const [found] = await db.query<{ name: string | null }>(`SELECT ${currentProjectName('$1')} AS name`, [
    name,
  ]);
  return found!.name ?? name;
}

/** Every name, old and new, of the tasks and projects of an environment that have been renamed. */
export async function renamedNames(db: Queryable, environment: string): Promise<Set<string>> {
  const [found] = await db.query<{ names: string[] }>(
    `SELECT ARRAY(
       SELECT unnest(ARRAY[name, entry->>'name']) FROM (
         SELECT name, former_names FROM project WHERE environment = $1
         UNION ALL SELECT t.name, t.former_names FROM task t JOIN project p ON p.id = t.project_id
         WHERE t.former_names IS NOT NULL AND p.environment = $1
       ) renamed, jsonb_array_elements(former_names) entry) AS names`,
    [environment],
  );
  return new Set(found!.names);
}
