import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import type { RequestOf } from '@daywheel/protocol/calls';
import { releaseProbes } from '../../lifecycle/transitions/waits';
import type { Tx } from '../../lifecycle/tx';
import { digestOf } from '../../runtime/credentials/tokens';
import type { Engine } from '../../runtime/engine';
import { noticeRestore } from '../notice-restore';
import { finishIfRunning } from './finish';

/** A worker, on one of its connections. */
export interface Caller {
  workerId: number;
  connection: number;
  pool: string;
  /** The worker cannot isolate tasks, and takes only what a site administrator published. */
  onlyTrusted: boolean;
  /** It cannot run containers, and takes no task that has an image. */
  lacksEngine: boolean;
}

/** True of the worker `w` if `$1` is its id, `$2` its latest connection, and it has not been given up. */
export const IS_CALLER = 'w.id = $1 AND w.connection = $2 AND w.lease_until IS NOT NULL';

/** The worker connects again on hearing this, and learns there whether it is still wanted. */
export const staleConnection = (): Refusal => new Refusal('outdated', msg('worker_connection_stale'));

export const CHECK_LEASES_EVERY_MS = 10_000;

const MS = "interval '1 millisecond'";

// Servers may differ in the lease that they give, and the worker counts on the longest that it was promised.
const JOIN = `
  INSERT INTO worker AS w (key_hash, token_id, host, pid, pool, concurrency, isolation_gap, started_at, lease_until, container_gap,
    drained)
  SELECT $1, $2, $3, $4, $5, $6, $7, $8, now() + $9 * ${MS}, $11,
    EXISTS (SELECT FROM worker WHERE key_hash = $12 AND drained)
  WHERE NOT $10 OR EXISTS (SELECT FROM worker WHERE key_hash = $1)
  ON CONFLICT (key_hash) DO UPDATE
    SET connection = w.connection + 1, seen_at = now(), lease_until = greatest(w.lease_until, excluded.lease_until)
    WHERE w.lease_until IS NOT NULL AND w.pool = $5 AND w.token_id IS NOT DISTINCT FROM $2
  RETURNING id AS "workerId", connection, pool, isolation_gap IS NOT NULL AS "onlyTrusted",
    container_gap IS NOT NULL AS "lacksEngine"`;

/**
 * Registers a worker, or takes it back. It holds the lock, so whatever the worker's last connection had under way
 * has either been committed or never will be. `admit` gives the id of its token, or refuses it.
 */
export async function joinWorker(
  engine: Engine,
  {
    key,
    formerKey = key,
    isReturning,
    host,
    pid,
    pool,
    concurrency,
    isolationGap,
    containerGap,
  }: RequestOf<'join'>,
  admit: (tx: Tx) => Promise<number | null>,
): Promise<Caller> {
  await noticeRestore(engine);
  return engine.transact(async (tx) => {
    const [caller] = await tx.query<Caller>(JOIN, [
      digestOf(key),
      await admit(tx),
      host,
      pid,
      pool,
      concurrency,
      isolationGap,
      tx.now,
      engine.leases.duration,
      isReturning,
      containerGap,
      digestOf(formerKey),
    ]);
    if (!caller) throw new Refusal('not_found', msg('worker_given_up'));
    tx.signals.add('changed');
    return caller;
  });
}

/** A lease that has run out can be renewed for as long as nobody has acted on that. */
export async function renewLease(
  engine: Engine,
  { workerId, connection }: Caller,
  { draining = false } = {},
): Promise<{ stop: number[] }> {
  const [renewed] = await engine.query<{ stop: number[] }>(
    `UPDATE worker w SET lease_until = greatest(lease_until, now() + $3 * ${MS}), seen_at = now(), draining = $4
     WHERE ${IS_CALLER}
     RETURNING to_json(ARRAY(
       SELECT id FROM attempt WHERE worker_id = $1 AND ended_at IS NULL AND stop_for IS NOT NULL
     )) AS stop`,
    [workerId, connection, engine.leases.duration, draining],
  );
  if (!renewed) throw staleConnection();
  return renewed;
}

async function endLeases(tx: Tx, condition: string, value: number): Promise<void> {
  const gone = await tx.query<{ id: number; pool: string; host: string; attempts: number[] }>(
    `UPDATE worker w SET lease_until = NULL, ended_at = $2 WHERE lease_until IS NOT NULL AND ${condition}
     RETURNING id, pool, host, to_json(ARRAY(SELECT id FROM attempt WHERE worker_id = w.id AND ended_at IS NULL)) AS attempts`,
    [value, tx.now],
  );
  for (const { id, pool, host, attempts } of gone) {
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
    await releaseProbes(tx, { workerId: id, pool }, [], tx.now);
    tx.wake.add(pool);
    tx.signals.add('changed').add('probes');
  }
}

/** For a worker whose processes are all gone. Attempts that it has not reported count as lost. */
export function retireWorker(engine: Engine, workerId: number): Promise<void> {
  return engine.transact((tx) => endLeases(tx, 'id = $1', workerId));
}

/** Retires the worker with this key, if there is one. `tokenPool` is that of the token which says so. */
export async function signOff(engine: Engine, key: string, tokenPool: string | null): Promise<void> {
  const [worker] = await engine.query<{ id: number; pool: string }>(
    'SELECT id, pool FROM worker WHERE key_hash = $1',
    [digestOf(key)],
  );
  if (!worker) return;
  if (tokenPool !== null && tokenPool !== worker.pool)
    throw new Refusal('forbidden', msg('worker_token_other_pool', { pool: tokenPool, asked: worker.pool }));
  await retireWorker(engine, worker.id);
}

// A gap between two checks is time in which no server ran, or none could reach the database. No worker could renew
// then, so every lease is made that much longer.
const DISCOUNT_DOWNTIME = `
  WITH last AS (SELECT now() - leases_checked_at AS gap FROM installation FOR UPDATE),
    checked AS (UPDATE installation SET leases_checked_at = now() FROM last)
  UPDATE worker SET lease_until = least(lease_until + gap, greatest(lease_until, now() + $1 * ${MS})) FROM last
  WHERE lease_until IS NOT NULL AND gap > ${1.5 * CHECK_LEASES_EVERY_MS} * ${MS}`;

/**
 * Gives up on workers whose lease and grace have run out. Their watchdogs have killed their processes by then.
 * Returns the time until the next worker could be lost.
 */
export async function reapLostWorkers(engine: Engine): Promise<number> {
  const { duration, grace } = engine.leases;
  await engine.query(DISCOUNT_DOWNTIME, [duration]);
  const workers = await engine.query<{ id: number; host: string; pid: number; pool: string; left: number }>(
    `SELECT id, host, pid, pool, ceil(extract(epoch FROM lease_until - now()) * 1000)::bigint + $1 AS left
     FROM worker WHERE lease_until IS NOT NULL ORDER BY lease_until`,
    [grace],
  );
  const lost = workers.filter(({ left }) => left < 0);
  if (lost.length === 0) return workers[0]?.left ?? Infinity;
  engine.log.warn({ workers: lost }, 'workers were lost');
  // It goes by the last check and not by the time now, since this server may have been frozen in between.
  const isOver = `lease_until <= (SELECT leases_checked_at FROM installation) - $1 * ${MS}`;
  await engine.transact((tx) => endLeases(tx, isOver, grace));
  return 0;
}
