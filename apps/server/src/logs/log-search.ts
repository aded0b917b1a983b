import type { LogMatches, LogSearchQuery } from '@daywheel/core/api/logs';
import type { Queryable } from '@daywheel/engine/database/connection';
import { type LogRange, streamLog } from '@daywheel/engine/logs/read';

/** A longer line is searched in pieces, which overlap by more than any search text. */
const LONGEST_LINE = 2 ** 20;
const OVERLAP = 256;
/** Characters of a long line that are shown before the match, and in all. */
const LEAD = 200;
const SHOWN = 600;

interface Piece {
  position: number;
  text: string;
}

export async function searchLog(
  db: Queryable,
  attemptId: number,
  { search, from, limit }: LogSearchQuery,
): Promise<LogMatches> {
  const pattern = new RegExp(search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  const matches: Piece[] = [];
  for await (const block of wholeLines(streamLog(db, attemptId, from))) {
    if (!pattern.test(block.text)) continue;
    for (const { position, text } of linesOf(block)) {
      const index = text.search(pattern);
      if (index < 0) continue;
      if (matches.length === limit) return { matches, next: position };
      const start = text.length > SHOWN ? Math.max(0, index - LEAD) : 0;
      matches.push({
        position: position + Buffer.byteLength(text.slice(0, start)),
        text: text.slice(start, start + SHOWN),
      });
    }
  }
  return { matches, next: null };
}

/** The same text, cut at the ends of lines. */
async function* wholeLines(parts: AsyncIterable<LogRange>): AsyncGenerator<Piece> {
  let rest: Piece | undefined;
  for await (const part of parts) {
    const text = (rest?.text ?? '') + part.text;
    const cut = text.lastIndexOf('\n') + 1;
    const isEndless = text.length - cut > LONGEST_LINE;
    yield { position: rest?.position ?? part.from, text: isEndless ? text : text.slice(0, cut) };
    const left = text.slice(isEndless ? -OVERLAP : cut);
    rest = { position: part.to - Buffer.byteLength(left), text: left };
  }
  if (rest) yield rest;
}

function* linesOf({ position, text: block }: Piece): Generator<Piece> {
  for (const text of block.split('\n')) {
    yield { position, text };
    position += Buffer.byteLength(text) + 1;
  }
}
