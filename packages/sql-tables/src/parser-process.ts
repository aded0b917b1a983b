import { type ChildProcess, fork } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { noTables, type ScriptTables, type SqlScript } from './script';

export interface Order {
  scripts: SqlScript[];
  timeLimitMs: number;
}

export interface Report {
  tables: ScriptTables;
  /** The parser was stopped halfway, and its memory may be in any state. */
  isSpent?: boolean;
}

const HEAP_MEGABYTES = 512;
/** 512 MiB. A thread would not do: its limits leave out WebAssembly's memory, and its compiled code outlives it. */
const WASM_PAGES = 8192;
const BUILT = 'dist/node/sql-tables.mjs';

/** Found from the bundle, and also from the source, as in tests. */
function builtScript(folder = __dirname): string {
  if (existsSync(join(folder, BUILT))) return join(folder, BUILT);
  if (dirname(folder) === folder) throw new Error(`${BUILT} has not been built.`);
  return builtScript(dirname(folder));
}

/** One process of `parser-main.ts`. */
export class ParserProcess {
  isUsable = true;
  private readonly child: ChildProcess;
  private readonly ended: Promise<Error | NodeJS.Signals>;
  private onReport: (report: Report) => void = () => {};

  constructor() {
    this.child = fork(builtScript(), {
      execArgv: [`--max-old-space-size=${HEAP_MEGABYTES}`, `--wasm-max-mem-pages=${WASM_PAGES}`],
      env: {},
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    let said = '';
    this.child.stderr?.on('data', (text: Buffer) => (said = (said + text.toString()).slice(-2000)));
    this.child.on('message', (report: Report) => this.onReport(report));
    this.ended = new Promise<Error | NodeJS.Signals>((resolve) => {
      this.child.on('error', resolve);
      this.child.on('close', (_, signal) => resolve(signal ?? new Error(`The SQL parser failed. ${said}`)));
    }).finally(() => (this.isUsable = false));
  }

  /** Gives the tables of the first scripts, and of all of them unless one has been too much for the process. */
  async read(order: Order): Promise<ScriptTables[]> {
    const results: ScriptTables[] = [];
    const answered = new Promise<undefined>((resolve) => {
      this.onReport = ({ tables, isSpent }) => {
        if (isSpent) this.isUsable = false;
        if (results.push(tables) === order.scripts.length || isSpent) resolve(undefined);
      };
    });
    // A process that cannot be written to has ended, which says more.
    if (this.child.connected) this.child.send(order, () => {});
    const end = await Promise.race([answered, this.ended]);
    if (end instanceof Error) throw end;
    if (end === undefined) return results;
    // Node aborts when its heap is full. Any other signal came from outside, and may not come again.
    return [...results, noTables({ cause: end === 'SIGABRT' ? 'too_large' : 'too_slow' })];
  }

  async end(): Promise<void> {
    this.isUsable = false;
    this.child.kill('SIGKILL');
    await this.ended;
  }
}
