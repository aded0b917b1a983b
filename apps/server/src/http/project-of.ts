import { PROD } from '@daywheel/core/environment';
import { msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Project } from '@daywheel/engine/database/entities/project';
import { presentProjectName } from '@daywheel/engine/lifecycle/reads/former-names';
import { PROJECT_COLUMNS } from '@daywheel/engine/lifecycle/reads/projects';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type { Caller } from '../auth/caller';

type Params = Record<string, string | number>;

// Nearly every request comes here, and the repository takes longer to write its query than the database to answer.
const PROJECTS = `SELECT ${PROJECT_COLUMNS} FROM project`;
const OF_INSTANCE = `${PROJECTS} WHERE id = (SELECT project_id FROM instance WHERE id = $1::bigint) AND name = coalesce($2, name)`;

/** The projects that a route's path leads to, whatever their environment. */
export function projectsOf(engine: Engine, { instanceId, project }: Params): Promise<Project[]> {
  const name = project?.toString();
  if (instanceId !== undefined) return engine.query<Project>(OF_INSTANCE, [Number(instanceId), name]);
  if (name === undefined) throw new Error('A route that needs a role must lead to a project.');
  return engine.query<Project>(`${PROJECTS} WHERE name = $1 ORDER BY environment`, [name]);
}

/** The same, where an old name leads to its project too. */
export async function projectsByAnyName(engine: Engine, params: Params): Promise<Project[]> {
  const projects = await projectsOf(engine, params);
  if (projects.length > 0 || params.project === undefined) return projects;
  return projectsOf(engine, { ...params, project: await presentProjectName(engine, String(params.project)) });
}

/** Names the other environments that have it, as far as the caller may see it there. */
export function notInEnvironment(
  { instanceId, project }: Params,
  others: Project[],
  caller: Caller,
): Refusal {
  const { environment } = caller;
  const name = String(project);
  const noProject =
    environment === PROD
      ? msg('no_such_project', { name })
      : msg('project_not_in_environment', { name, environment });
  const missing = instanceId === undefined ? noProject : msg('no_such_instance', { id: Number(instanceId) });
  const environments = others
    .filter(({ id }) => caller.hasInAnyEnvironment('viewer', id))
    .map((other) => other.environment);
  return new Refusal(
    'not_found',
    environments.length > 0 ? sentences(missing, msg('found_in_environments', { environments })) : missing,
  );
}
