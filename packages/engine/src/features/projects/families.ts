import type { NamedTask } from '@daywheel/core/definition/task';
import { chunk } from 'es-toolkit/array/chunk';
import { columns, type Queryable } from '../../database/connection';
import { familiesByTask } from '../../lifecycle/reads/families';
import type { Tx } from '../../lifecycle/tx';

const TASKS_PER_BATCH = 2500;

export interface FamilyBatch {
  job: 'keep_families';
  tasks: { name: string; family: string | null }[];
}

/** For the tasks that join, leave or change a family. They come after the batches that store new tasks. */
export async function familyBatches(
  db: Queryable,
  projectId: number,
  tasks: NamedTask[],
  hasRenames: boolean,
): Promise<FamilyBatch[]> {
  const stored = await familiesByTask(db, projectId);
  // After a rename, what is stored under a name may be another task's.
  const changed = tasks.filter(({ name, family }) => hasRenames || stored.get(name) !== family);
  return chunk(changed, TASKS_PER_BATCH).map((some) => ({
    job: 'keep_families',
    tasks: some.map(({ name, family = null }) => ({ name, family })),
  }));
}

export async function storeFamilies(tx: Tx, projectId: number, { tasks }: FamilyBatch): Promise<void> {
  await tx.query(
    `WITH given AS MATERIALIZED (
       SELECT (SELECT id FROM task WHERE project_id = $1 AND name = n.name) AS id, family
       FROM unnest($2::text[], $3::text[]) AS n (name, family)
     ), parted AS (DELETE FROM task_family WHERE task_id = ANY(ARRAY(SELECT id FROM given WHERE family IS NULL)))
     INSERT INTO task_family (task_id, project_id, family) SELECT id, $1, family FROM given WHERE family IS NOT NULL
     ON CONFLICT (task_id) DO UPDATE SET family = excluded.family`,
    [projectId, ...columns(tasks, 'name', 'family')],
  );
  tx.signals.add('changed');
}
