import { idsOf } from '@daywheel/core/ids-of';
import type { Tx } from '../tx';
import { pause } from './pause';

// A restored database cannot know what ran after its backup, so whatever may have is paused for an operator to decide.

const DUE = `SELECT id FROM task_instance
  WHERE state BETWEEN 'waiting' AND 'paused' AND least(plan_time, not_before) <= $1`;

const LOST = `SELECT id FROM instance i
  WHERE id = ANY($1::bigint[]) AND (SELECT restored_at FROM installation) >
    CASE WHEN i.kind = 'scheduled' THEN i.plan_time - 1 ELSE (SELECT created_at FROM run_group WHERE id = i.run_group_id) END`;

async function hold(tx: Tx, held: { id: number }[]): Promise<void> {
  await pause(tx, idsOf(held), 'restore', { cause: 'restore' });
}

/** Holds all that is due and has not ended, and sets the time up to which instances made later are held too. */
export async function holdSinceBackup(tx: Tx): Promise<void> {
  await tx.query('UPDATE installation SET restored_at = $1', [tx.now]);
  await hold(tx, await tx.query(DUE, [tx.now]));
}

/**
 * Holds those of these new instances that may already have run between the backup and the restore: slots of that
 * time, and the rest of older backfills.
 */
export async function holdIfLost(tx: Tx, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await hold(tx, await tx.query(LOST, [ids]));
}
