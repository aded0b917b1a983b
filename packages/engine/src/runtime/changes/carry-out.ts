import { deserialize, serialize } from 'node:v8';
import { messageOfError } from '@daywheel/core/error-cause';
import { idsOf } from '@daywheel/core/ids-of';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { isConnectionFault } from '../../database/connection-fault';
import { reconsider } from '../../lifecycle/transitions/settle';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../engine';
import { encodeWithMessages } from './encoding';
import type { AnyKind } from './kind';
import { rangesOf, UNDER_WAY } from './turns';

/** After this many failures in a row, those who wait for a change are told. */
export const FAILURES_UNTIL_STUCK = 3;
const THAWED_PER_TURN = 500;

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
  await (rest === undefined
    ? tx.query('DELETE FROM change_batch WHERE change_id = $1 AND number = $2', [id, batch.number])
    : tx.query('UPDATE change_batch SET content = $3 WHERE change_id = $1 AND number = $2', [
        id,
        batch.number,
        serialize(rest),
      ]));
  await tx.query('UPDATE change SET batches_done = $2, failures = 0, error = NULL WHERE id = $1', [
    id,
    batch.number - Number(rest !== undefined),
  ]);
  return true;
}

/** Lets the tasks run again. What was queued while they were frozen needs a worker, and generation may be due. */
async function thaw(tx: Tx, id: number, patch?: object | void): Promise<void> {
  await tx.query(
    "UPDATE change SET state = 'thawing', answer_patch = $2, failures = 0, error = NULL WHERE id = $1",
    [id, patch ? encodeWithMessages(patch) : null],
  );
  const pools = await tx.query<{ pool: string }>('SELECT DISTINCT pool FROM worker WHERE ended_at IS NULL');
  for (const { pool } of pools) tx.wake.add(pool);
  tx.signals.add('duties');
}

async function end(tx: Tx, id: number): Promise<void> {
  await tx.query(
    `UPDATE change SET state = 'done', ended_turn = nextval('change_turn'), decision = NULL, failures = 0, error = NULL
     WHERE id = $1`,
    [id],
  );
}

/** Looks again at the oldest of the instances that had to wait. Returns false once the change has ended. */
async function catchUp(tx: Tx, id: number): Promise<boolean> {
  const deferred = await tx.query<{ id: number }>(
    `DELETE FROM change_deferral WHERE ctid = ANY(ARRAY(
       SELECT ctid FROM change_deferral WHERE change_id = $1 ORDER BY plan_time, instance_id LIMIT ${THAWED_PER_TURN}
     )) RETURNING instance_id AS id`,
    [id],
  );
  await reconsider(tx, idsOf(deferred), { cause: 'schedule' });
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
    `SELECT state, /* not null */ decision FROM change WHERE id = $1 AND ${UNDER_WAY}`,
    [id],
  );
  if (!change) return false;
  tx.signals.add('changed');
  if (change.state === 'thawing') return catchUp(tx, id);
  const decision: unknown = deserialize(change.decision);
  if (!(await carryOutBatch(tx, kind, id, decision))) await thaw(tx, id, await kind.finish?.(tx, decision));
  return true;
}

/** Carries out a decided change until it ends, or until a turn fails, which is recorded with the change. */
export async function carryOutChange(engine: Engine, kind: AnyKind, id: number): Promise<void> {
  try {
    while (await engine.transact((tx) => takeTurn(tx, kind, id)));
  } catch (error) {
    if (isConnectionFault(error)) throw error;
    engine.log.error({ err: error, changeId: id }, 'a batch of a change failed, and will be tried again');
    await engine.query('UPDATE change SET failures = failures + 1, error = $2 WHERE id = $1', [
      id,
      serializeMessage(messageOfError(error)),
    ]);
    engine.signals.send('changed');
  }
}
