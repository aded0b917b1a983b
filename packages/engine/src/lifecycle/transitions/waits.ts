import { idsOf } from '@daywheel/core/ids-of';
import type { WaitState } from '@daywheel/core/lifecycle/waits';
import type { Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';
import { type Deferral, deferToTimers } from './deferrals';
import type { NextState, Pending } from './next-state';

// Only the writer begins and ends a wait for data. Between the two, probes go on without the lock.

const STATES: Statement = {
  name: 'wait_states',
  text: 'SELECT instance_id AS id, state FROM wait WHERE instance_id = ANY($1::bigint[])',
};

/** A command gets the task's `connections`, as its code does. */
const PROBED_CONNECTIONS = `CASE WHEN v.definition->'wait_for' ? 'sql' THEN ARRAY[v.definition#>>'{wait_for,sql,connection}']
  WHEN v.definition->'wait_for' ? 'shell' THEN nullif(ARRAY(SELECT jsonb_array_elements_text(v.definition->'connections')), '{}') END`;

const BEGIN: Statement = {
  name: 'begin_waits',
  text: `INSERT INTO wait AS w (instance_id, state, since, due_at, project_id, pool, every, is_batched, connections)
    SELECT i.id, 'probing', $1, $1, i.project_id, i.pool, v.probe_every, v.definition->'wait_for' ? 'file', ${PROBED_CONNECTIONS}
    FROM unnest($2::bigint[]) AS chosen (id) JOIN instance i USING (id) JOIN version v ON v.id = i.version_id
    ON CONFLICT (instance_id) DO UPDATE SET state = 'probing', due_at = $1, pool = excluded.pool, every = excluded.every,
      is_batched = excluded.is_batched, connections = excluded.connections, probed_at = NULL, outcome = NULL, target = NULL, answer = NULL`,
};

const INTERRUPT: Statement = {
  name: 'interrupt_waits',
  text: `UPDATE wait SET state = 'idle', due_at = NULL, worker_id = NULL
    WHERE instance_id = ANY($1::bigint[]) AND state IN ('probing', 'met')
    RETURNING instance_id AS id`,
};

/** Stops probing, and forgets that the data was there. A waiver stands. Returns those that it changed. */
export async function interruptWaits(tx: Tx, ids: number[]): Promise<number[]> {
  return ids.length === 0 ? [] : idsOf(await tx.run<{ id: number }>(INTERRUPT, [ids]));
}

/** For instances that are moving to another version, which may wait for something else, or in another pool. */
export async function beginWaitsAgain(tx: Tx, ids: number[]): Promise<void> {
  const interrupted = await interruptWaits(tx, ids);
  if (interrupted.length === 0) return;
  const waiting = await tx.query<Deferral>(
    `SELECT id, task_id AS "taskId", plan_time AS "planTime" FROM instance
     WHERE id = ANY($1::bigint[]) AND (state = 'waiting') IS TRUE`,
    [interrupted],
  );
  await deferToTimers(tx, waiting);
}

/** Makes due again the probes that a worker holds, but for the `known`: it is gone, or never got them. */
export async function releaseProbes(
  db: Queryable,
  { workerId, pool }: { workerId: number; pool: string },
  known: number[],
  now: number,
): Promise<void> {
  await db.query(
    `UPDATE wait SET worker_id = NULL, due_at = $4 WHERE instance_id = ANY(ARRAY(
       SELECT instance_id FROM wait WHERE pool = $2 AND due_at IS NOT NULL AND worker_id = $1 AND probe_id <> ALL($3::bigint[])
       FOR UPDATE SKIP LOCKED))`,
    [workerId, pool, known, now],
  );
}

/** The waits of the instances that one `advance` looks at. */
export class Waits {
  private readonly beginning: number[] = [];
  private readonly interrupted: number[] = [];

  private constructor(private readonly states: Map<number, WaitState>) {}

  /** Clears `lacksData` where the wait is over. */
  static async of(tx: Tx, instances: Pending[]): Promise<Waits> {
    const waiters = instances.filter(({ lacksData }) => lacksData);
    const rows = await tx.run<{ id: number; state: WaitState }>(STATES, [idsOf(waiters)]);
    const states = new Map(rows.map(({ id, state }) => [id, state]));
    for (const waiter of waiters)
      waiter.lacksData = !['met', 'waived'].includes(states.get(waiter.id) ?? 'idle');
    return new Waits(states);
  }

  /** Data that was found counts only for as long as the instance stays ready, since an upstream may replace it. */
  follow({ id }: Pending, { state, held, probes }: NextState): void {
    const was = this.states.get(id);
    if (probes) {
      if (was !== 'probing') this.beginning.push(id);
    } else if (was && (state === 'paused' || (state === 'waiting' && !held))) this.interrupted.push(id);
  }

  async store(tx: Tx): Promise<void> {
    await interruptWaits(tx, this.interrupted);
    if (this.beginning.length === 0) return;
    await tx.run(BEGIN, [tx.now, this.beginning]);
    tx.signals.add('probes').add('changed');
  }
}
