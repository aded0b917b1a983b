import type { LogPart, LogQuery } from '@daywheel/core/api/logs';
import { type AttemptLog, type Chunk, endOf, pause } from './attempt-log';

/** Shorter than the time after which proxies give up on an answer. */
const LONGEST_WAIT_MS = 20_000;

export async function readLogPart(
  log: AttemptLog,
  { from, before, bytes, wait }: LogQuery,
  gone: AbortSignal,
): Promise<LogPart> {
  if (from === undefined) return readBackwards(log, before, bytes);
  const deadline = performance.now() + LONGEST_WAIT_MS;
  for (;;) {
    const part = await readForwards(log, from, bytes);
    if (!wait || part.to > from || part.ended || gone.aborted || performance.now() > deadline) return part;
    await pause();
  }
}

async function readForwards(log: AttemptLog, from: number, bytes: number): Promise<LogPart> {
  const extent = await log.extent();
  return toPart(from < extent.size ? await log.readOn(from, bytes) : [], from, extent);
}

async function readBackwards(log: AttemptLog, before: number | undefined, bytes: number): Promise<LogPart> {
  const extent = await log.extent();
  const end = before === undefined ? extent.size : (await log.extent(before)).size;
  const start = Math.max(0, end - bytes);
  const chunks = await log.read(start, end);
  // The rest of a character that began earlier is left to the part before.
  const first = chunks[0];
  for (let skipped = 0; start > 0 && first && skipped < 3 && isContinuation(first.content[0]); skipped++) {
    first.content = first.content.subarray(1);
    first.position++;
  }
  return toPart(chunks, start, extent);
}

function toPart(chunks: Chunk[], asked: number, { size, ended }: { size: number; ended: boolean }): LogPart {
  if (!chunks[0]) return { text: '', from: asked, to: asked, size, ended };
  const content = Buffer.concat(chunks.map((chunk) => chunk.content));
  const end = endOf(chunks);
  const held = ended && end >= size ? 0 : unfinishedBytes(content);
  const text = content.toString('utf8', 0, content.length - held);
  return {
    text,
    from: asked === 0 ? 0 : chunks[0].position,
    to: end - held,
    size: Math.max(size, end),
    ended,
  };
}

function isContinuation(byte = 0): boolean {
  return byte >> 6 === 0b10;
}

/** The length of a UTF-8 character that has begun at the end, but is not complete. */
function unfinishedBytes(content: Buffer): number {
  for (let count = 1; count <= 3; count++) {
    const byte = content.at(-count) ?? 0;
    // A first byte starts with as many ones as its character has bytes.
    if (!isContinuation(byte)) return Math.clz32(~byte << 24) > count ? count : 0;
  }
  return 0;
}
