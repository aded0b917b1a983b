import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import type { Claim } from '@daywheel/protocol/attempt';
import type { RequestOf } from '@daywheel/protocol/calls';
import { LARGE_BATCH, type Statement } from '../../database/transaction';
import type { Tx } from '../../lifecycle/tx';
import { type AddSources, sourcesOfFreed, sourcesOfNewAttempts } from '../../lifecycle/values/sources';
import type { Engine } from '../../runtime/engine';
import { CLAIM_COLUMNS, claimAndCommit, claimIfQueued, seemsUncontested } from './claim';
import { finishIfRunning } from './finish';
import { type Caller, IS_CALLER, staleConnection } from './leases';

export interface Exchange extends Caller, RequestOf<'exchange'> {
  /** The worker was woken since its last exchange, by a message that no other worker will get. */
  isHinted?: boolean;
}

export interface Exchanged {
  claims: Claim[];
  /** How many more attempts the worker would have taken. */
  room: number;
}

// A result for an attempt of its own that has ended is a repeat, and does no harm.
const STANDING: Statement = {
  name: 'worker_standing',
  text: `SELECT drained, EXISTS (SELECT FROM attempt WHERE id = ANY($3::bigint[]) AND worker_id <> $1) AS "isForeign"
    FROM worker w WHERE ${IS_CALLER}`,
};

/** Refuses a worker that may not report these results. Returns whether it may be given work. */
async function checkStanding(tx: Tx, { workerId, connection, results }: Exchange): Promise<boolean> {
  const [worker] = await tx.run<{ drained: boolean; isForeign: boolean }>(STANDING, [
    workerId,
    connection,
    results.map(({ attemptId }) => attemptId),
  ]);
  if (!worker) throw staleConnection();
  if (worker.isForeign) throw new Refusal('forbidden', msg('attempt_not_held'));
  return !worker.drained;
}

/**
 * The attempts that the worker holds without knowing, because the answer that brought them was lost. Those that were
 * killed meanwhile end here, so that their code never starts.
 */
async function undelivered(tx: Tx, workerId: number, known: number[]): Promise<Claim[]> {
  const stopped = await tx.query<{ attemptId: number }>(
    `SELECT id AS "attemptId" FROM attempt
     WHERE worker_id = $1 AND ended_at IS NULL AND id <> ALL($2::bigint[]) AND stop_for IS NOT NULL`,
    [workerId, known],
  );
  const message = serializeMessage(msg('attempt_killed'));
  await finishIfRunning(
    tx,
    stopped.map(({ attemptId }) => ({ attemptId, reason: 'killed', exitCode: null, message, code: null })),
    { cause: 'result' },
  );
  return tx.query<Claim>(
    `SELECT ${CLAIM_COLUMNS} FROM attempt a JOIN instance i ON i.id = a.instance_id
     WHERE a.worker_id = $1 AND a.ended_at IS NULL AND a.id <> ALL($2::bigint[])`,
    [workerId, known],
  );
}

async function completeClaims(tx: Tx, claims: Claim[]): Promise<Claim[]> {
  for (const reaction of tx.reactions) claims = (await reaction.onClaimed?.(tx, claims)) ?? claims;
  return claims;
}

/**
 * Records a worker's results and claims its next attempts in one commit, so a downstream starts in the commit that
 * ends its upstream. Only where the pool's work has just become contested, or turned to steps, does it take two.
 */
export async function exchange(engine: Engine, request: Exchange): Promise<Exchanged> {
  const { results, known } = request;
  const isPlain = !known && !results.some(({ step }) => step);
  const answer = await takeTurn(engine, request, results, isPlain && seemsUncontested(request));
  // The guess was wrong, so only the results were committed.
  return answer ?? (await takeTurn(engine, request, [], false))!;
}

function takeTurn(
  engine: Engine,
  request: Exchange,
  unrecorded: Exchange['results'],
  commitsWithClaim: boolean,
): Promise<Exchanged | null> {
  const { workerId, pool, results, known, isHinted } = request;
  // What starts after results with values is likely to read them. So is what an idle worker is woken for, after a signal.
  const sendsValues = results.length === 0 || results.some(({ values }) => values);
  const work = async (tx: Tx): Promise<Exchanged | null> => {
    let ofFreed: Promise<AddSources> | undefined;
    // A worker with places to spare has no backlog, so it is about to claim the very instance that is freed.
    const readAhead = (ids: number[]): void => {
      if (ids.length === 1 && request.freeCapacity > results.length)
        tx.leaveRunning((ofFreed = sourcesOfFreed(tx, ids)));
    };
    const readSources = (): Promise<AddSources> => ofFreed ?? sourcesOfNewAttempts(tx, workerId);
    // The check goes out with the results, to save a round trip. Its refusal rolls them back.
    const [takesWork] = await Promise.all([
      checkStanding(tx, request),
      finishIfRunning(tx, unrecorded, { cause: 'result' }, sendsValues ? readAhead : undefined),
    ]);
    const repeated = known ? await undelivered(tx, workerId, known) : [];
    const capacity = takesWork ? Math.max(request.freeCapacity - repeated.length, 0) : 0;
    let hasPassedOver = request.onlyTrusted;
    const claims = await (commitsWithClaim && capacity > 0
      ? claimAndCommit(tx, request, capacity, sendsValues ? readSources : undefined)
      : claimIfQueued(tx, { ...request, onPassOver: () => (hasPassedOver = true) }, capacity));
    if (!claims) return null;
    // Any remaining work needs another worker if this one was idle and is now full, or frees places and takes none.
    const leavesWork = results.length === 0 ? capacity > 0 : capacity === 0;
    if (claims.length === capacity && (isHinted || leavesWork)) tx.wake.add(pool);
    // One that has left work which it cannot run says nothing by having room left.
    if (claims.length < capacity && !hasPassedOver) tx.wake.delete(pool);
    const room = capacity - claims.length;
    const completed = await completeClaims(tx, [...repeated, ...claims]);
    if (tx.ended || !sendsValues || claims.length === 0) return { claims: completed, room };
    const sources = readSources();
    tx.commit();
    return { claims: completed.map(await sources), room };
  };
  return engine.transact(work, { eager: unrecorded.length <= LARGE_BATCH });
}
