import type { LogMatches, LogSearchQuery } from '@daywheel/core/api/logs';
import { type LogRange, type LogSource, streamLog } from '@daywheel/engine/runtime/logs/read';
import ansiRegex from 'ansi-regex';

const TERMINAL_CODES = ansiRegex();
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

/** Searches the text as it is shown: without the codes that colour it. */
export async function searchLog(
  db: LogSource,
  attemptId: number,
  { search, from, limit }: LogSearchQuery,
): Promise<LogMatches> {
  const pattern = new RegExp(search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  const matches: Piece[] = [];
  for await (const block of wholeLines(streamLog(db, attemptId, from))) {
    if (!pattern.test(block.text.replace(TERMINAL_CODES, ''))) continue;
    for (const line of linesOf(block)) {
      const match = matchIn(line, pattern);
      if (!match) continue;
      if (matches.length === limit) return { matches, next: line.position };
      matches.push(match);
    }
  }
  return { matches, next: null };
}

/** Of a line that redraws itself, only the state that matches is given. */
function matchIn(line: Piece, pattern: RegExp): Piece | null {
  const text = line.text.replace(TERMINAL_CODES, '');
  const index = text.search(pattern);
  if (index < 0) return null;
  const from = text.lastIndexOf('\r', index) + 1;
  const until = `${text}\r`.indexOf('\r', index);
  const start = until - from > SHOWN ? Math.max(from, index - LEAD) : from;
  return {
    position: line.position + Buffer.byteLength(line.text.slice(0, indexWithCodes(line.text, start))),
    text: text.slice(start, Math.min(until, start + SHOWN)),
  };
}

/** Turns an index into the text as it is shown into one into the text as it was written. */
function indexWithCodes(written: string, index: number): number {
  for (const code of written.matchAll(TERMINAL_CODES)) {
    if (code.index >= index) break;
    index += code[0].length;
  }
  return index;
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
