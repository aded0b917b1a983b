import { SECOND } from '@daywheel/core/time/duration';
import { transactInBackground } from '../../runtime/background';
import type { Engine } from '../../runtime/engine';
import type { JobKind } from '../../runtime/queue/job-worker';
import { BACKFILL_JOB, CAN_PROGRESS, hasAdmissible } from './admission';
import { admitAndStart, TO_UNPACK, unpackBatch } from './batches';

/** Their turns share one lane, so many at once cost the writer no more than one. */
const BACKFILLS_AT_ONCE = 32;

const OPEN = `WITH RECURSIVE open (id) AS (
    SELECT 0::bigint UNION ALL
    SELECT (SELECT min(run_group_id) FROM instance WHERE ${CAN_PROGRESS} AND run_group_id > open.id) FROM open WHERE id IS NOT NULL
  ) SELECT /* not null */ id FROM (SELECT id FROM open WHERE id > 0 UNION SELECT b.id FROM ${TO_UNPACK}) found ORDER BY id`;

async function hasWork(engine: Engine, id: number): Promise<boolean> {
  const stored = await engine.query(`SELECT FROM ${TO_UNPACK} WHERE b.id = $1 LIMIT 1`, [id]);
  return stored.length > 0 || hasAdmissible(engine, engine.clock.now(), id);
}

/**
 * Makes a backfill's instances and admits them, a turn at a time. Each turn finds its work under the writer's lock, so
 * the job needs no claim. The sweep also finds the instances that only waited for their plan time.
 */
export function backfillJobs(engine: Engine): JobKind {
  return {
    name: BACKFILL_JOB,
    concurrency: BACKFILLS_AT_ONCE,
    sweepEvery: 5 * SECOND,
    async pending(limit) {
      const due = [];
      for (const { id } of await engine.query<{ id: number }>(OPEN)) {
        if (due.length < limit && (await hasWork(engine, id))) due.push({ id, at: 0 });
      }
      return due;
    },
    async run(id, stopping) {
      while (!stopping.aborted && (await hasWork(engine, id))) {
        await transactInBackground(engine, (tx) => unpackBatch(tx, id));
        await transactInBackground(engine, (tx) => admitAndStart(tx, [id]));
      }
    },
  };
}
