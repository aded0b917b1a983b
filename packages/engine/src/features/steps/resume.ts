import type { RerunScope } from '@daywheel/core/lifecycle/operations';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { SLA_STEP } from '@daywheel/workflow/step';
import type { Queryable } from '../../database/connection';
import { isUnder } from '../../lifecycle/step-paths';
import type { Tx } from '../../lifecycle/tx';

export async function checkResumable(
  db: Queryable,
  runs: { id: number }[],
  from: 'failed' | number,
  scope: RerunScope,
): Promise<void> {
  if (scope === 'downstream') throw new Refusal('invalid', msg('step_rerun_needs_run'));
  if (from === 'failed' || runs.length === 0) return;
  const [step] = await db.query<{ runId: number }>(
    `SELECT s.run_id AS "runId" FROM step s JOIN step root ON root.id = s.run_id WHERE s.id = $1 AND ${isUnder('s', 'root')}`,
    [from],
  );
  const other = runs.find(({ id }) => id !== step?.runId);
  if (other) throw new Refusal('invalid', msg('no_such_step', { id: other.id, step: from }));
}

/** Makes the rerun that these runs have just been given keep the steps that succeeded, up to `from`. */
export async function resumeFrom(tx: Tx, runIds: number[], from: 'failed' | number): Promise<void> {
  await tx.query('UPDATE step SET resume = true WHERE id = ANY($1::bigint[])', [runIds]);
  if (from === 'failed' || runIds.length === 0) return;
  // The chosen step runs again, and so do the siblings that waited for it at each level above, each with its subtree.
  await tx.query(
    `WITH chosen AS (SELECT run_id, path FROM step WHERE id = $1),
     redone AS (
       SELECT s.run_id, s.path FROM chosen c JOIN step s USING (run_id), cardinality(s.path) AS depth
       WHERE s.id = $1 OR (s.path[:depth - 1] = c.path[:depth - 1] AND s.path[depth] > c.path[depth]
         AND (s.sees IS NULL OR c.path[depth] = ANY(s.sees)) AND s.name <> '${SLA_STEP}')
     ),
     above AS (
       UPDATE step s SET outdated = true FROM chosen c
       WHERE s.run_id = c.run_id AND s.path = c.path[:cardinality(s.path)] AND s.id <> $1
     )
     UPDATE step SET path = NULL WHERE id = ANY(ARRAY(
       SELECT unnest(ARRAY(SELECT id FROM step s WHERE (s.run_id = r.run_id AND s.path = r.path) OR (${isUnder('s', 'r')}))) FROM redone r
     ))`,
    [from],
  );
}
