import type { Actor } from '@daywheel/core/actor';
import type { WorkerView } from '@daywheel/core/api/pools';
import { groupsByKey } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { MAX_LISTED } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import { runOrSelfOf } from '../../lifecycle/reads/run-or-self';
import { type Named, NAMED_COLUMNS, NAMED_FROM, refOf } from '../../lifecycle/reads/subjects';
import type { Engine } from '../../runtime/engine';

/** True of the worker `w` once it has missed several renewals. Its lease, and so its attempts, last much longer. */
const IS_SILENT = "(w.seen_at < now() - interval '20 seconds')";
const COULD_WORK = `w.lease_until > now() AND NOT ${IS_SILENT} AND NOT w.draining`;
/** True of the worker `w` if it counts towards its pool's capacity. */
export const TAKES_WORK = `(${COULD_WORK} AND NOT w.drained)`;

const HAS_REVOKED_TOKEN =
  'EXISTS (SELECT FROM worker_token WHERE id = w.token_id AND revoked_at IS NOT NULL)';
const millisecondsOf = (time: string): string =>
  `/* not null */ (extract(epoch FROM ${time}) * 1000)::bigint`;
const SEEN_AT = millisecondsOf('w.seen_at');
const LEASE_UNTIL = millisecondsOf('w.lease_until');

export const WORKERS = `SELECT w.id, host, pid, pool, concurrency, started_at AS "startedAt", isolation_gap AS "isolationGap",
    container_gap AS "containerGap", token_id AS "tokenId", drained, ${SEEN_AT} AS "seenAt", ${LEASE_UNTIL} AS "leaseUntil", running,
    CASE WHEN ${TAKES_WORK} THEN 'online' WHEN lease_until <= now() THEN 'lost' WHEN ${HAS_REVOKED_TOKEN} THEN 'revoked'
      WHEN ${IS_SILENT} THEN 'silent' WHEN draining OR running > 0 THEN 'draining' ELSE 'drained' END AS state
  FROM worker w, LATERAL (SELECT count(*) AS running FROM attempt WHERE worker_id = w.id AND ended_at IS NULL) live
  WHERE lease_until IS NOT NULL`;

/** The instance of the attempt `a`. A workflow's step stands for its run. */
export const RUN_OF_ATTEMPT = runOrSelfOf('a.instance_id');

/** The instances that have an attempt on a silent worker, each with that worker. */
export const ON_SILENT_WORKERS = `SELECT ${RUN_OF_ATTEMPT} AS id, host, ${SEEN_AT} AS "seenAt", ${LEASE_UNTIL} AS "leaseUntil"
  FROM worker w JOIN attempt a ON a.worker_id = w.id AND a.ended_at IS NULL WHERE w.lease_until IS NOT NULL AND ${IS_SILENT}`;

interface WorkerRow extends Omit<WorkerView, 'startedAt' | 'seenAt' | 'givenUpAt' | 'instances'> {
  startedAt: number;
  seenAt: number;
  leaseUntil: number;
}

/** The oldest attempts of each of these workers. */
async function heldBy(db: Queryable, workerIds: number[]): Promise<(Named & { workerId: number })[]> {
  if (workerIds.length === 0) return [];
  return db.query<Named & { workerId: number }>(
    `SELECT ${NAMED_COLUMNS}, /* not null */ w.id AS "workerId" FROM unnest($1::int[]) AS w (id), LATERAL (
       SELECT ${RUN_OF_ATTEMPT} AS id FROM attempt a
       WHERE worker_id = w.id AND ended_at IS NULL GROUP BY 1 ORDER BY min(a.id) LIMIT ${MAX_LISTED}
     ) held, ${NAMED_FROM} WHERE i.id = held.id ORDER BY i.started_at, i.id`,
    [workerIds],
  );
}

export async function listWorkers(engine: Engine, actor: Actor): Promise<WorkerView[]> {
  const rows = await engine.query<WorkerRow>(`${WORKERS} ORDER BY pool, id`);
  const held = await heldBy(
    engine,
    idsOf(rows.filter(({ state, running }) => state !== 'online' && running > 0)),
  );
  const visible = held.filter(({ projectId }) => actor.has('viewer', projectId));
  const byWorker = groupsByKey(visible, ({ workerId }) => workerId);
  return rows.map(({ leaseUntil, ...row }) => ({
    ...row,
    startedAt: formatTime(row.startedAt, 'UTC'),
    seenAt: formatTime(row.seenAt, 'UTC'),
    givenUpAt: ['silent', 'revoked', 'lost'].includes(row.state)
      ? formatTime(leaseUntil + engine.leases.grace, 'UTC')
      : null,
    instances: byWorker.get(row.id)?.map((instance) => refOf(instance, actor)) ?? [],
  }));
}

/** The id of a worker of the pool that would take work if it were not drained. */
export async function findDrainedWorker(db: Queryable, pool: string): Promise<number | undefined> {
  const [worker] = await db.query<{ id: number }>(
    `SELECT id FROM worker w WHERE pool = $1 AND drained AND ${COULD_WORK} AND NOT ${HAS_REVOKED_TOKEN}
     ORDER BY id LIMIT 1`,
    [pool],
  );
  return worker?.id;
}

/** A drained worker takes no more work, and lets its attempts end. */
export function setDrained(engine: Engine, id: number, drained: boolean): Promise<void> {
  return engine.transact(async (tx) => {
    const [worker] = await tx.query<{ pool: string; isStopping: boolean; isRevoked: boolean }>(
      `UPDATE worker w SET drained = $2 WHERE id = $1 AND lease_until IS NOT NULL
       RETURNING pool, draining AS "isStopping", ${HAS_REVOKED_TOKEN} AS "isRevoked"`,
      [id, drained],
    );
    if (!worker) throw new Refusal('not_found', msg('no_such_worker', { id }));
    if (!drained && worker.isRevoked) throw new Refusal('conflict', msg('worker_is_revoked', { id }));
    if (!drained && worker.isStopping) throw new Refusal('conflict', msg('worker_is_stopping', { id }));
    tx.wake.add(worker.pool);
    tx.signals.add('stop').add('changed');
  });
}
