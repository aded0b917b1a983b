import { deserialize, serialize } from 'node:v8';
import { messageOfError } from '@daywheel/core/error-cause';
import { MAX_TEXT_LENGTH } from '@daywheel/core/limits';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { isConnectionFault } from '../../database/connection-fault';
import { takeDeferred } from '../../lifecycle/transitions/deferrals';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import { transactInBackground } from '../background';
import type { Engine } from '../engine';
import { encodeWithMessages } from './encoding';
import type { AnyKind } from './kind';
import { rangesOf, UNDER_WAY } from './turns';

/** After this many failures in a row, those who wait for a change are told. */
export const FAILURES_UNTIL_STUCK = 3;
const THAWED_PER_TURN = 500;

export const CHANGE_JOB = 'change';
/** Each turn renews the claim. Another server takes over this long after the last. */
const CLAIM = "clock_timestamp() + interval '3 seconds'";

async function freeze(tx: Tx, id: number, taskIds: number[]): Promise<void> {
  await tx.query(
    `UPDATE change SET frozen = frozen + $2::text::int4multirange, concerned = concerned + $2::text::int4multirange
     WHERE id = $1`,
    [id, rangesOf(taskIds)],
  );
}

/** Returns false if there was none left. */
async function carryOutBatch(tx: Tx, kind: AnyKind, id: number, decision: unknown): Promise<boolean> {
  const [batch] = await tx.query<{ number: number; content: Buffer }>(
    'SELECT number, content FROM change_batch WHERE change_id = $1 ORDER BY number LIMIT 1',
    [id],
  );
  if (!batch) return false;
  const change = { decision, freeze: (taskIds: number[]) => freeze(tx, id, taskIds) };
  const rest = await kind.carryOut(tx, deserialize(batch.content), change);
  await Promise.all([
    rest === undefined
      ? tx.query('DELETE FROM change_batch WHERE change_id = $1 AND number = $2', [id, batch.number])
      : tx.query('UPDATE change_batch SET content = $3 WHERE change_id = $1 AND number = $2', [
          id,
          batch.number,
          serialize(rest),
        ]),
    tx.query('UPDATE change SET batches_done = $2, failures = 0, error = NULL WHERE id = $1', [
      id,
      batch.number - Number(rest !== undefined),
    ]),
  ]);
  tx.skipFlush();
  return true;
}

/** Lets the tasks run again. What was queued while they were frozen needs a worker, and generation may be due. */
export async function thaw(tx: Tx, id: number, patch?: object | void): Promise<void> {
  await tx.query(
    "UPDATE change SET state = 'thawing', answer_patch = $2, failures = 0, error = NULL WHERE id = $1",
    [id, patch ? encodeWithMessages(patch) : null],
  );
  const pools = await tx.query<{ pool: string }>('SELECT DISTINCT pool FROM worker WHERE ended_at IS NULL');
  for (const { pool } of pools) tx.wake.add(pool);
  tx.signals.add('duties');
}

export async function end(tx: Tx, id: number): Promise<void> {
  await tx.query(
    `UPDATE change SET state = 'done', ended_turn = nextval('change_turn'), alive_until = now(), decision = NULL,
       failures = 0, error = NULL WHERE id = $1`,
    [id],
  );
}

/** Looks again at the oldest of the instances that had to wait. Returns false once the change has ended. */
async function catchUp(tx: Tx, id: number): Promise<boolean> {
  const deferred = await takeDeferred(tx, id, THAWED_PER_TURN);
  await reconsider(tx, deferred, { cause: 'schedule' });
  if (deferred.length === THAWED_PER_TURN) return true;
  await end(tx, id);
  return false;
}

/** All of a small change, in the transaction that planned it. Returns what `finish` adds to the answer. */
export async function carryOutAtOnce(
  tx: Tx,
  kind: AnyKind,
  id: number,
  planned: unknown,
  batches: unknown[],
): Promise<object | void> {
  let hasFrozen = batches.length > 1;
  const change = {
    decision: (await kind.commit?.(tx, planned)) ?? planned,
    freeze(taskIds: number[]) {
      hasFrozen = true;
      return freeze(tx, id, taskIds);
    },
  };
  for (let batch of batches) {
    while (batch !== undefined) batch = await kind.carryOut(tx, batch, change);
  }
  const patch = await kind.finish?.(tx, change.decision);
  if (hasFrozen) {
    await thaw(tx, id);
    while (await catchUp(tx, id));
  } else await end(tx, id);
  return patch;
}

/** Each turn finds its work under the writer's lock, so two servers that carry out one change do no batch twice. */
async function takeTurn(tx: Tx, kind: AnyKind, id: number): Promise<boolean> {
  const [change] = await tx.query<{ state: string; decision: Buffer }>(
    `UPDATE change SET alive_until = ${CLAIM} WHERE id = $1 AND ${UNDER_WAY} RETURNING state, /* not null */ decision`,
    [id],
  );
  if (!change) return false;
  tx.signals.add('changed');
  if (change.state === 'thawing') return catchUp(tx, id);
  const decision: unknown = deserialize(change.decision);
  if (!(await carryOutBatch(tx, kind, id, decision))) await thaw(tx, id, await kind.finish?.(tx, decision));
  return true;
}

/**
 * Claims a decided change, and carries it out until it ends or a turn fails. A failure is recorded with the change,
 * which is then not claimed for a while: twice as long after each, up to a minute.
 */
export async function carryOutChange(
  engine: Engine,
  id: number,
  kindNamed: (name: string) => Promise<AnyKind>,
  stopping?: AbortSignal,
): Promise<void> {
  const [change] = await engine.query<{ kind: string }>(
    `UPDATE change SET alive_until = ${CLAIM} WHERE id = $1 AND ${UNDER_WAY} AND alive_until <= now() RETURNING kind`,
    [id],
  );
  if (!change) return;
  try {
    const kind = await kindNamed(change.kind);
    while (!stopping?.aborted && (await transactInBackground(engine, (tx) => takeTurn(tx, kind, id))));
  } catch (error) {
    // A database that is full or away is no fault of the batch.
    if (isConnectionFault(error)) throw error;
    engine.log.error({ err: error, changeId: id }, 'a batch of a change failed, and will be tried again');
    await engine.query(
      `UPDATE change SET failures = failures + 1, error = $2,
         alive_until = now() + least(60, 0.1 * 2 ^ least(failures, 10)) * interval '1 second' WHERE id = $1`,
      [id, serializeMessage(messageOfError(error).shortened(MAX_TEXT_LENGTH))],
    );
    engine.signals.send('changed');
  }
}
