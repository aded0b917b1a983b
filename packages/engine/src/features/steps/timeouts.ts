import { idsOf } from '@daywheel/core/ids-of';
import { parseDuration } from '@daywheel/core/time/duration';
import { type Move, move } from '../../lifecycle/transitions/move';
import type { Tx } from '../../lifecycle/tx';
import type { RunningStep } from './running';
import { stopRuns } from './stop';

// Lifting a pause sets wait_since. A paused run is idle once the attempts that were under way have ended.
const CLOCKS = `SELECT id, CASE WHEN paused AND NOT EXISTS (
    SELECT FROM step s JOIN attempt a ON a.instance_id = s.id WHERE s.run_id = i.id AND a.ended_at IS NULL
  ) THEN $2::bigint ELSE wait_since END AS since
  FROM instance i WHERE id = ANY($1::bigint[])`;

/** Stops those of these runs whose time is up. A pause never times a run out, and its end starts the count again. */
export async function timeOutRuns(tx: Tx, runs: RunningStep[]): Promise<void> {
  if (runs.length === 0) return;
  const clocks = await tx.query<{ id: number; since: number }>(CLOCKS, [idsOf(runs), tx.now]);
  const since = new Map(clocks.map((clock) => [clock.id, clock.since]));
  const timers = runs.map(({ id, timeout }) => ({
    id,
    dueAt: timeout === null ? tx.now : since.get(id)! + parseDuration(timeout),
  }));
  const postponed = timers.filter(({ dueAt }) => dueAt > tx.now);
  await move(
    tx,
    postponed.map((timer): Move => ({ ...timer, was: 'running', state: 'running', timer: 'timeout' })),
    { cause: 'schedule' },
  );
  await stopRuns(tx, idsOf(timers.filter(({ dueAt }) => dueAt <= tx.now)), 'timeout');
}
