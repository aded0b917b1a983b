import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import { noticeRestore } from '../notice-restore';
import { finishIfRunning } from './finish';

export interface WorkerIdentity {
  host: string;
  pid: number;
  pool: string;
  concurrency: number;
  /** Why it cannot keep tasks apart, if it cannot. */
  isolationGap?: string | null;
}

export interface Renewal {
  /** False once the lease has run out: the worker must kill what it runs, and register again. */
  held: boolean;
  /** Attempts that an operator wants killed. */
  stop: number[];
}

const MS = "interval '1 millisecond'";

export async function registerWorker(engine: Engine, worker: WorkerIdentity): Promise<number> {
  await noticeRestore(engine);
  const [row] = await engine.query<{ id: number }>(
    `INSERT INTO worker (host, pid, pool, concurrency, started_at, lease_until, isolation_gap)
     VALUES ($1, $2, $3, $4, $5, now() + $6 * ${MS}, $7) RETURNING id`,
    [
      worker.host,
      worker.pid,
      worker.pool,
      worker.concurrency,
      engine.clock.now(),
      engine.leases.duration,
      worker.isolationGap,
    ],
  );
  engine.signals.send('changed');
  return row!.id;
}

export async function renewLease(
  engine: Engine,
  workerId: number,
  { draining = false } = {},
): Promise<Renewal> {
  const [row] = await engine.query<{ stop: number[] }>(
    `UPDATE worker SET lease_until = now() + $2 * ${MS}, seen_at = now(), draining = $3 WHERE id = $1 AND lease_until > now()
     RETURNING to_json(ARRAY(
       SELECT id FROM attempt WHERE worker_id = $1 AND ended_at IS NULL AND stop_for IS NOT NULL
     )) AS stop`,
    [workerId, engine.leases.duration, draining],
  );
  return { held: row !== undefined, stop: row?.stop ?? [] };
}

async function endLeases(tx: Tx, condition: string, value: number): Promise<void> {
  const gone = await tx.query<{ pool: string; host: string; attempts: number[] }>(
    `UPDATE worker w SET lease_until = NULL, ended_at = $2 WHERE ${condition}
     RETURNING pool, host, to_json(ARRAY(SELECT id FROM attempt WHERE worker_id = w.id AND ended_at IS NULL)) AS attempts`,
    [value, tx.now],
  );
  for (const { pool, host, attempts } of gone) {
    const lost = {
      reason: 'worker_lost',
      exitCode: null,
      message: serializeMessage(msg('worker_was_lost', { host })),
      code: null,
    } as const;
    await finishIfRunning(
      tx,
      attempts.map((attemptId) => ({ attemptId, ...lost })),
      { cause: 'lease_expired' },
    );
    tx.wake.add(pool);
    tx.signals.add('changed');
  }
}

/** For a worker whose processes are all gone. Attempts that it has not reported count as lost. */
export function retireWorker(engine: Engine, workerId: number): Promise<void> {
  return engine.transact((tx) => endLeases(tx, 'id = $1', workerId));
}

/**
 * Gives up on workers whose lease and grace have run out. Their watchdogs have killed their processes by then.
 * Returns the time until the next worker could be lost.
 */
export async function reapLostWorkers(engine: Engine): Promise<number> {
  const { grace } = engine.leases;
  const workers = await engine.query<{ id: number; host: string; pid: number; pool: string; left: number }>(
    `SELECT id, host, pid, pool, ceil(extract(epoch FROM lease_until - now()) * 1000)::bigint + $1 AS left
     FROM worker WHERE lease_until IS NOT NULL ORDER BY lease_until`,
    [grace],
  );
  const lost = workers.filter(({ left }) => left < 0);
  if (lost.length === 0) return workers[0]?.left ?? Infinity;
  engine.log.warn({ workers: lost }, 'workers were lost');
  await engine.transact((tx) => endLeases(tx, `lease_until < now() - $1 * ${MS}`, grace));
  return 0;
}
