import type { LogMatches, LogSearchQuery } from '@daywheel/core/api/logs';
import type { AttemptLog, Chunk } from './attempt-log';

const NEWLINE = 10;
/** A longer line is searched in pieces, which overlap by more than any search text. */
const LONGEST_LINE = 2 ** 20;
const OVERLAP = 1024;
/** Characters shown before a match, and in all. */
const LEAD = 200;
const SHOWN = 600;

export async function searchLog(
  log: AttemptLog,
  { search, from, limit }: LogSearchQuery,
): Promise<LogMatches> {
  const pattern = new RegExp(search.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
  const matches: LogMatches['matches'] = [];
  for await (const block of wholeLines(log.chunks(from))) {
    if (!pattern.test(block.content.toString())) continue;
    for (const { position, content } of linesOf(block)) {
      const line = content.toString();
      const index = line.search(pattern);
      if (index < 0) continue;
      if (matches.length === limit) return { matches, next: position };
      const start = line.length > SHOWN ? Math.max(0, index - LEAD) : 0;
      matches.push({
        position: position + Buffer.byteLength(line.slice(0, start)),
        text: line.slice(start, start + SHOWN),
      });
    }
  }
  return { matches, next: null };
}

/** The same bytes, cut at the ends of lines. */
async function* wholeLines(chunks: AsyncIterable<Chunk>): AsyncGenerator<Chunk> {
  let rest: Buffer = Buffer.alloc(0);
  let end = 0;
  for await (const chunk of chunks) {
    const content = Buffer.concat([rest, chunk.content]);
    const position = chunk.position - rest.length;
    const cut = content.lastIndexOf(NEWLINE) + 1;
    const isEndless = content.length - cut > LONGEST_LINE;
    yield { position, content: isEndless ? content : content.subarray(0, cut) };
    rest = content.subarray(isEndless ? -OVERLAP : cut);
    end = position + content.length;
  }
  yield { position: end - rest.length, content: rest };
}

function* linesOf({ position, content }: Chunk): Generator<Chunk> {
  for (let start = 0; start < content.length;) {
    const newline = content.indexOf(NEWLINE, start);
    const end = newline < 0 ? content.length : newline;
    yield { position: position + start, content: content.subarray(start, end) };
    start = end + 1;
  }
}
