// The entry point of a process that parses scripts. `ParserProcess` starts it, and it ends when its channel closes.
import { createContext, Script } from 'node:vm';
import type { Order, Report } from './parser-process';
import { noTables, type SqlScript } from './script';
import { type Parser, parserFor, tablesOf } from './tables-of';

const context = createContext({ work: undefined });
const call = new Script('work()');

/** A time limit starts a thread, which costs a quarter as much as a parse. So short scripts share one for this long. */
const SHARED_MS = 50;
const SHORT_LENGTH = 20_000;

/** Such a script cannot fill the heap, so the parent need not have heard of those before it. Values can make a text far longer. */
const isShort = (script: SqlScript | undefined): boolean =>
  script !== undefined &&
  script.text.length < SHORT_LENGTH &&
  Object.keys(script.variables ?? {}).length === 0;

/** Reads the first script, and some short ones after it. The process keeps its own time, so that it ends even if its parent has been killed. */
function readSome(scripts: SqlScript[], parse: Parser, timeout: number): Report[] {
  const reports: Report[] = [];
  const until = performance.now() + SHARED_MS;
  const goesOn = (next: SqlScript | undefined): boolean =>
    isShort(next) && next!.dialect === scripts[0]!.dialect && performance.now() < until;
  try {
    context.work = () => {
      do reports.push({ tables: tablesOf(scripts[reports.length]!, parse) });
      while (goesOn(scripts[reports.length]));
    };
    call.runInContext(context, { timeout });
  } catch (error) {
    const isLate = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    reports.push({ tables: noTables({ cause: isLate ? 'too_slow' : 'too_large' }), isSpent: true });
  }
  return reports.slice(0, scripts.length);
}

async function obey({ scripts, timeLimitMs }: Order): Promise<void> {
  while (scripts[0]) {
    for (const report of readSome(scripts, await parserFor(scripts[0].dialect), timeLimitMs)) {
      // If the next script brings the process down, the parent must know that this one did not.
      const failure = await new Promise((resolve) => process.send!(report, resolve));
      if (failure || report.isSpent) return;
      scripts.shift();
    }
  }
}

process.on('message', (order: Order) => void obey(order));
