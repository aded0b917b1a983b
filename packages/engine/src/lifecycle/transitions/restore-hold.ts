import { idsOf } from '@daywheel/core/ids-of';
import type { Tx } from '../tx';
import { pause } from './pause';

// A restored database cannot know what ran after its backup, so whatever may have is paused for an operator to decide.

async function hold(tx: Tx, condition: string, values: unknown[]): Promise<void> {
  const held = await tx.query<{ id: number }>(`SELECT i.id FROM instance i WHERE ${condition}`, values);
  await pause(tx, idsOf(held), 'restore', { cause: 'restore' });
}

/** Holds all that is due and has not ended, and sets the time up to which instances made later are held too. */
export async function holdSinceBackup(tx: Tx): Promise<void> {
  await tx.query('UPDATE installation SET restored_at = $1', [tx.now]);
  await hold(
    tx,
    "parent_id IS NULL AND state BETWEEN 'waiting' AND 'paused' AND least(plan_time, not_before) <= $1",
    [tx.now],
  );
}

/** Holds those of these new instances that the time lost in a restore would have made: its slots, and its backfills' rest. */
export async function holdIfLost(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await hold(
    tx,
    `i.id = ANY($1::bigint[]) AND (SELECT restored_at FROM installation) >
       CASE WHEN i.origin = 0 THEN i.plan_time - 1 ELSE (SELECT created_at FROM backfill WHERE id = i.origin) END`,
    [ids],
  );
}
