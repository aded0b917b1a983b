import type { ProjectSettings } from '@daywheel/core/api/projects';
import type { ProjectName } from '@daywheel/core/environment';
import { idsOf } from '@daywheel/core/ids-of';
import { machineZone } from '@daywheel/core/time/zone';
import { chunk } from 'es-toolkit/array/chunk';
import type { Project } from '../../database/entities/project';
import { PROJECT_COLUMNS } from '../../lifecycle/reads/projects';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../../runtime/background';
import type { Engine } from '../../runtime/engine';

const TASKS_PER_TURN = 4000;

export const defaultSettings = (): Pick<Project, 'timezone' | 'generateAt'> => ({
  timezone: machineZone(),
  generateAt: '22:00',
});

/** Gives nothing if the name is taken. */
export async function createProject(
  tx: Tx,
  {
    name,
    environment,
    timezone = defaultSettings().timezone,
    generateAt = defaultSettings().generateAt,
  }: ProjectName & ProjectSettings,
): Promise<Project | undefined> {
  const [project] = await tx.query<Project>(
    `INSERT INTO project (name, environment, timezone, generate_at, created_at)
     SELECT $1, $2, $3, $4, $5 WHERE NOT EXISTS (SELECT FROM project WHERE name = $1 AND environment = $2)
     RETURNING ${PROJECT_COLUMNS}`,
    [name, environment, timezone, generateAt, tx.now],
  );
  tx.signals.add('changed');
  return project;
}

/**
 * Makes the project's tasks due, so that generation works out their next turn from its new time. One that a crash
 * leaves out keeps the old time for one more day.
 */
async function makeDue(engine: Engine, projectId: number): Promise<void> {
  const now = engine.clock.now();
  const tasks = await engine.query<{ id: number }>(
    'SELECT id FROM task WHERE project_id = $1 AND generate_due_at > $2 ORDER BY id',
    [projectId, now],
  );
  for (const ids of chunk(idsOf(tasks), TASKS_PER_TURN)) {
    await transactInBackground(engine, (tx) =>
      tx.query('UPDATE task SET generate_due_at = $2 WHERE id = ANY($1::int[]) AND generate_due_at > $2', [
        ids,
        now,
      ]),
    );
  }
  engine.signals.send('duties');
}

export async function changeProject(
  engine: Engine,
  id: number,
  { timezone, generateAt }: ProjectSettings,
): Promise<Project> {
  const [project] = await engine.transact((tx) => {
    tx.signals.add('changed');
    return tx.query<Project>(
      `UPDATE project SET timezone = coalesce($2, timezone), generate_at = coalesce($3, generate_at)
       WHERE id = $1 RETURNING ${PROJECT_COLUMNS}`,
      [id, timezone, generateAt],
    );
  });
  if (generateAt) await makeDue(engine, id);
  return project!;
}
