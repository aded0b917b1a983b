import type { Readable } from 'node:stream';
import { MAX_RESULT_ROW_BYTES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { KnownError, Refusal } from '@daywheel/core/refusal';

const LINE_FEED = 10;
const ESCAPES: Partial<Record<string, string>> = { b: '\b', f: '\f', r: '\r', n: '\n', t: '\t', 0: '\0' };

/** The lines of an answer, as many at a time as have arrived. */
export async function* linesOf(body: Readable): AsyncGenerator<string[]> {
  let held: Buffer[] = [];
  let [size, heldSize] = [0, 0];
  try {
    for await (const part of body as AsyncIterable<Buffer>) {
      size += part.length;
      const end = part.lastIndexOf(LINE_FEED);
      if (end >= 0) {
        yield Buffer.concat([...held, part.subarray(0, end)])
          .toString()
          .split('\n');
        [held, heldSize] = [[], 0];
      }
      held.push(part.subarray(end + 1));
      heldSize += part.length - end - 1;
      if (heldSize > MAX_RESULT_ROW_BYTES) break;
    }
  } catch (cause) {
    throw new KnownError(msg('response_broke_off', { bytes: size }), { cause });
  }
  if (heldSize > MAX_RESULT_ROW_BYTES)
    throw new Refusal('too_large', msg('result_row_too_large', { limit: MAX_RESULT_ROW_BYTES }));
  // Each row ends its line, so this is a part of one, or something else altogether.
  if (heldSize > 0) throw new KnownError(msg('response_broke_off', { bytes: size }));
}

/** Null for NULL. Arrays, tuples and maps stay as ClickHouse writes them in SQL. */
export function cellsOf(line: string, isLiteral: boolean[] = []): (string | null)[] {
  const cells = line.split('\t');
  if (!line.includes('\\')) return cells;
  return cells.map((cell, at) => {
    if (cell === '\\N') return null;
    return isLiteral[at] ? cell : cell.replace(/\\(.)/gs, (_, sign: string) => ESCAPES[sign] ?? sign);
  });
}
