import { setTimeout as delay } from 'node:timers/promises';
import { Refusal } from '@daywheel/core/refusal';
import type { Queryable } from '@daywheel/engine/database/connection';

const BYTES_AT_ONCE = 2 ** 20;
const LOOK_AGAIN_MS = 100;

export interface Chunk {
  position: number;
  content: Buffer;
}

const LAST_CHUNK = 'FROM log_chunk WHERE attempt_id = $1 AND position < $2 ORDER BY position DESC LIMIT 1';

export function pause(): Promise<void> {
  return delay(LOOK_AGAIN_MS);
}

/** One attempt's output, by byte position. Positions skip the part that was cut out of a very long log. */
export class AttemptLog {
  constructor(
    private readonly db: Queryable,
    private readonly attemptId: number,
  ) {}

  static async find(db: Queryable, instanceId: number, number: number): Promise<AttemptLog> {
    const [attempt] = await db.query<{ id: number }>(
      'SELECT id FROM attempt WHERE instance_id = $1 AND number = $2',
      [instanceId, number],
    );
    if (!attempt) throw new Refusal('not_found', `Instance ${instanceId} has no attempt ${number}.`);
    return new AttemptLog(db, attempt.id);
  }

  /** Where the bytes before `before` end, and whether more can come. */
  async extent(before = Number.MAX_SAFE_INTEGER): Promise<{ size: number; ended: boolean }> {
    const [row] = await this.db.query<{ size: number; ended: boolean }>(
      `SELECT least($2::bigint, coalesce((SELECT position + length(content) ${LAST_CHUNK}), 0)) AS size,
         NOT EXISTS (SELECT FROM attempt WHERE id = $1 AND ended_at IS NULL) AS ended`,
      [this.attemptId, before],
    );
    return row!;
  }

  /** The bytes in `[from, to)`. */
  async read(from: number, to: number): Promise<Chunk[]> {
    const chunks = await this.db.query<Chunk>(
      `SELECT position, content FROM log_chunk
       WHERE attempt_id = $1 AND position >= coalesce((SELECT position ${LAST_CHUNK}), 0) AND position < $3 ORDER BY position`,
      [this.attemptId, from + 1, to],
    );
    return chunks
      .map(({ position, content }) => ({
        position: Math.max(position, from),
        content: content.subarray(Math.max(0, from - position), to - position),
      }))
      .filter(({ content }) => content.length > 0);
  }

  /** Up to `bytes` of the first that there is from `from` on. */
  async readOn(from: number, bytes = BYTES_AT_ONCE): Promise<Chunk[]> {
    const chunks = await this.read(from, from + bytes);
    if (chunks.length > 0) return chunks;
    const [next] = await this.db.query<{ position: number }>(
      'SELECT position FROM log_chunk WHERE attempt_id = $1 AND position >= $2 AND length(content) > 0 ORDER BY position LIMIT 1',
      [this.attemptId, from],
    );
    return next ? this.read(next.position, next.position + bytes) : [];
  }

  /** All from `from` on. With `following`, it goes on until the attempt ends or that signal aborts. */
  async *chunks(from: number, following?: AbortSignal): AsyncGenerator<Chunk> {
    for (let position = from; !following?.aborted;) {
      // Asked first: a worker stores the last of the output before it ends the attempt.
      const { size, ended } = await this.extent();
      const chunks = position < size ? await this.readOn(position) : [];
      yield* chunks;
      position = chunks.length > 0 ? endOf(chunks) : Math.max(position, size);
      if (position < size) continue;
      if (ended || !following) return;
      await pause();
    }
  }

  async *stream(following?: AbortSignal): AsyncGenerator<Buffer> {
    for await (const { content } of this.chunks(0, following)) yield content;
  }
}

export function endOf(chunks: Chunk[]): number {
  const { position, content } = chunks.at(-1)!;
  return position + content.length;
}
