import { DOWNTIME_AFTER_MS } from '../../lifecycle/transitions/advance';
import type { Engine } from '../../runtime/engine';
import { noticeRestore } from '../notice-restore';

/** Records a heartbeat. If no server has run for a while, it deducts that downtime from every wait. */
export async function discountDowntime(engine: Engine): Promise<void> {
  const [unbroken] = await engine.query<{ beats: number }>(
    `UPDATE installation SET alive_at = $1, beats = beats + 1
     WHERE alive_at IS NULL OR alive_at >= $1::bigint - ${DOWNTIME_AFTER_MS} RETURNING beats`,
    [engine.clock.now()],
  );
  if (unbroken) return engine.queue.recordHeartbeats(unbroken.beats);
  // A database that was restored under a running server looks like downtime too.
  await noticeRestore(engine);
  await engine.transact(async (tx) => {
    // A wait that began during the downtime begins now. Each is looked at again, to set its timer afresh.
    await tx.query(
      `UPDATE instance SET due_at = $1, wait_since = least($1, greatest(not_before, wait_since) + gap.length)
       FROM (SELECT $1::bigint - alive_at AS length FROM installation) gap
       WHERE gap.length > 0 AND due_at IS NOT NULL AND state IN ('waiting', 'queued') AND not_before <= $1`,
      [tx.now],
    );
    // Probes that fell due meanwhile were not neglected by any worker.
    await tx.query('UPDATE wait SET due_at = $1 WHERE due_at < $1', [tx.now]);
    await tx.query('UPDATE installation SET alive_at = $1', [tx.now]);
    tx.signals.add('timers');
  });
}
