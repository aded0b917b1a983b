import { LOG_HEAD_BYTES, LOG_TAIL_BYTES } from '@daywheel/core/limits';
import type { LogChunk } from '@daywheel/protocol/attempt';
import type { Spool } from './spool';

const SMALL_CHUNK_BYTES = 16 * 1024;
const LOUDNESS_HALF_LIFE_MS = 10_000;

/** What one attempt has printed and no server has been sent yet. Of a long log, only head and tail are held. */
export class Backlog {
  /** The bytes in memory. */
  held = 0;
  private readonly chunks: LogChunk[] = [];
  private size = 0;
  private taken = { bytes: 0, at: 0 };

  /** `total` counts what all of the worker's backlogs hold. */
  constructor(
    private readonly attemptId: number,
    private readonly spool: Spool,
    private readonly total: { held: number },
  ) {}

  get isEmpty(): boolean {
    return this.held === 0 && this.spool.isEmpty;
  }

  get isSpooled(): boolean {
    return !this.spool.isEmpty;
  }

  /** The bytes that were sent lately. Each counts half as much after every half-life. */
  loudness(now: number): number {
    return this.taken.bytes * 2 ** ((this.taken.at - now) / LOUDNESS_HALF_LIFE_MS);
  }

  append(content: Buffer): void {
    const last = this.chunks.at(-1);
    if (last && last.content.length < SMALL_CHUNK_BYTES)
      last.content = Buffer.concat([last.content, content]);
    else this.chunks.push({ attemptId: this.attemptId, position: this.size, content });
    this.size += content.length;
    this.count(content.length);
    if (this.size > LOG_HEAD_BYTES + LOG_TAIL_BYTES) this.dropMiddle();
  }

  /** The oldest chunks, until they reach this many bytes. */
  take(bytes: number): LogChunk[] {
    const chunks: LogChunk[] = [];
    let size = 0;
    while (size < bytes) {
      const chunk = this.spool.shift() ?? this.remove(0);
      if (!chunk) break;
      chunks.push(chunk);
      size += chunk.content.length;
    }
    const now = performance.now();
    this.taken = { bytes: this.loudness(now) + size, at: now };
    return chunks;
  }

  /** Moves what fits to disk. What follows the head stays in memory, where newer output can replace it. */
  spill(): void {
    while (this.chunks[0] && this.chunks[0].position < LOG_HEAD_BYTES && this.spool.push(this.chunks[0]))
      this.remove(0);
  }

  close(): void {
    this.spool.release();
  }

  private dropMiddle(): void {
    const first = this.chunks.findIndex(({ position }) => position >= LOG_HEAD_BYTES);
    if (first < 0) return;
    const endOf = ({ position, content }: LogChunk): number => position + content.length;
    while (endOf(this.chunks[first]!) <= this.size - LOG_TAIL_BYTES) this.remove(first);
  }

  private remove(index: number): LogChunk | undefined {
    const [chunk] = this.chunks.splice(index, 1);
    if (chunk) this.count(-chunk.content.length);
    return chunk;
  }

  private count(bytes: number): void {
    this.held += bytes;
    this.total.held += bytes;
  }
}
