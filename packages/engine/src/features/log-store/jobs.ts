import type { S3Folder } from '@daywheel/connectors/s3';
import { causeOf } from '@daywheel/core/error-cause';
import { KnownError } from '@daywheel/core/refusal';
import { MINUTE, SECOND } from '@daywheel/core/time/duration';
import type { Engine } from '../../runtime/engine';
import type { DueJob, JobKind } from '../../runtime/queue/job-worker';
import { deleteRemoved, moveStretch } from './transfer';

/** A server that died during a transfer loses its claim after this long. */
const CLAIM = 2 * MINUTE;
/** After a failure no log is tried for the first time, and that log not for the second, so it holds up no other. */
const STORE_PAUSE = 5 * SECOND;
const LOG_PAUSE = 30 * SECOND;
const WARN_EVERY = MINUTE;

// The recursion steps from one attempt to the next in the index, and stops as soon as the limit is reached.
const PENDING = `
  WITH RECURSIVE logged (id) AS (
    SELECT min(attempt_id) FROM log_chunk
    UNION ALL SELECT (SELECT min(attempt_id) FROM log_chunk WHERE attempt_id > id) FROM logged WHERE id IS NOT NULL
  ), found AS (
    (SELECT attempt_id AS id FROM log_transfer WHERE due_at <= $1 ORDER BY due_at LIMIT $2)
    UNION (SELECT id FROM logged l WHERE (SELECT ended_at FROM attempt WHERE id = l.id) IS NOT NULL
      AND (SELECT due_at FROM log_transfer WHERE attempt_id = l.id) IS NULL LIMIT $2)
    UNION (SELECT attempt_id FROM log_object o WHERE is_removed
      AND (SELECT due_at FROM log_transfer WHERE attempt_id = o.attempt_id) IS NULL LIMIT $2)
  )
  SELECT /* not null */ id, coalesce(due_at, 0) AS at FROM found LEFT JOIN log_transfer ON attempt_id = id
  ORDER BY at, id LIMIT $2`;

// A job that outlived a restore of the database may name an attempt that is running now.
const TAKE = `
  INSERT INTO log_transfer (attempt_id, due_at) SELECT $1, $2::bigint + ${CLAIM}
  WHERE NOT EXISTS (SELECT FROM attempt WHERE id = $1 AND ended_at IS NULL)
  ON CONFLICT (attempt_id) DO UPDATE SET due_at = excluded.due_at WHERE log_transfer.due_at <= $2
  RETURNING attempt_id`;

const RELEASE = `
  DELETE FROM log_transfer WHERE attempt_id = $1
  RETURNING EXISTS (SELECT FROM log_chunk c JOIN attempt a ON a.id = c.attempt_id WHERE a.id = $1) AS "hasMore"`;

const PUT_OFF = `
  UPDATE log_transfer SET due_at = $2::bigint + ${LOG_PAUSE}, failing_since = coalesce(failing_since, $2)
  WHERE attempt_id = $1`;

/** Since when some log has failed to move to the store, or to be deleted from it. Null if none does. */
export async function logStoreFailingSince(engine: Engine): Promise<number | null> {
  if (!engine.logStore) return null;
  const [row] = await engine.query<{ since: number | null }>(
    'SELECT min(failing_since) AS since FROM log_transfer',
  );
  return row!.since;
}

/**
 * A job names an attempt, and brings the store one step nearer to holding its log. Only the sweep adds them, so the
 * end of an attempt costs nothing more.
 */
export function logStoreJobs(engine: Engine, store: S3Folder): JobKind {
  let failedAt: number | undefined;
  let warnedAt = -Infinity;
  const isPaused = (): boolean => failedAt !== undefined && engine.clock.now() < failedAt + STORE_PAUSE;

  const putOff = async (attemptId: number, error: KnownError): Promise<void> => {
    failedAt = engine.clock.now();
    await engine.query(PUT_OFF, [attemptId, failedAt]);
    if (failedAt - warnedAt < WARN_EVERY) return;
    warnedAt = failedAt;
    engine.log.warn(
      { store: store.location, cause: causeOf(error) },
      'the log store is failing; logs stay in the database until it works',
    );
  };

  return {
    name: 'logs',
    concurrency: 8,
    sweepEvery: 5 * SECOND,
    async pending(limit) {
      if (isPaused()) return [];
      // One log is enough to find out whether a failing store works again.
      return engine.query<DueJob>(PENDING, [engine.clock.now(), failedAt === undefined ? limit : 1]);
    },
    async run(attemptId) {
      if (isPaused() || (await engine.query(TAKE, [attemptId, engine.clock.now()])).length === 0) return;
      try {
        await deleteRemoved(engine, store, attemptId);
        await moveStretch(engine, store, attemptId);
      } catch (error) {
        if (!(error instanceof KnownError)) throw error;
        return putOff(attemptId, error);
      }
      failedAt = undefined;
      const [released] = await engine.query<{ hasMore: boolean }>(RELEASE, [attemptId]);
      return released?.hasMore ? 0 : undefined;
    },
  };
}
