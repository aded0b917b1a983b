import { setTimeout as delay } from 'node:timers/promises';
import { deserialize, serialize } from 'node:v8';
import { isStorable } from '@daywheel/core/storable-text';
import { environmentFlag } from '@daywheel/core/environment';
import { msg } from '@daywheel/core/messages/message';
import { parseMessage } from '@daywheel/core/messages/serialize';
import type { Language } from '@daywheel/core/messages/language';
import { KnownError, Refusal } from '@daywheel/core/refusal';
import { inSession } from '../../database/session';
import type { Tx } from '../../lifecycle/tx';
import type { Engine } from '../engine';
import { decodeAnswer, encodeAnswer, lengthOfAnswer, StoredAnswer } from './answer';
import { carryOutAtOnce, carryOutChange, CHANGE_JOB, FAILURES_UNTIL_STUCK } from './carry-out';
import { type AnyKind, type ChangeKind, type ChangeRequest, StalePlan } from './kind';
import { inSnapshot, planApart, planInTurn, type Planned } from './planning';
import { cancelled, LOOK_AGAIN_MS, Undecided } from './undecided';
import { Snapshot, TooLargeInPlace } from './snapshot';
import { threadsOf } from './threads';
import { NotItsTurn, requireTurn, UNDECIDED, UNDER_WAY } from './turns';

function previewInPlace(engine: Engine, kind: AnyKind, request: ChangeRequest): Promise<object> {
  return inSession(engine.orm, (db) =>
    inSnapshot(db, async () => {
      return (
        await planInTurn(db, request, () =>
          Snapshot.inPlace(db, engine.clock.now(), (snapshot) => kind.plan(snapshot, request)),
        )
      ).plan.answer;
    }),
  );
}

/** A small change is planned under the lock, so its plan cannot be stale, and is carried out in the same turn. */
async function changeInPlace(tx: Tx, kind: AnyKind, request: ChangeRequest, ownId?: number): Promise<object> {
  const { actor, projectId } = request;
  const { plan, concerns } = await planInTurn(
    tx,
    request,
    () => Snapshot.inPlace(tx, tx.now, (snapshot) => kind.plan(snapshot, request)),
    ownId ?? Number.MAX_SAFE_INTEGER,
  );
  if (ownId !== undefined) {
    const waited = await tx.query(`DELETE FROM change WHERE id = $1 AND ${UNDECIDED} RETURNING id`, [ownId]);
    if (waited.length === 0) throw cancelled();
  }
  await plan.prepare?.(tx);
  const batches = [...plan.batches];
  const key = actor.request?.key;
  const [row] = await tx.query<{ id: number }>(
    `INSERT INTO change (kind, request_key, project_id, actor, created_at, state, frozen, concerned, keys, environment)
     VALUES ($1, $2, $3, $4, $5, 'carrying_out', $6::text::int4multirange, $7::text::int4multirange, $8, $9) RETURNING id`,
    [
      kind.name,
      key,
      projectId,
      actor.name,
      tx.now,
      batches.length > 1 ? concerns.frozen : '{}',
      concerns.concerned,
      concerns.keys,
      actor.environment,
    ],
  );
  const answer = { ...plan.answer, ...(await carryOutAtOnce(tx, kind, row!.id, plan.decision, batches)) };
  if (key !== undefined)
    await tx.query('UPDATE change SET answer = $2 WHERE id = $1', [row!.id, encodeAnswer(answer)]);
  return answer;
}

async function decide(tx: Tx, kind: AnyKind, id: number, { concerns, seenTurn }: Planned): Promise<void> {
  await requireTurn(tx, concerns, { seenTurn, ownId: id });
  const [change] = await tx.query<{ decision: Buffer }>(
    `UPDATE change SET state = 'carrying_out', alive_until = now(), frozen = $2::text::int4multirange,
       concerned = $3::text::int4multirange, keys = $4
     WHERE id = $1 AND ${UNDECIDED} RETURNING /* not null */ decision`,
    [id, concerns.frozen, concerns.concerned, concerns.keys],
  );
  if (!change) throw cancelled();
  const fuller = await kind.commit?.(tx, deserialize(change.decision));
  if (fuller !== undefined)
    await tx.query('UPDATE change SET decision = $2 WHERE id = $1', [id, serialize(fuller)]);
  tx.signals.add('changed');
}

