import { idsOf } from '@daywheel/core/ids-of';
import type { Statement } from '../../database/transaction';
import type { Moved } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';
import { type Occurrence, raise } from './raise';
import { findRoots, type Root } from './roots';

/** True unless the version `v` turns off the alert for a missed SLA. */
export const ALERTS_ON_SLA = "v.definition #> '{sla,alert}' IS DISTINCT FROM 'false'";

type OfInstance = Occurrence & { taskId: number; instanceId: number };

/** A workflow is explained by the step that failed last. */
const occurrencesWhere = (name: string, condition: string): Statement => ({
  name,
  text: `
  SELECT i.project_id AS "projectId", i.task_id AS "taskId", i.id AS "instanceId", a.id AS "attemptId",
    coalesce('backfill ' || b.id, 'task ' || i.task_id) AS subject,
    jsonb_strip_nulls(jsonb_build_object('reason', i.reason, 'backfill', b.name,
      'exitCode', nullif(a.exit_code, 0), 'message', a.message)) AS facts
  FROM unnest($1::bigint[]) AS given (id) JOIN instance i USING (id) JOIN version v ON v.id = i.version_id
  LEFT JOIN backfill b ON b.id = i.run_group_id
  LEFT JOIN LATERAL (
    SELECT a.* FROM (
      SELECT i.id UNION SELECT id FROM step WHERE run_id = i.id AND path IS NOT NULL
        AND (SELECT state FROM instance WHERE id = step.id) = 'failed'
    ) part JOIN attempt a ON a.instance_id = part.id AND a.started_at >= i.started_at
    ORDER BY a.reason IS NOT NULL AND v.type = 'workflow' DESC, a.id DESC LIMIT 1
  ) a ON true
  WHERE (i.parent_id IS NULL AND NOT v.is_draft AND ${condition}) IS TRUE ORDER BY i.plan_time, i.id`,
});

/** A run that failed because of its SLA is left out, since it already has an alert for the missed SLA. */
const FAILURES = occurrencesWhere(
  'failures',
  `NOT (i.reason IS NOT DISTINCT FROM 'sla' AND ${ALERTS_ON_SLA})`,
);
const TIMEOUTS = occurrencesWhere('wait_timeouts', 'true');
const MISSED_SLAS = occurrencesWhere('missed_slas', ALERTS_ON_SLA);

async function occurrencesOf(tx: Tx, ids: number[], statement: Statement): Promise<OfInstance[]> {
  return ids.length === 0 ? [] : tx.run(statement, [ids]);
}

/** Files each instance under the task that holds it up, so that all behind one cause share an alert. */
async function byRoot(tx: Tx, occurrences: OfInstance[]): Promise<(OfInstance & { root?: Root })[]> {
  if (occurrences.length === 0) return [];
  const rootOf = await findRoots(
    tx,
    occurrences.map(({ instanceId }) => instanceId),
  );
  return occurrences.map((occurrence) => {
    const root = rootOf(occurrence.instanceId);
    if (!root) return occurrence;
    return { ...occurrence, root, subject: `task ${root.taskId}`, facts: { upstream: root.task } };
  });
}

/** Raises the alerts that these moves call for. Where none failed, it runs no statement. */
export async function alertOnMoves(tx: Tx, moved: Moved[]): Promise<void> {
  const runs = moved.filter(({ parentId }) => parentId === null);
  if (
    runs.some(
      ({ was, state, wasRerunOrLate }) => state === 'succeeded' && (was === 'failed' || wasRerunOrLate),
    )
  )
    tx.signals.add('duties');

  // Whoever killed an instance or marked it as failed knows about it.
  const failed = runs.filter(
    ({ state, reason }) => state === 'failed' && reason !== 'killed' && reason !== 'marked',
  );
  if (failed.length === 0) return;
  const broken = idsOf(failed.filter(({ reason }) => reason !== 'wait_timeout'));
  const gaveUp = idsOf(failed.filter(({ reason }) => reason === 'wait_timeout'));

  await raise(tx, 'failure', await occurrencesOf(tx, broken, FAILURES));
  const timeouts = await byRoot(tx, await occurrencesOf(tx, gaveUp, TIMEOUTS));
  await raise(
    tx,
    'wait_timeout',
    timeouts.filter(({ root }) => !root?.isAlerted),
  );
}

export async function alertOnMissedDeadlines(tx: Tx, ids: number[]): Promise<void> {
  await raise(tx, 'sla_missed', await byRoot(tx, await occurrencesOf(tx, ids, MISSED_SLAS)));
}
