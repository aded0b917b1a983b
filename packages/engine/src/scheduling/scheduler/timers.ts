import { idsOf } from '@daywheel/core/ids-of';
import type { Statement } from '../../database/transaction';
import { ANNOUNCE_TIMERS_MS } from '../../lifecycle/transitions/advance';
import { NO_CHANGE } from '../../lifecycle/transitions/deferrals';
import { continueCascades, reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../../runtime/background';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { missDeadlines } from './deadlines';
import { TimerBacklog } from './timer-backlog';

const BATCH = 500;

const DUE: Statement = {
  name: 'due',
  text: `SELECT id, state = 'running' AS running FROM instance WHERE due_at <= $1 ORDER BY due_at LIMIT ${BATCH + 1}`,
};
const STILL_DUE: Statement = {
  name: 'still_due',
  text: `SELECT id, state = 'running' AS running FROM unnest($2::bigint[]) AS chosen (id) JOIN instance USING (id)
    WHERE (due_at <= $1) IS TRUE`,
};

interface Due {
  id: number;
  running: boolean;
}

/** When the earliest timer is due. The rest of a cascade is due at once. */
export async function nextTimer(engine: Engine): Promise<number> {
  const [next] = await engine.query<{ dueAt: number | null }>(
    `SELECT least(min(due_at), min(sla_at) + 1, (SELECT 0 FROM deferral WHERE change_id = ${NO_CHANGE} LIMIT 1)) AS "dueAt"
     FROM instance`,
  );
  return next?.dueAt ?? Infinity;
}

async function fire(tx: Tx, due: Due[]): Promise<void> {
  await reconsider(tx, idsOf(due), { cause: 'schedule' });
  const runningIds = idsOf(due.filter(({ running }) => running));
  for (const reaction of tx.reactions) await reaction.onRunningDue?.(tx, runningIds);
}

/** One turn, for the timers in `chosen` or else for all that are due. Returns false if those were too many for it. */
function takeTurn(engine: Engine, chosen?: number[]): Promise<boolean> {
  return transactInBackground(engine, async (tx) => {
    // Timers that a crash of the database loses are still due, and fire again.
    tx.skipFlush();
    await missDeadlines(tx, BATCH);
    const due = await (chosen ? tx.run<Due>(STILL_DUE, [tx.now, chosen]) : tx.run<Due>(DUE, [tx.now]));
    if (!chosen && due.length > BATCH) return false;
    await continueCascades(tx, Math.max(0, BATCH - due.length));
    await fire(tx, due);
    return true;
  });
}

/** Looks at a batch of the instances whose time has come. Whoever calls it again and again keeps one `backlog`. */
export async function fireTimers(engine: Engine, backlog = new TimerBacklog()): Promise<void> {
  if (backlog.isEmpty && (await takeTurn(engine))) return;
  await takeTurn(engine, await backlog.next(engine, engine.clock.now(), BATCH));
}

/**
 * Sleeps until the earliest due time, which it reads from an index. So idling costs the same for any number of
 * instances.
 */
export function watchTimers(): Duty {
  let dueAt = Infinity;
  const backlog = new TimerBacklog();
  return {
    name: 'timers',
    every: ANNOUNCE_TIMERS_MS / 2,
    wakeOn: 'timers',
    async run(engine) {
      if (dueAt <= engine.clock.now()) await fireTimers(engine, backlog);
      dueAt = await nextTimer(engine);
      return dueAt - engine.clock.now();
    },
  };
}
