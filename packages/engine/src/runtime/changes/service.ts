import { SECOND } from '@daywheel/core/time/duration';
import type { Duty } from '../duty';
import type { Engine } from '../engine';
import type { JobKind } from '../queue/job-worker';
import { carryOutChange, CHANGE_JOB } from './carry-out';
import type { ChangeKinds } from './kind';
import { PlanningThreads, type ThreadSettings } from './threads';
import { UNDECIDED, UNDER_WAY } from './turns';

/** Changes take their turns in one lane, so many at once cost the writer no more than one. */
const CHANGES_AT_ONCE = 32;

function changeJobs(engine: Engine, kinds: ChangeKinds): JobKind {
  const dueAt = async (limit: number, id?: number) => {
    const rows = await engine.query<{ id: number; wait: number }>(
      `SELECT id, greatest(0, extract(epoch FROM alive_until - now()) * 1000)::int AS wait FROM change
       WHERE ended_turn IS NULL AND ${UNDER_WAY} AND id = coalesce($2, id) ORDER BY alive_until LIMIT $1`,
      [limit, id],
    );
    // The time names the job. With a fixed one, the job of a server that has died would keep out its replacement.
    return rows.map((row) => ({ id: row.id, at: engine.clock.now() + row.wait }));
  };
  const underWay = new Set<number>();
  return {
    name: CHANGE_JOB,
    concurrency: CHANGES_AT_ONCE,
    sweepEvery: 5 * SECOND,
    pending: dueAt,
    async run(id, stopping) {
      if (underWay.has(id)) return undefined;
      underWay.add(id);
      await carryOutChange(engine, id, (name) => kinds[name]!(), stopping).finally(() => underWay.delete(id));
      return (await dueAt(1, id))[0]?.at;
    },
  };
}

/** Has this process plan large requests on threads, and carry out decided changes as jobs. Returns how to stop. */
export function serveChangesOf(
  engine: Engine,
  kinds: ChangeKinds,
  settings: ThreadSettings,
): () => Promise<void> {
  const threads = new PlanningThreads(engine, settings);
  const stopJobs = engine.queue.jobs.work(changeJobs(engine, kinds));
  return async () => {
    await Promise.all([threads.close(), stopJobs()]);
  };
}

const SWEPT_AT_ONCE = 1000;

/**
 * Removes what a crash left undecided, and changes that have ended. One that has ended stays while its idempotency
 * key does, and while a plan is being made that may not have seen it.
 */
export async function sweepChanges(engine: Engine): Promise<number | void> {
  await engine.query(
    `DELETE FROM change WHERE ended_turn IS NULL AND NOT ${UNDER_WAY} AND alive_until < now() - interval '1 minute'`,
  );
  const removed = await engine.query(
    `DELETE FROM change WHERE id = ANY(ARRAY(
       SELECT id FROM change WHERE state = 'done' AND request_key IS NULL AND alive_until < now() - interval '10 minutes'
         AND NOT EXISTS (SELECT FROM change WHERE ended_turn IS NULL AND ${UNDECIDED})
       LIMIT ${SWEPT_AT_ONCE})) RETURNING id`,
  );
  if (removed.length === SWEPT_AT_ONCE) return 0;
}

export const changeSweep: Duty = { name: 'old changes', every: 300 * SECOND, run: sweepChanges };
