import type { CheckResult } from '@daywheel/core/checks/result';
import { summaryOf } from '@daywheel/core/checks/summary';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import type { Tx } from '../../lifecycle/tx';
import { raise } from './raise';

export async function alertOnWarnings(tx: Tx, instanceId: number, warned: CheckResult[]): Promise<void> {
  const runs = await tx.query<{ projectId: number; taskId: number }>(
    `SELECT i.project_id AS "projectId", i.task_id AS "taskId" FROM instance i JOIN version v ON v.id = i.version_id
     WHERE i.id = $1 AND NOT v.is_draft`,
    [instanceId],
  );
  const facts = { message: serializeMessage(summaryOf(warned)) };
  await raise(
    tx,
    'check',
    runs.map((run) => ({ ...run, instanceId, subject: `task ${run.taskId}`, facts })),
  );
}

/** True of the alert `a` if the task's latest run that is not before the alert's own has had no warning. */
export const WARNING_IS_OVER = `(
  SELECT every(outcome = 'passed') FROM check_result
  WHERE task_id = a.task_id AND severity = 'warn' AND NOT is_draft
    AND plan_time >= (SELECT plan_time FROM instance WHERE id = a.instance_id)
  GROUP BY reported_by ORDER BY reported_by DESC LIMIT 1) IS TRUE`;
