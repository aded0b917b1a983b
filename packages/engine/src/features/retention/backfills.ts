import { OF_RUN_GROUP } from '../../lifecycle/run-groups';
import { transactInBackground } from '../../runtime/background';
import type { Engine } from '../../runtime/engine';
import { erase, hasEndedSql, inBatches, type Weighed, WEIGHT } from './erase';

const IS_OLD = `${hasEndedSql('i')} AND changed_at < $1`;

const OVER = `
  SELECT id FROM backfill b JOIN run_group g USING (id)
  WHERE g.created_at < $1 AND NOT EXISTS (SELECT FROM backfill_batch WHERE backfill_id = b.id)
    AND NOT EXISTS (SELECT FROM instance i WHERE ${OF_RUN_GROUP} b.id AND NOT (${IS_OLD}) OFFSET 0)
  ORDER BY id`;

const IS_GOING_ON = `SELECT FROM instance WHERE ${OF_RUN_GROUP} $1
  AND state IN ('waiting', 'queued', 'running', 'retrying', 'paused') LIMIT 1`;

const SOME = `SELECT id, ${WEIGHT} AS weight FROM instance i WHERE ${OF_RUN_GROUP} $2 AND ${IS_OLD} LIMIT 500`;

const FORGET = `DELETE FROM run_group WHERE id = $1::bigint AND NOT EXISTS (SELECT FROM instance WHERE ${OF_RUN_GROUP} $1)`;

/** Removes a batch of a backfill's instances, or after the last one its record. Returns whether there is more. */
function removeSome(engine: Engine, backfillId: number, cutoff: number): Promise<boolean> {
  return transactInBackground(engine, async (tx) => {
    if ((await tx.query(IS_GOING_ON, [backfillId])).length > 0) return false;
    const [batch] = inBatches(
      await tx.run<Weighed>({ name: 'old_of_backfill', text: SOME }, [cutoff, backfillId]),
    );
    await (batch ? erase(tx, batch) : tx.query(FORGET, [backfillId]));
    return batch !== undefined;
  });
}

/** A backfill goes as a whole, once all of its instances ended before the cutoff: its state is counted from them. */
export async function* removeBackfills(engine: Engine, cutoff: number): AsyncGenerator<void> {
  for (const { id } of await engine.query<{ id: number }>(OVER, [cutoff])) {
    while (await removeSome(engine, id, cutoff)) yield;
  }
}
