import { LOG_HEAD_BYTES, LOG_TAIL_BYTES } from '@daywheel/core/limits';
import type { LogChunk } from '@daywheel/protocol/attempt';
import { columns, type Queryable } from '../../database/connection';

export interface AttemptCode {
  attemptId: number;
  code: string;
}

/** Stores the chunks of any number of attempts, and cuts the middle of long logs. Safe to repeat. */
export async function appendLogs(db: Queryable, chunks: LogChunk[]): Promise<void> {
  if (chunks.length === 0) return;
  // One binary parameter, cut up in SQL: an array of bytea would travel as hex.
  await db.query(
    `INSERT INTO log_chunk (attempt_id, position, content)
     SELECT id, position, substring($4::bytea FROM (sum(size) OVER (ORDER BY n) - size + 1)::int FOR size)
     FROM unnest($1::bigint[], $2::bigint[], $3::int[]) WITH ORDINALITY AS c (id, position, size, n)
     ON CONFLICT DO NOTHING`,
    [
      ...columns(chunks, 'attemptId', 'position'),
      chunks.map(({ content }) => content.length),
      Buffer.concat(chunks.map(({ content }) => content)),
    ],
  );
  const sizes = new Map(chunks.map((chunk) => [chunk.attemptId, chunk.position + chunk.content.length]));
  for (const [attemptId, size] of sizes) {
    if (size <= LOG_HEAD_BYTES + LOG_TAIL_BYTES) continue;
    await db.query(
      'DELETE FROM log_chunk WHERE attempt_id = $1 AND position >= $2 AND position + octet_length(content) <= $3',
      [attemptId, LOG_HEAD_BYTES, size - LOG_TAIL_BYTES],
    );
  }
}

/**
 * Stores the code of attempts that are still running. A row that a transition has locked is skipped, and gets its
 * code with the result.
 */
export async function recordCode(db: Queryable, codes: AttemptCode[]): Promise<void> {
  if (codes.length === 0) return;
  await db.query(
    `UPDATE attempt a SET code = c.code FROM unnest($1::bigint[], $2::text[]) AS c (id, code)
     WHERE a.id = c.id AND a.id IN (SELECT id FROM attempt WHERE id = ANY($1) FOR UPDATE SKIP LOCKED)`,
    columns(codes, 'attemptId', 'code'),
  );
}
