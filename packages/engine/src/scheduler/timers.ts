import { idsOf } from '@daywheel/core/ids-of';
import type { Statement } from '../database/transaction';
import type { Engine } from '../engine';
import { fireStepTimers } from '../steps/timers';
import { ANNOUNCE_TIMERS_MS } from '../transitions/advance';
import { reconsider } from '../transitions/settle';
import { missDeadlines } from './deadlines';
import type { Duty } from './duty';

const BATCH = 2000;

const DUE: Statement = {
  name: 'due',
  text: `SELECT id, state = 'running' AS running FROM instance WHERE due_at <= $1 ORDER BY due_at LIMIT ${BATCH}`,
};

/** Looks at a batch of the instances whose time has come. Returns how long it is until the next one's does. */
export async function fireTimers(engine: Engine): Promise<number> {
  const [next] = await engine.query<{ dueAt: number | null }>(
    'SELECT least(min(due_at), min(sla_at) + 1) AS "dueAt" FROM instance',
  );
  const wait = (next?.dueAt ?? Infinity) - engine.clock.now();
  if (wait > 0) return wait;
  await engine.transact(async (tx) => {
    await missDeadlines(tx, BATCH);
    const due = await tx.run<{ id: number; running: boolean }>(DUE, [tx.now]);
    await reconsider(tx, idsOf(due), { cause: 'schedule' });
    await fireStepTimers(tx, idsOf(due.filter(({ running }) => running)));
  });
  return 0;
}

/** The indexes on due times are the timetable, and one timeout waits for their head: idling costs the same at any size. */
export const timers: Duty = {
  name: 'timers',
  every: ANNOUNCE_TIMERS_MS / 2,
  wakeOn: 'timers',
  run: fireTimers,
};
