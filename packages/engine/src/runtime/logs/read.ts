import { clamp } from 'es-toolkit';
import type { Queryable } from '../../database/connection';
import type { Engine } from '../engine';
import { type LogObject, readObject } from './objects';

/** Logs are in the database, and finished ones may have moved to the log store. */
export type LogSource = Pick<Engine, 'query' | 'logStore'>;

/** Positions count the bytes of the whole output, kept or not, so they stay true while the middle is cut. */
export interface LogRange {
  text: string;
  from: number;
  to: number;
}

interface Chunk {
  position: number;
  content: Buffer;
}

const STREAM_BYTES = 256 * 1024;
/** A request to the log store takes far longer than a query, so it fetches more. */
const STORED_STREAM_BYTES = 2 ** 20;
const LONGEST_CHARACTER = 4;
const REMOVED_NOTE = Buffer.from('[daywheel] This log has been removed: it was older than logs are kept.\n');

async function noteIfRemoved(db: Queryable, attemptId: number): Promise<Chunk[]> {
  const removed = await db.query('SELECT FROM attempt WHERE id = $1 AND log_removed', [attemptId]);
  return removed.map(() => ({ position: 0, content: REMOVED_NOTE }));
}

export async function logSize(db: Queryable, attemptId: number): Promise<number> {
  const [last] = await db.query<{ size: number | null }>(
    `SELECT greatest(
       (SELECT position + octet_length(content) FROM log_chunk WHERE attempt_id = $1 ORDER BY position DESC LIMIT 1),
       (SELECT max(position + size) FROM log_object WHERE attempt_id = $1 AND NOT is_removed)) AS size`,
    [attemptId],
  );
  return last?.size ?? (await noteIfRemoved(db, attemptId))[0]?.content.length ?? 0;
}

/** The chunks and the objects that touch a range, and at least the nearest on each side. */
async function chunksAround(db: LogSource, attemptId: number, from: number, to: number): Promise<Chunk[]> {
  const chunks = await db.query<Chunk>(
    `SELECT position, content FROM log_chunk WHERE attempt_id = $1
       AND position >= coalesce((SELECT max(position) FROM log_chunk WHERE attempt_id = $1 AND position <= $2), 0)
       AND position <= coalesce((SELECT min(position) FROM log_chunk WHERE attempt_id = $1 AND position >= $3), $3)
     ORDER BY position`,
    [attemptId, from, to],
  );
  // Read second, so that a stretch which moves between the two queries is found twice and not missed.
  const objects = await db.query<LogObject>(
    'SELECT position, size, store, key FROM log_object WHERE attempt_id = $1 AND NOT is_removed ORDER BY position',
    [attemptId],
  );
  const moved = await Promise.all(
    objects.map(async (object) => {
      const within = (position: number): number =>
        clamp(position, object.position, object.position + object.size);
      if (within(from) >= within(to)) return { position: within(from), content: Buffer.alloc(0) };
      // The bytes beside the range show where its characters begin.
      const [start, end] = [within(from - LONGEST_CHARACTER), within(to + LONGEST_CHARACTER)];
      return { position: start, content: await readObject(db.logStore, object, start, end) };
    }),
  );
  const movedUpTo = Math.max(0, ...objects.map(({ position, size }) => position + size));
  return [...moved, ...chunks.filter(({ position }) => position >= movedUpTo)];
}

/**
 * The log between two positions. The range that comes back has its ends between characters,
 * and if it touches the cut it takes in all of it, as one line that says so.
 */
export async function readLog(db: LogSource, attemptId: number, from: number, to: number): Promise<LogRange> {
  const stored = await chunksAround(db, attemptId, Math.max(from, 0), Math.max(to, 0));
  const chunks = stored.length > 0 ? stored : await noteIfRemoved(db, attemptId);
  const parts = chunks
    .flatMap((chunk, index) => [cutBefore(chunk, chunks[index - 1]), slice(chunk, from, to)])
    .filter((part) => part.from < part.to && part.from < to && part.to > from);
  const start = parts[0]?.from ?? Math.max(from, 0);
  return { text: parts.map(({ text }) => text).join(''), from: start, to: parts.at(-1)?.to ?? start };
}

export async function readLogTail(db: LogSource, attemptId: number, bytes: number): Promise<LogRange> {
  const size = await logSize(db, attemptId);
  return readLog(db, attemptId, size - bytes, size);
}

/** What is stored from a position on, a part at a time. To follow a log, call it again from the last `to`. */
export async function* streamLog(db: LogSource, attemptId: number, from = 0): AsyncGenerator<LogRange> {
  const step = db.logStore ? STORED_STREAM_BYTES : STREAM_BYTES;
  for (let position = from; ;) {
    const part = await readLog(db, attemptId, position, position + step);
    if (part.text === '') return;
    yield part;
    position = part.to;
  }
}

function cutBefore({ position }: Chunk, previous: Chunk | undefined): LogRange {
  const from = previous ? previous.position + previous.content.length : position;
  return { text: `\n[daywheel] ${position - from} bytes of this log were cut here\n`, from, to: position };
}

function slice({ position, content }: Chunk, from: number, to: number): LogRange {
  const [start, end] = [characterStart(content, from - position), characterStart(content, to - position)];
  return { text: content.toString('utf8', start, end), from: position + start, to: position + end };
}

/** The nearest offset in `utf8`, at or before the one given, that splits no character. */
function characterStart(utf8: Buffer, offset: number): number {
  let start = Math.min(Math.max(offset, 0), utf8.length);
  while (start > 0 && (utf8[start] ?? 0) >> 6 === 0b10) start--;
  return start;
}
