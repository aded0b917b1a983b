// The entry point of a process that parses scripts. `ParserProcess` starts it, and it ends when its channel closes.
import { createContext, Script } from 'node:vm';
import type { Order, Report } from './parser-process';
import { noTables, type ScriptTables } from './script';
import { parserFor, tablesOf } from './tables-of';

const context = createContext({ work: undefined });
const call = new Script('work()');

/** The process keeps its own time, so that it ends even if its parent has been killed. */
function within(timeout: number, work: () => ScriptTables): Report {
  try {
    context.work = work;
    return { tables: call.runInContext(context, { timeout }) as ScriptTables };
  } catch (error) {
    const isLate = (error as NodeJS.ErrnoException).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
    return { tables: noTables({ cause: isLate ? 'too_slow' : 'too_large' }), isSpent: true };
  }
}

async function obey({ scripts, timeLimitMs }: Order): Promise<void> {
  for (const script of scripts) {
    const parse = await parserFor(script.dialect);
    const report = within(timeLimitMs, () => tablesOf(script, parse));
    // If the next script brings the process down, the parent must know that this one did not.
    const failure = await new Promise((resolve) => process.send!(report, resolve));
    if (failure || report.isSpent) return;
  }
}

process.on('message', (order: Order) => void obey(order));
