import { availableParallelism } from 'node:os';
import { Semaphore } from 'es-toolkit';
import { type Order, ParserProcess } from './parser-process';
import type { ScriptTables, SqlScript } from './script';

/** One call uses at most two, so a second call starts at once. */
const PROCESSES = 3;
/** A second process repays its start only on this much text. */
const TWO_PROCESSES_FROM = 2 ** 21;
/** Calls take turns of this many characters, which is well under a second. */
const TURN_LENGTH = 2 ** 17;
const TURN_SCRIPTS = 200;
const TIME_LIMIT_MS = 10_000;

const places = new Semaphore(PROCESSES);
const idle: ParserProcess[] = [];
let calls = 0;

export interface ReadOptions {
  signal?: AbortSignal;
  /** For each script. */
  timeLimitMs?: number;
}

/** The tables of each script. They are parsed in other processes, which end with the last call that is under way. */
export async function readTables(
  scripts: SqlScript[],
  { signal, timeLimitMs = TIME_LIMIT_MS }: ReadOptions = {},
): Promise<ScriptTables[]> {
  const results: ScriptTables[] = [];
  const turns = turnsOf(scripts);
  const work = async (): Promise<void> => {
    for (let turn; (turn = turns.pop());) {
      const { start, end } = turn;
      const read = await inTurn({ scripts: scripts.slice(start, end), timeLimitMs }, signal);
      read.forEach((tables, index) => (results[start + index] = tables));
      if (start + read.length < end) turns.push({ start: start + read.length, end });
    }
  };
  const length = scripts.reduce((sum, { text }) => sum + text.length, 0);
  const isShared = length >= TWO_PROCESSES_FROM && availableParallelism() > 1;
  calls++;
  const outcomes = await Promise.allSettled(isShared ? [work(), work()] : [work()]);
  if (--calls === 0) await Promise.all(idle.splice(0).map((parser) => parser.end()));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  return results;
}

/** The last turn comes first. */
function turnsOf(scripts: SqlScript[]): { start: number; end: number }[] {
  const turns: { start: number; end: number }[] = [];
  let [start, length] = [0, 0];
  for (const [index, { text }] of scripts.entries()) {
    const end = index + 1;
    length += text.length;
    if (length < TURN_LENGTH && end - start < TURN_SCRIPTS && end < scripts.length) continue;
    turns.push({ start, end });
    [start, length] = [end, 0];
  }
  return turns.reverse();
}

async function inTurn(order: Order, signal: AbortSignal | undefined): Promise<ScriptTables[]> {
  await places.acquire();
  let parser: ParserProcess | undefined;
  const stop = (): void => void parser?.end();
  signal?.addEventListener('abort', stop);
  try {
    signal?.throwIfAborted();
    do parser = idle.pop() ?? new ParserProcess();
    while (!parser.isUsable);
    const read = await parser.read(order);
    signal?.throwIfAborted();
    return read;
  } finally {
    signal?.removeEventListener('abort', stop);
    if (parser?.isUsable) idle.push(parser);
    else await parser?.end();
    places.release();
  }
}
