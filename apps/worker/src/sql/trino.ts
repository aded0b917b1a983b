import { failureOf, type Page, TrinoClient } from '@daywheel/connectors/trino/client';
import type { Connection } from '@daywheel/core/api/credentials';
import { digitsOf } from '@daywheel/core/exact-number';
import { KILL_GRACE } from '@daywheel/core/limits';
import { msg, sentences } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { type QueryList, stopEarlierQueries, tagOf } from './earlier-queries';
import { parseJsonCell } from './json-cell';
import { trinoLiteral, withoutLiterals } from './literals';
import { oneByOne } from './one-by-one';
import { type Progress, reportProgress } from './progress';
import type { ResultSink, SessionContext, SqlSession } from './session';

const NUMBERS_AS_TEXT = /^(bigint|decimal)\b/;

export async function openTrino(
  connection: Connection<'trino'>,
  sink: ResultSink,
  context: SessionContext,
): Promise<SqlSession> {
  const client = new TrinoClient(connection, tagOf(context));
  const [cancelled, closed] = [new AbortController(), new AbortController()];
  let wasLeftOpen = false;

  async function runOne(text: string, line: number): Promise<void> {
    const result = new PagedResult(sink);
    const endReports = reportProgress(sink, () => result.progress);
    try {
      for await (const page of client.pages(text, closed.signal)) {
        result.add(page);
        if (page.error) throw explain(page.error, line);
        // The pages are read on, since only the server can say that the query has stopped.
        if (cancelled.signal.aborted) await client.cancel().catch(() => {});
      }
    } finally {
      endReports();
    }
    result.end();
  }

  return {
    async run(statements) {
      await stopEarlierQueries(queryList(connection, cancelled.signal), context, sink, cancelled.signal);
      try {
        for (const { text, line } of oneByOne(statements, 'trino')) {
          cancelled.signal.throwIfAborted();
          await runOne(text, line);
        }
      } finally {
        wasLeftOpen = client.isInTransaction;
        // With no connection to close, the server would keep the transaction for minutes.
        if (wasLeftOpen) await client.rowsOf('ROLLBACK', AbortSignal.timeout(KILL_GRACE)).catch(() => {});
      }
    },
    isInTransaction: () => wasLeftOpen,
    cancel() {
      cancelled.abort();
      return client.cancel();
    },
    close: () => closed.abort(),
  };
}

/** Hands one statement's pages to the sink. */
class PagedResult {
  private last: Page | undefined;
  private isJson: boolean[] | undefined;
  private summary: string | undefined;
  private readonly warnings = new Set<string>();

  constructor(private readonly sink: ResultSink) {}

  get progress(): Progress | undefined {
    if (!this.last) return undefined;
    const { state, progressPercentage: percent, processedRows = 0, processedBytes = 0 } = this.last.stats;
    return { state: state.toLowerCase(), percent, rows: processedRows, bytes: processedBytes };
  }

  add(page: Page): void {
    const { id, columns, data = [], warnings = [], updateType, updateCount } = page;
    if (!this.last) this.sink.notice(`[daywheel] Trino query ${id}`);
    this.last = page;
    for (const { message } of warnings) {
      if (!this.warnings.has(message)) this.sink.notice(`WARNING: ${withoutLiterals(message)}`);
      this.warnings.add(message);
    }
    // The count of an INSERT comes as a row too, which is not the task's values.
    if (updateType) this.summary = updateCount === undefined ? updateType : `${updateType} ${updateCount}`;
    if (updateType || !columns || page.error) return;
    if (!this.isJson) {
      this.isJson = columns.map(({ type }) => type === 'json');
      this.sink.columns(
        columns.map(({ name }) => name),
        columns.map(({ type }) => NUMBERS_AS_TEXT.test(type)),
      );
    }
    for (const cells of data) this.sink.row(cells.map((cell, at) => this.valueOf(cell, at)));
  }

  end(): void {
    this.sink.done(this.summary);
  }

  private valueOf(cell: unknown, at: number): unknown {
    return this.isJson![at] && typeof cell === 'string' ? parseJsonCell(cell) : withLongNumbersAsText(cell);
  }
}

function withLongNumbersAsText(cell: unknown): unknown {
  if (typeof cell !== 'object' || cell === null) return cell;
  if (Array.isArray(cell)) return cell.map(withLongNumbersAsText);
  return (
    digitsOf(cell) ??
    Object.fromEntries(Object.entries(cell).map(([key, value]) => [key, withLongNumbersAsText(value)]))
  );
}

function explain(error: NonNullable<Page['error']>, firstLine: number): KnownError {
  const message = error.message && withoutLiterals(error.message);
  const line = firstLine + (error.errorLocation?.lineNumber ?? 1) - 1;
  const name = /^(?:line [\d:]+ )?Function '(td_\w+)' not registered/i.exec(message ?? '')?.[1];
  const advice = name ? msg('td_function_not_in_trino', { name: name.toUpperCase() }) : null;
  return new KnownError(sentences(failureOf({ ...error, message }, line), advice));
}

function queryList(connection: Connection<'trino'>, signal: AbortSignal): QueryList {
  const client = new TrinoClient(connection);
  return {
    async find(prefix) {
      const sql = `SELECT query_id, source FROM system.runtime.queries
        WHERE starts_with(source, ${trinoLiteral(prefix)}) AND state NOT IN ('FINISHED', 'FAILED')`;
      return (await client.rowsOf(sql, signal)).map(([id, tag]) => ({ id: String(id), tag: String(tag) }));
    },
    stop: (id) =>
      client.rowsOf(`CALL system.runtime.kill_query(${trinoLiteral(id)}, 'A later attempt began')`, signal),
  };
}
