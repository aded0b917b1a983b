import { idsOf } from '@daywheel/core/ids-of';
import { SLA_STEP } from '@daywheel/workflow/step';
import { SLA_POSITION } from '../../lifecycle/step-paths';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { insertRoots } from './insert';
import { addChild } from './unfold';

/**
 * Starts the steps under `sla` for those of these late instances that have any. They run whether or not the
 * workflow has started, and their result is not the workflow's.
 */
export async function startSlaSteps(tx: Tx, lateIds: number[]): Promise<void> {
  if (lateIds.length === 0) return;
  const runs = await tx.query<{ id: number }>(
    `SELECT i.id FROM instance i JOIN version v ON v.id = i.version_id
     WHERE i.id = ANY($1::bigint[]) AND v.type = 'workflow' AND v.definition @> '{"workflow": {"sla_steps": true}}'`,
    [lateIds],
  );
  await insertRoots(tx, idsOf(runs));
  const steps: number[] = [];
  for (const { id } of runs)
    steps.push(await addChild(tx, id, { name: SLA_STEP, position: SLA_POSITION, config: null, exports: {} }));
  await reconsider(tx, steps, { cause: 'sla' });
}
