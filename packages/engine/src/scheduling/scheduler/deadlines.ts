import { idsOf } from '@daywheel/core/ids-of';
import type { Statement } from '../../database/transaction';
import { record } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';

const COUNTS = "(NOT paused OR state = 'running')";

const MISS: Statement = {
  name: 'miss_deadlines',
  text: `UPDATE instance SET sla_at = NULL, sla_missed = ${COUNTS}, missed_deadline = CASE WHEN ${COUNTS} THEN sla_at END
    WHERE id = ANY(ARRAY(SELECT id FROM instance WHERE sla_at < $1 ORDER BY sla_at LIMIT $2))
    RETURNING id, sla_missed AS missed`,
};

/**
 * Marks a batch of the instances whose deadline has passed without a success. Clearing `sla_at` in the same
 * transaction is what makes each fire once. A deadline that passes during a pause is let go.
 */
export async function missDeadlines(tx: Tx, limit: number): Promise<void> {
  const passed = await tx.run<{ id: number; missed: boolean }>(MISS, [tx.now, limit]);
  const missed = idsOf(passed.filter((instance) => instance.missed));
  await record(tx, missed, { cause: 'sla' });
  for (const reaction of tx.reactions) await reaction.onDeadlinesMissed?.(tx, missed);
}
