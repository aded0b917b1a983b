import { createHash } from 'node:crypto';
import type { S3Folder } from '@daywheel/connectors/s3';
import type { Engine } from '../../runtime/engine';

/** An object is held in memory on its way, so a long log becomes several. */
const OBJECT_BYTES = 4 * 2 ** 20;
const OBJECT_CHUNKS = 20_000;

const MOVED = '(SELECT coalesce(max(position + size), 0) FROM log_object WHERE attempt_id = $1)';

// A worker that lost its lease may send chunks after the attempt's end, even some that have already moved.
const NEXT_CHUNKS = `
  WITH repeated AS (DELETE FROM log_chunk WHERE attempt_id = $1 AND position < ${MOVED}),
  first AS (SELECT min(position) AS position FROM log_chunk WHERE attempt_id = $1 AND position >= ${MOVED})
  SELECT position, content FROM log_chunk
  WHERE attempt_id = $1 AND position >= (SELECT position FROM first)
    AND position < (SELECT position FROM first) + ${OBJECT_BYTES}
  ORDER BY position LIMIT ${OBJECT_CHUNKS}`;

const REPLACE_CHUNKS = `
  WITH stored AS (
    INSERT INTO log_object (attempt_id, position, size, store, key) VALUES ($1, $2, $3, $4, $5)
    ON CONFLICT DO NOTHING RETURNING position
  ) DELETE FROM log_chunk
  WHERE attempt_id = $1 AND position >= (SELECT position FROM stored) AND position < $2::bigint + $3::int`;

/** Moves the next unbroken stretch of an ended attempt's log to the store. */
export async function moveStretch(engine: Engine, store: S3Folder, attemptId: number): Promise<void> {
  const chunks = await engine.query<{ position: number; content: Buffer }>(NEXT_CHUNKS, [attemptId]);
  if (chunks.length === 0) return;
  const last = chunks.findIndex(
    ({ position, content }, index) => position + content.length !== chunks[index + 1]?.position,
  );
  const body = Buffer.concat(chunks.slice(0, last + 1).map(({ content }) => content));
  const { position } = chunks[0]!;
  // A restored database gives out the same ids again. With the digest in its key, no other log is written over.
  const digest = createHash('sha256').update(body).digest('hex').slice(0, 16);
  const key = `${engine.installation}/${attemptId}/${String(position).padStart(13, '0')}-${digest}.log`;
  await store.put(key, body);
  await engine.query(REPLACE_CHUNKS, [attemptId, position, body.length, store.location, key]);
}

/** Deletes the objects of a log that has been removed. */
export async function deleteRemoved(engine: Engine, store: S3Folder, attemptId: number): Promise<void> {
  const removed = await engine.query<{ key: string }>(
    'SELECT key FROM log_object WHERE attempt_id = $1 AND is_removed',
    [attemptId],
  );
  for (const { key } of removed) {
    await store.remove(key);
    await engine.query('DELETE FROM log_object WHERE attempt_id = $1 AND key = $2', [attemptId, key]);
  }
}
