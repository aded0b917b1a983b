import { type Message, msg } from '@daywheel/core/messages/message';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';

// Nearly every request comes here, and the repository takes longer to write its query than the database to answer.
const PROJECTS =
  'SELECT id, name, timezone, generate_at AS "generateAt", created_at AS "createdAt" FROM project';
const OF_INSTANCE = `${PROJECTS} WHERE id = (SELECT project_id FROM instance WHERE id = $1::bigint) AND name = coalesce($2, name)`;

/** The project in which a route's role is checked, and what to say if there is none. */
export async function findProjectOf(
  engine: Engine,
  params: Record<string, string | number>,
): Promise<{ project: Project | null; missing: Message }> {
  const { instanceId } = params;
  const name = params.project?.toString();
  if (instanceId !== undefined) {
    const [project] = await engine.query<Project>(OF_INSTANCE, [Number(instanceId), name]);
    return { project: project ?? null, missing: msg('no_such_instance', { id: Number(instanceId) }) };
  }
  if (name === undefined) throw new Error('A route that needs a role must lead to a project.');
  const [project] = await engine.query<Project>(`${PROJECTS} WHERE name = $1`, [name]);
  return { project: project ?? null, missing: msg('no_such_project', { name }) };
}