/** Gives the answer, or the id of a change that has been decided and is still to be carried out. */
async function planAndDecide(
  engine: Engine,
  kind: AnyKind,
  request: ChangeRequest,
): Promise<object | number> {
  const undecided = new Undecided(engine, kind.name, request);
  const inPlace = (): Promise<object> =>
    request.dryRun
      ? previewInPlace(engine, kind, request)
      : engine.transact((tx) => changeInPlace(tx, kind, request, undecided.id));
  const apart = async (): Promise<object | number> => {
    const changeId = undecided.id;
    const order = { request, now: engine.clock.now(), changeId };
    const planned = await (threadsOf(engine)?.plan(kind.name, order, undecided.signal) ??
      inSession(engine.orm, (db) => planApart(db, kind, order)));
    if (changeId === undefined) return new StoredAnswer(planned.answer!);
    await engine.transact((tx) => decide(tx, kind, changeId, planned));
    return changeId;
  };
  try {
    for (let attempt: typeof apart = inPlace; ;) {
      try {
        return await attempt();
      } catch (error) {
        if (![TooLargeInPlace, NotItsTurn, StalePlan].some((type) => error instanceof type)) throw error;
        await undecided.open();
        if (error instanceof TooLargeInPlace) attempt = apart;
        if (error instanceof NotItsTurn) await undecided.awaitTurn(error);
        undecided.signal.throwIfAborted();
      }
    }
  } finally {
    await undecided.close();
  }
}

/** A decided change that keeps failing. It is not a refusal, since a part has been done and the rest will be. */
export class StuckChange extends KnownError {}

interface Standing {
  isDone: boolean;
  answer: Buffer | null;
  patch: Buffer | null;
  failures: number;
  error: string | null;
  environment: string;
}

async function awaitAnswer(engine: Engine, kind: AnyKind, id: number): Promise<StoredAnswer> {
  // A process that takes no jobs has nobody else to rely on.
  const isAlone = !threadsOf(engine);
  if (!isAlone) engine.queue.jobs.add(CHANGE_JOB, id);
  for (;;) {
    if (isAlone) await carryOutChange(engine, id, async () => kind);
    const [change] = await engine.query<Standing>(
      `SELECT state = 'done' AS "isDone", CASE WHEN state = 'done' THEN answer END AS answer, answer_patch AS patch, failures, error, environment
       FROM change WHERE id = $1`,
      [id],
    );
    const { isDone, answer, patch, failures, error, environment } = change!;
    if (answer) return new StoredAnswer(answer, patch);
    if (isDone) throw new StuckChange(msg('change_abandoned', { id }));
    if (failures >= FAILURES_UNTIL_STUCK)
      throw new StuckChange(
        msg('change_stuck', { id, cause: parseMessage(error!), env: environmentFlag(environment) }),
      );
    await delay(LOOK_AGAIN_MS);
  }
}

/** The change that an earlier request with the same key had decided. One that it left undecided is removed. */
async function decidedEarlier(engine: Engine, { actor, dryRun }: ChangeRequest): Promise<number | undefined> {
  if (dryRun || !actor.request?.isRepeat) return undefined;
  const { key } = actor.request;
  await engine.query(`DELETE FROM change WHERE request_key = $1 AND NOT (${UNDER_WAY} OR state = 'done')`, [
    key,
  ]);
  const [change] = await engine.query<{ id: number }>('SELECT id FROM change WHERE request_key = $1', [key]);
  return change?.id;
}

function holdsOnlyText(value: unknown): boolean {
  if (typeof value === 'string') return isStorable(value);
  return (
    typeof value !== 'object' ||
    value === null ||
    ArrayBuffer.isView(value) ||
    Object.values(value).every(holdsOnlyText)
  );
}

async function answerOf(
  engine: Engine,
  kind: AnyKind,
  request: ChangeRequest,
): Promise<object | StoredAnswer> {
  // The database would refuse it only in a batch, after the decision.
  if (!holdsOnlyText({ ...request, actor: null })) throw new Refusal('invalid', msg('request_not_text'));
  const decided = (await decidedEarlier(engine, request)) ?? (await planAndDecide(engine, kind, request));
  return typeof decided === 'number' ? awaitAnswer(engine, kind, decided) : decided;
}

/** Previews a change, or makes it. The answer comes when all of it has been carried out. */
export async function requestChange<Request extends ChangeRequest, Answer extends object, Decision, Batch>(
  engine: Engine,
  kind: ChangeKind<Request, Answer, Decision, Batch>,
  request: NoInfer<Request>,
): Promise<Answer> {
  const answer = await answerOf(engine, kind, request);
  return (answer instanceof StoredAnswer ? decodeAnswer(answer) : answer) as Answer;
}

/** An answer with more bytes than this takes too long to read and write on the main thread. */
const LARGE_ANSWER = 512 * 1024;

/** As `requestChange`, for the API. A large answer comes as the JSON to send, which a thread has written. */
export async function requestChangeIn<Request extends ChangeRequest, Answer extends object, Decision, Batch>(
  language: Language,
  engine: Engine,
  kind: ChangeKind<Request, Answer, Decision, Batch>,
  request: NoInfer<Request>,
): Promise<Answer | Uint8Array> {
  const answer = await answerOf(engine, kind, request);
  if (!(answer instanceof StoredAnswer)) return answer as Answer;
  const threads = lengthOfAnswer(answer) > LARGE_ANSWER ? threadsOf(engine) : undefined;
  return threads?.render(request.projectId, answer, language) ?? (decodeAnswer(answer) as Answer);
}
