import { setTimeout as delay } from 'node:timers/promises';
import type { LogPart, LogQuery } from '@daywheel/core/api/logs';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '@daywheel/engine/database/connection';
import { logSize, type LogSource, readLog, streamLog } from '@daywheel/engine/runtime/logs/read';

const LOOK_AGAIN_MS = 100;
/** Shorter than the time after which proxies give up on an answer. */
const LONGEST_WAIT_MS = 20_000;

export function pause(): Promise<void> {
  return delay(LOOK_AGAIN_MS);
}

export async function findAttempt(db: Queryable, instanceId: number, number: number): Promise<number> {
  const [attempt] = await db.query<{ id: number }>(
    'SELECT id FROM attempt WHERE instance_id = $1 AND number = $2',
    [instanceId, number],
  );
  if (!attempt) throw new Refusal('not_found', msg('no_such_attempt', { id: instanceId, number }));
  return attempt.id;
}

export async function readLogPart(
  db: LogSource,
  attemptId: number,
  query: LogQuery,
  gone: AbortSignal,
): Promise<LogPart> {
  const { from, before = Infinity, bytes, wait } = query;
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (;;) {
    const ended = await isComplete(db, attemptId);
    const size = await logSize(db, attemptId);
    const isAhead = wait && !ended && from !== undefined && from >= size;
    if (!isAhead || gone.aborted || performance.now() > deadline) {
      const end = Math.min(from === undefined ? before : from + bytes, size);
      return { ...(await readLog(db, attemptId, from ?? end - bytes, end)), size, ended };
    }
    await pause();
  }
}

/** The whole log. With `following`, it goes on until the attempt ends or that signal aborts. */
export async function* attemptLog(
  db: LogSource,
  attemptId: number,
  following?: AbortSignal,
): AsyncGenerator<string> {
  for (let position = 0; !following?.aborted; await pause()) {
    const isLast = !following || (await isComplete(db, attemptId));
    for await (const { text, to } of streamLog(db, attemptId, position)) {
      yield text;
      position = to;
    }
    if (isLast) return;
  }
}

/**
 * Call this before reading the log. A worker stores the last output before it ends the attempt, so nothing is
 * missed.
 */
async function isComplete(db: Queryable, attemptId: number): Promise<boolean> {
  return (await db.query('SELECT FROM attempt WHERE id = $1 AND ended_at IS NULL', [attemptId])).length === 0;
}
