// The parts of pausing, cancelling and rerunning a backfill, each for one turn of the writer.
import { idsOf } from '@daywheel/core/ids-of';
import type { Cause } from '@daywheel/core/lifecycle/causes';
import { rerunModeRefusal } from '@daywheel/core/lifecycle/operations';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import type { Queryable } from '../../database/connection';
import { recheckOwn } from '../../lifecycle/dependencies/release';
import { dependenciesOf, dependenciesOn } from '../../lifecycle/dependencies/stored';
import { dropWaiversWithin } from '../../lifecycle/dependencies/waivers';
import { loadSubjects, newerModeRefusal, type Subject } from '../../lifecycle/reads/subjects';
import { OF_RUN_GROUP } from '../../lifecycle/run-groups';
import { reconsider, transition } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { callOff, stopIfRunning } from '../../scheduling/dispatch/stop';
import { pinLatest, rerun } from '../../scheduling/rerun';
import { CAN_PROGRESS } from './admission';

export type Action =
  | { do: 'withdraw' | 'call off' | 'pin' | 'rerun' | 'drop waivers'; ids: number[] }
  /** Without a count, it goes on until none is left. */
  | { do: 'drop'; count?: number }
  | { do: 'withdraw the rest' | 'discard runs' };

export interface Order {
  id: number;
  kill: boolean;
  latest: boolean;
  cause: Cause;
}

/** The writer changes this many instances in about 50 ms. */
export const PER_TURN = 400;
/** Judging so many dependencies takes as long as changing one instance. */
const DEPENDENCIES_PER_INSTANCE = 10;
const DISCARDED_PER_TURN = 50;

export const UNSTARTED: InstanceState[] = ['waiting', 'queued', 'retrying', 'paused'];

// The recursion stops at the budget, so the dependencies of the other instances are not read.
const FITTING = `WITH RECURSIVE taken (count, work) AS (
    SELECT 0, 0::bigint UNION ALL
    SELECT count + 1, work + ${DEPENDENCIES_PER_INSTANCE} + coalesce((
      SELECT (SELECT count(*) FROM ${dependenciesOn('i')} d) + (SELECT count(*) FROM ${dependenciesOf('i.id')} d)
      FROM instance i WHERE i.id = ($1::bigint[])[count + 1]), 0)
    FROM taken WHERE count < cardinality($1::bigint[]) AND work < ${PER_TURN * DEPENDENCIES_PER_INSTANCE}
  ) SELECT /* not null */ max(count) AS count FROM taken`;

/** How many of these instances, from the first on, one turn can change along with their dependencies. */
export async function countFitting(db: Queryable, ids: number[]): Promise<number> {
  return (await db.query<{ count: number }>(FITTING, [ids]))[0]!.count;
}

export async function rerunnableAmong(db: Queryable, ids: number[], latest: boolean): Promise<Subject[]> {
  return [...(await loadSubjects(db, ids)).values()].filter(
    (one) => one.state === 'failed' && !rerunModeRefusal(one) && !(latest && newerModeRefusal(one)),
  );
}

/** Running instances are included. Their attempts finish, but an automatic rerun must wait. */
async function withdraw(tx: Tx, ids: number[], cause: Cause): Promise<void> {
  const withdrawn = await tx.query<{ id: number }>(
    `UPDATE instance SET admitted = false
     WHERE id = ANY($1::bigint[]) AND (admitted AND state BETWEEN 'waiting' AND 'paused') IS TRUE RETURNING id`,
    [ids],
  );
  await reconsider(tx, idsOf(withdrawn), cause);
}

const UNCANCELLED = `(SELECT id, state AS was FROM instance WHERE ${OF_RUN_GROUP} $1 AND state = 'running' AND NOT called_off)
  UNION ALL (SELECT id, state FROM instance WHERE ${OF_RUN_GROUP} $1 AND state = ANY($2::instance_state[]) LIMIT $3) LIMIT $3`;

async function stopRunning(tx: Tx, ids: number[], { kill, cause }: Order): Promise<void> {
  const running = await tx.query<{ id: number }>(
    "SELECT id FROM instance WHERE id = ANY($1::bigint[]) AND (state = 'running') IS TRUE",
    [ids],
  );
  await callOff(tx, idsOf(running), cause);
  if (kill) await stopIfRunning(tx, idsOf(running), 'kill');
}

/** Drops what has not started, and calls off what has started since the plan. Returns how many it dealt with. */
async function drop(tx: Tx, order: Order, most: number): Promise<number> {
  const { id, cause } = order;
  const found = await tx.query<{ id: number; was: InstanceState }>(UNCANCELLED, [id, UNSTARTED, most]);
  const taken = found.slice(0, await countFitting(tx, idsOf(found)));
  const pending = taken.filter(({ was }) => was !== 'running');
  await transition(
    tx,
    pending.map((instance) => ({ ...instance, state: 'skipped', reason: 'dropped' })),
    cause,
  );
  await stopRunning(tx, idsOf(taken.filter(({ was }) => was === 'running')), order);
  return taken.length;
}

/** Returns what is left of the action for another turn. */
export async function act(tx: Tx, action: Action, order: Order): Promise<Action | void> {
  const { id, latest, cause } = order;
  switch (action.do) {
    case 'withdraw':
      return withdraw(tx, action.ids, cause);
    case 'withdraw the rest': {
      const admitted = await tx.query<{ id: number }>(
        `SELECT id FROM instance WHERE run_group_id = $1 AND ${CAN_PROGRESS} AND admitted LIMIT ${PER_TURN}`,
        [id],
      );
      await withdraw(tx, idsOf(admitted), cause);
      return admitted.length === PER_TURN ? action : undefined;
    }
    case 'call off':
      return stopRunning(tx, action.ids, order);
    case 'discard runs': {
      const [discarded] = await tx.query<{ count: number }>(
        `WITH dropped AS (
           DELETE FROM backfill_batch WHERE id = ANY(ARRAY(
             SELECT id FROM backfill_batch WHERE backfill_id = $1 LIMIT ${DISCARDED_PER_TURN})) RETURNING size)
         UPDATE backfill SET total = total - (SELECT coalesce(sum(size), 0) FROM dropped) WHERE id = $1
         RETURNING /* not null */ (SELECT count(*) FROM dropped) AS count`,
        [id],
      );
      return discarded?.count === DISCARDED_PER_TURN ? action : undefined;
    }
    case 'drop': {
      const dropped = await drop(tx, order, action.count ?? PER_TURN);
      if (dropped === 0 || dropped === action.count) return undefined;
      return action.count === undefined ? action : { ...action, count: action.count - dropped };
    }
    case 'pin': {
      const unstarted = await tx.query<{ id: number }>(
        `SELECT id FROM instance WHERE id = ANY($1::bigint[]) AND (state IN ('waiting', 'paused') AND attempts = 0) IS TRUE`,
        [action.ids],
      );
      return pinLatest(tx, idsOf(unstarted));
    }
    case 'rerun': {
      const count = await countFitting(tx, action.ids);
      await rerun(tx, await rerunnableAmong(tx, action.ids.slice(0, count), latest), latest, cause);
      return count < action.ids.length ? { ...action, ids: action.ids.slice(count) } : undefined;
    }
    case 'drop waivers':
      await reconsider(tx, await recheckOwn(tx, await dropWaiversWithin(tx, action.ids)), cause);
  }
}
