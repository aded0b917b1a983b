import type { ProjectSettings } from '@daywheel/core/api/projects';
import { idsOf } from '@daywheel/core/ids-of';
import { chunk } from 'es-toolkit/array/chunk';
import type { Project } from '../../database/entities/project';
import { PROJECT_COLUMNS } from '../../lifecycle/reads/projects';
import { transactInBackground } from '../../runtime/background';
import type { Engine } from '../../runtime/engine';

const TASKS_PER_TURN = 4000;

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
