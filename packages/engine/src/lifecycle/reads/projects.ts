import { environmentFlag, PROD } from '@daywheel/core/environment';
import { type Message, msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import type { Project } from '../../database/entities/project';

export const PROJECT_COLUMNS =
  'id, name, environment, timezone, generate_at AS "generateAt", schedules_on AS "schedulesOn", created_at AS "createdAt", former_names AS "formerNames", archived_at AS "archivedAt"';

export async function findProject(
  db: Queryable,
  name: string,
  environment: string,
): Promise<Project | undefined> {
  const [project] = await db.query<Project>(
    `SELECT ${PROJECT_COLUMNS} FROM project WHERE name = $1 AND environment = $2`,
    [name, environment],
  );
  return project;
}

export async function requireProject(db: Queryable, name: string, environment: string): Promise<Project> {
  const project = await findProject(db, name, environment);
  if (!project) throw new Refusal('not_found', projectNotFound(name, environment));
  return project;
}

export function projectNotFound(name: string, environment: string): Message {
  return environment === PROD
    ? msg('project_not_found', { name })
    : msg('project_not_in_environment', { name, environment });
}

export function refuseIfArchived({
  name,
  environment,
  archivedAt,
}: Pick<Project, 'name' | 'environment' | 'archivedAt'>): void {
  if (archivedAt !== null)
    throw new Refusal('conflict', msg('project_is_archived', { name, env: environmentFlag(environment) }));
}

/** For an id that another row holds. */
export async function projectWithId(db: Queryable, id: number): Promise<Project> {
  const [project] = await db.query<Project>(`SELECT ${PROJECT_COLUMNS} FROM project WHERE id = $1`, [id]);
  return project!;
}
