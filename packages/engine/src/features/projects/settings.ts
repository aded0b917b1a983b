import type { ProjectSettings } from '@daywheel/core/api/projects';
import { machineZone } from '@daywheel/core/time/zone';
import type { Project } from '../../database/entities/project';
import type { Tx } from '../../lifecycle/tx';

const PROJECT = 'id, name, timezone, generate_at AS "generateAt", created_at AS "createdAt"';

export const defaultSettings = (): Pick<Project, 'timezone' | 'generateAt'> => ({
  timezone: machineZone(),
  generateAt: '22:00',
});

/** Gives nothing if the name is taken. */
export async function createProject(
  tx: Tx,
  name: string,
  { timezone = defaultSettings().timezone, generateAt = defaultSettings().generateAt }: ProjectSettings = {},
): Promise<Project | undefined> {
  const [project] = await tx.query<Project>(
    `INSERT INTO project (name, timezone, generate_at, created_at)
     SELECT $1, $2, $3, $4 WHERE NOT EXISTS (SELECT FROM project WHERE name = $1) RETURNING ${PROJECT}`,
    [name, timezone, generateAt, tx.now],
  );
  tx.signals.add('changed');
  return project;
}

export async function changeProject(
  tx: Tx,
  id: number,
  { timezone, generateAt }: ProjectSettings,
): Promise<Project> {
  const [project] = await tx.query<Project>(
    `UPDATE project SET timezone = coalesce($2, timezone), generate_at = coalesce($3, generate_at)
     WHERE id = $1 RETURNING ${PROJECT}`,
    [id, timezone, generateAt],
  );
  if (generateAt) {
    // The tasks are made due, so that generation works out their next turn from the project's new time.
    await tx.query('UPDATE task SET generate_due_at = $2 WHERE project_id = $1 AND generate_due_at > $2', [
      id,
      tx.now,
    ]);
    tx.signals.add('duties').add('timers');
  }
  tx.signals.add('changed');
  return project!;
}
