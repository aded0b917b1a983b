import { serialize } from 'node:v8';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '../../database/connection';
import { encodeAnswer } from './answer';
import type { AnyKind, ChangeRequest, Plan } from './kind';
import { Snapshot } from './snapshot';
import { type Concerns, concernsOf, lastTurn, requireNoneUnderWay, requireTurn } from './turns';

type AnyPlan = Plan<object, unknown, unknown>;

/** Batches are stored this many bytes at a time. */
const STORED_AT_ONCE = 1 << 20;

/** Makes the plan, and throws `NotItsTurn` if it may have seen a change that is half done. `db` is in a transaction. */
export async function planInTurn(
  db: Queryable,
  request: ChangeRequest,
  plan: () => Promise<AnyPlan>,
  ownId?: number,
): Promise<{ plan: AnyPlan; concerns: Concerns }> {
  const made = await plan().catch(async (error: unknown) => {
    if (error instanceof Refusal) await requireNoneUnderWay(db, request);
    throw error;
  });
  const concerns = concernsOf(made);
  await requireTurn(db, concerns, { ownId });
  return { plan: made, concerns };
}

/** `session` is one connection. A plan may compute for a long time between statements, and holds no lock. */
export async function inSnapshot<T>(session: Queryable, read: () => Promise<T>): Promise<T> {
  await session.query('BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY');
  try {
    await session.query('SET LOCAL idle_in_transaction_session_timeout TO 0');
    return await read();
  } finally {
    await session.query('ROLLBACK');
  }
}

export interface PlanOrder {
  request: ChangeRequest;
  now: number;
  /** The change to store the plan in. A preview has none. */
  changeId?: number;
}

export interface Planned {
  concerns: Concerns;
  seenTurn: number;
  /** Of a preview. Any other answer is stored with its change. */
  answer?: Uint8Array;
}

/** Plans a large request, and stores all that its decision needs, without the writer's lock. */
export async function planApart(session: Queryable, kind: AnyKind, order: PlanOrder): Promise<Planned> {
  const { request, now, changeId } = order;
  const snapshot = new Snapshot(session, now);
  const { plan, concerns, seenTurn } = await inSnapshot(session, async () => ({
    seenTurn: await lastTurn(session),
    ...(await planInTurn(session, request, () => kind.plan(snapshot, request), changeId)),
  })).finally(async () => {
    for (const store of snapshot.leftovers) await store(session);
  });
  const answer = encodeAnswer(plan.answer);
  if (changeId === undefined) return { concerns, seenTurn, answer };

  await plan.prepare?.(session);
  const batches = await storeBatches(session, changeId, plan.batches);
  await session.query('UPDATE change SET decision = $2, answer = $3, batches = $4 WHERE id = $1', [
    changeId,
    serialize(plan.decision),
    answer,
    batches,
  ]);
  return { concerns, seenTurn };
}

/** Replaces those of an earlier plan, and returns how many there are. */
async function storeBatches(db: Queryable, changeId: number, batches: Iterable<unknown>): Promise<number> {
  await db.query('DELETE FROM change_batch WHERE change_id = $1', [changeId]);
  let stored = 0;
  let contents: Buffer[] = [];
  let bytes = 0;
  const flush = async (): Promise<void> => {
    // One binary parameter, cut up in SQL: an array of bytea would travel as hex.
    await db.query(
      `INSERT INTO change_batch (change_id, number, content)
       SELECT $1, $2::int + n, substring($4::bytea FROM (sum(size) OVER (ORDER BY n) - size + 1)::int FOR size)
       FROM unnest($3::int[]) WITH ORDINALITY AS b (size, n)`,
      [changeId, stored, contents.map(({ length }) => length), Buffer.concat(contents)],
    );
    stored += contents.length;
    [contents, bytes] = [[], 0];
  };
  for (const batch of batches) {
    contents.push(serialize(batch));
    bytes += contents.at(-1)!.length;
    if (bytes >= STORED_AT_ONCE) await flush();
  }
  await flush();
  return stored;
}
