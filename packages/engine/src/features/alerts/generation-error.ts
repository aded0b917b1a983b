import type { Tx } from '../../lifecycle/tx';
import { raise } from './raise';

/** Call this before the error is stored on the task. A task that already has an error raises no new alert. */
export async function alertOnGenerationError(tx: Tx, taskId: number, message: string): Promise<void> {
  const tasks = await tx.query<{ projectId: number }>(
    'SELECT project_id AS "projectId" FROM task WHERE id = $1 AND generation_error IS NULL',
    [taskId],
  );
  const occurrence = { subject: `task ${taskId}`, taskId, facts: { message } };
  await raise(
    tx,
    'generation',
    tasks.map(({ projectId }) => ({ ...occurrence, projectId })),
  );
}
