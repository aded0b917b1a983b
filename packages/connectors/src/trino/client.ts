import { setTimeout as pause } from 'node:timers/promises';
import type { Connection } from '@daywheel/core/api/credentials';
import { isLongInteger } from '@daywheel/core/exact-number';
import { parseJson } from '@daywheel/core/json';
import { CONNECT_TIMEOUT, MAX_RESULT_ROW_BYTES } from '@daywheel/core/limits';
import { type Message, msg } from '@daywheel/core/messages/message';
import { KnownError, Refusal } from '@daywheel/core/refusal';
import { askDatabase, type DatabaseRequest, unexpectedAnswer } from '../http/database-server';
import type { OpenResponse, RequestHeaders } from '../http/open-request';
import { readAnswer } from '../http/read-answer';
import { SessionState } from './session-state';

// This follows https://trino.io/docs/current/develop/client-protocol.html. Trino's client for Node rounds large
// whole numbers, and follows the server to any address.

/** One answer about a query. A whole number that a double cannot hold is an `ExactNumber`. */
export interface Page {
  id: string;
  nextUri?: string;
  columns?: { name: string; type: string }[];
  data?: unknown[][];
  /** Such as `INSERT`. A statement that has one gives no rows of its own. */
  updateType?: string;
  updateCount?: number;
  stats: { state: string; progressPercentage?: number; processedRows?: number; processedBytes?: number };
  warnings?: { message: string }[];
  error?: { message?: string; errorName: string; errorLocation?: { lineNumber: number } };
}

const BUSY = [429, 502, 503, 504];
/** As long as Trino's own clients keep trying. */
const RETRY_FOR_MS = 120_000;
const LONGEST_PAUSE_MS = 5000;

/** Runs one statement at a time, and carries the session from each to the next. */
export class TrinoClient {
  private readonly session: SessionState;
  private readonly signIn: RequestHeaders;
  private nextUri: string | undefined;

  /** Trino lists the queries under their `source`. */
  constructor(
    private readonly connection: Connection<'trino'>,
    private readonly source = 'daywheel',
  ) {
    this.session = new SessionState(connection);
    this.signIn = signInOf(connection);
  }

  get isInTransaction(): boolean {
    return this.session.isInTransaction;
  }

  /** The last page has the error, if there is one. A query that is left before its end is cancelled. */
  async *pages(sql: string, signal: AbortSignal): AsyncGenerator<Page> {
    const headers = {
      ...this.session.headers(),
      'content-type': 'text/plain; charset=utf-8',
      'x-trino-source': this.source,
      // Without PARAMETRIC_DATETIME, times are rounded to milliseconds.
      'x-trino-client-capabilities': 'PATH,PARAMETRIC_DATETIME,SESSION_AUTHORIZATION',
    };
    let request: DatabaseRequest = { method: 'POST', path: '/v1/statement', headers, body: sql };
    try {
      for (;;) {
        const page = await this.fetchPage(request, signal);
        this.nextUri = page.nextUri;
        yield page;
        if (!page.nextUri) return;
        request = this.requestTo('GET', page.nextUri);
      }
    } finally {
      if (!signal.aborted) await this.cancel().catch(() => {});
      this.nextUri = undefined;
    }
  }

  /** Gives the rows of a query that has few. */
  async rowsOf(sql: string, signal: AbortSignal): Promise<unknown[][]> {
    const rows: unknown[][] = [];
    for await (const { data = [], error } of this.pages(sql, signal)) {
      if (error) throw new Refusal('invalid', failureOf(error));
      rows.push(...data);
    }
    return rows;
  }

  /** Stops the running query, if there is one. */
  async cancel(): Promise<void> {
    if (!this.nextUri) return;
    const request = this.requestTo('DELETE', this.nextUri);
    const response = await this.send(request, AbortSignal.timeout(CONNECT_TIMEOUT));
    const { text } = await readAnswer(response, { keepBytes: 4096 });
    if (response.status >= 300) throw unexpectedAnswer(this.connection, response, text);
  }

