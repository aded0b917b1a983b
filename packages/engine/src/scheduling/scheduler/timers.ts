import { idsOf } from '@daywheel/core/ids-of';
import type { Statement } from '../../database/transaction';
import { ANNOUNCE_TIMERS_MS } from '../../lifecycle/transitions/advance';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';
import { missDeadlines } from './deadlines';

const BATCH = 2000;

const DUE: Statement = {
  name: 'due',
  text: `SELECT id, state = 'running' AS running FROM instance WHERE due_at <= $1 ORDER BY due_at LIMIT ${BATCH}`,
};

/** When the earliest timer is due. */
export async function nextTimer(engine: Engine): Promise<number> {
  const [next] = await engine.query<{ dueAt: number | null }>(
    'SELECT least(min(due_at), min(sla_at) + 1) AS "dueAt" FROM instance',
  );
  return next?.dueAt ?? Infinity;
}

/** Looks at a batch of the instances whose time has come. */
export function fireTimers(engine: Engine): Promise<void> {
  return engine.transact(async (tx) => {
    await missDeadlines(tx, BATCH);
    const due = await tx.run<{ id: number; running: boolean }>(DUE, [tx.now]);
    await reconsider(tx, idsOf(due), { cause: 'schedule' });
    const runningIds = idsOf(due.filter(({ running }) => running));
    for (const reaction of tx.reactions) await reaction.onRunningDue?.(tx, runningIds);
  });
}

/**
 * Sleeps until the earliest due time, which it reads from an index. So idling costs the same for any number of
 * instances.
 */
export function watchTimers(): Duty {
  let dueAt = Infinity;
  return {
    name: 'timers',
    every: ANNOUNCE_TIMERS_MS / 2,
    wakeOn: 'timers',
    async run(engine) {
      if (dueAt <= engine.clock.now()) await fireTimers(engine);
      dueAt = await nextTimer(engine);
      return dueAt - engine.clock.now();
    },
  };
}
