import type { AttemptResult, Claim } from '@daywheel/protocol/attempt';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../../runtime/engine';
import { CLAIM_COLUMNS, claimIfQueued } from './claim';
import { finishIfRunning } from './finish';

export interface Exchange {
  workerId: number;
  pool: string;
  /** The worker cannot isolate tasks, and takes only what a site administrator published. */
  onlyTrusted?: boolean;
  results: AttemptResult[];
  freeCapacity: number;
  /** The worker has taken a message since its last exchange, which no other worker will get. */
  isHinted?: boolean;
}

async function completeClaims(tx: Tx, claims: Claim[]): Promise<Claim[]> {
  for (const reaction of tx.reactions) claims = (await reaction.onClaimed?.(tx, claims)) ?? claims;
  return claims;
}

/**
 * Records a worker's results and claims its next attempts in one commit, so a downstream starts in the commit that
 * ends its upstream.
 */
export function exchange(engine: Engine, request: Exchange): Promise<Claim[]> {
  const { pool, results, freeCapacity, isHinted } = request;
  return engine.transact(async (tx) => {
    await finishIfRunning(tx, results, { cause: 'result' });
    const claims = await claimIfQueued(tx, request, freeCapacity);
    if (claims.length < freeCapacity) tx.wake.delete(pool);
    // The worker is full after taking a message, or is shutting down. Any remaining work needs another worker.
    else if (isHinted || results.length === 0 || freeCapacity === 0) tx.wake.add(pool);
    return completeClaims(tx, claims);
  });
}

/**
 * Every attempt that the worker holds. It takes the lock, so that an exchange whose reply was lost has finished
 * first.
 */
export function liveClaims(engine: Engine, workerId: number): Promise<Claim[]> {
  return engine.transact(async (tx) => {
    const claims = await tx.query<Claim>(
      `SELECT ${CLAIM_COLUMNS} FROM attempt a JOIN instance i ON i.id = a.instance_id
       WHERE a.worker_id = $1 AND a.ended_at IS NULL`,
      [workerId],
    );
    return completeClaims(tx, claims);
  });
}