  /**
   * Only the path of the server's address is used. So the password goes to no other host, and a server behind a
   * proxy need not know its public name.
   */
  private requestTo(method: string, uri: string): DatabaseRequest {
    const { pathname: path, search } = new URL(uri);
    return { method, path, search, headers: { 'x-trino-user': this.connection.user } };
  }

  private send(request: DatabaseRequest, signal: AbortSignal): Promise<OpenResponse> {
    return askDatabase(
      this.connection,
      { ...request, headers: { ...request.headers, ...this.signIn } },
      signal,
    );
  }

  /** Repeating is safe: a query starts only when its first page is asked for, and the server keeps the latest page. */
  private async fetchPage(request: DatabaseRequest, signal: AbortSignal): Promise<Page> {
    let deadline: number | undefined;
    for (let wait = 100; ; wait = Math.min(wait * 2, LONGEST_PAUSE_MS)) {
      const { page, error, isPassing, retryAfter = 0 } = await this.tryPage(request, signal);
      if (page) return page;
      deadline ??= performance.now() + RETRY_FOR_MS;
      const delay = Math.max(wait, retryAfter);
      if (!isPassing || performance.now() + delay > deadline) throw error;
      await pause(delay, undefined, { signal }).catch(() => Promise.reject(error));
    }
  }

  private async tryPage(
    request: DatabaseRequest,
    signal: AbortSignal,
  ): Promise<{ page?: Page; error?: Error; isPassing?: boolean; retryAfter?: number }> {
    try {
      const response = await this.send(request, signal);
      const { text, size } = await readAnswer(response, {
        keepBytes: MAX_RESULT_ROW_BYTES,
        readBytes: MAX_RESULT_ROW_BYTES,
      });
      // Trino aims at 1 MB, but a page holds at least one row.
      if (size > MAX_RESULT_ROW_BYTES)
        return {
          error: new Refusal('too_large', msg('result_row_too_large', { limit: MAX_RESULT_ROW_BYTES })),
        };
      const page = response.status === 200 ? pageOf(text) : undefined;
      if (page) {
        this.session.update(response.headers);
        return { page };
      }
      return {
        error: unexpectedAnswer(this.connection, response, text),
        isPassing: BUSY.includes(response.status),
        retryAfter: Number(response.headers['retry-after']) * 1000 || 0,
      };
    } catch (error) {
      // A server that cannot be reached at the start is reported at once.
      return { error: error as Error, isPassing: request.method === 'GET' && error instanceof KnownError };
    }
  }
}

export function failureOf({ message, errorName }: NonNullable<Page['error']>, line = 0): Message {
  // Trino counts lines from the start of the statement.
  const cause = message?.replace(/^line \d+:\d+: /, '') ?? errorName;
  return msg('statement_failed', { cause, code: errorName, line });
}

function pageOf(text: string): Page | undefined {
  try {
    const page = parseJson(text, isLongInteger) as Partial<Page>;
    return typeof page.id === 'string' && page.stats ? (page as Page) : undefined;
  } catch {
    return undefined;
  }
}

function signInOf({ user, password, auth, tls }: Connection<'trino'>): RequestHeaders {
  if (!password) return {};
  if (tls === 'off') throw new Refusal('invalid', msg('trino_password_needs_tls'));
  if (auth === 'token') return { authorization: `Bearer ${password}` };
  // Trino reads these bytes as Latin-1.
  const pair = `${user}:${password}`;
  const bytes = Buffer.from(pair, /[\u0100-\uffff]/.test(pair) ? 'utf8' : 'latin1');
  return { authorization: `Basic ${bytes.toString('base64')}` };
}

/** Trino takes any catalog and schema at sign-in, so they are tried too. */
export async function testTrino(connection: Connection<'trino'>): Promise<void> {
  const { catalog, schema } = connection;
  const sql = !catalog ? 'SELECT 1' : `SHOW ${schema ? 'TABLES' : 'SCHEMAS'} LIKE 'daywheel'`;
  await new TrinoClient(connection).rowsOf(sql, AbortSignal.timeout(CONNECT_TIMEOUT));
}
