import { once } from 'node:events';
import { connectPostgres } from '@daywheel/engine/credentials/connect-postgres';
import type { Connection } from '@daywheel/engine/credentials/connections';
import pg from 'pg';
import type { ResultSink, SqlSession, Statement } from './session';

/** The driver's means of cancelling, which its types leave out. */
interface BackendKey {
  processID: number;
  secretKey: number;
}
type CancelChannel = pg.Connection & {
  connect(port: number, host: string): void;
  cancel(processID: number, secretKey: number): void;
};

const { BOOL, INT2, INT4, INT8, FLOAT4, FLOAT8, JSON: JSON_TEXT, JSONB } = pg.types.builtins;
const PARSED = new Set<number>([BOOL, INT2, INT4, FLOAT4, FLOAT8, JSON_TEXT, JSONB]);

/** A value stays as the server wrote it unless JSON can hold it exactly. */
const types = {
  getTypeParser(type: typeof INT8): unknown {
    if (type === INT8) return (text: string) => (Number.isSafeInteger(Number(text)) ? Number(text) : text);
    return PARSED.has(type) ? pg.types.getTypeParser(type) : String;
  },
};

export async function openPostgres(
  connection: Connection<'postgres'>,
  sink: ResultSink,
): Promise<SqlSession> {
  const client = await connectPostgres(connection);
  // So that the server drops the statement of a worker that was killed. Older servers lack the setting.
  await client.query("SET client_connection_check_interval = '1s'").catch(() => {});

  let isQuiet = false;
  let isInTransaction = false;
  client.on('notice', ({ severity, message }) => sink.notice(`${severity}: ${message}`));
  client.connection
    .on('rowDescription', ({ fields }: { fields: pg.FieldDef[] }) =>
      sink.columns(fields.map(({ name }) => name)),
    )
    // Ahead of the driver's own listener, which ends the statement.
    .prependListener('readyForQuery', ({ status }: { status: string }) => (isInTransaction = status !== 'I'))
    .on('commandComplete', ({ text }: { text: string }) => isQuiet || sink.done(text));
  const quietly = async (sql: string): Promise<void> => {
    isQuiet = true;
    await client.query(sql);
    isQuiet = false;
  };

  return {
    async run(statements) {
      // The server makes one transaction of statements that are sent together; do the same for those sent apart.
      if (statements.length > 1) await quietly('BEGIN');
      for (const statement of statements) await stream(client, statement, sink);
      if (statements.length > 1 && isInTransaction) await quietly('COMMIT');
    },
    isInTransaction: () => isInTransaction,
    async cancel() {
      const { processID, secretKey } = client as pg.Client & BackendKey;
      const channel = new pg.Connection() as CancelChannel;
      channel.connect(client.port, client.host);
      await once(channel, 'connect');
      channel.on('error', () => {}).cancel(processID, secretKey);
    },
    close: () => void client.end(),
  };
}

function stream(client: pg.Client, { text, values }: Statement, sink: ResultSink): Promise<unknown> {
  const config: pg.QueryArrayConfig = {
    text,
    values,
    rowMode: 'array',
    types: types as pg.CustomTypesConfig,
  };
  // A query with a listener for its rows keeps none of them.
  const query = new pg.Query<unknown[]>(config).on('row', (cells) => sink.row(cells));
  client.query(query);
  return once(query, 'end').catch((error: unknown) => {
    throw error instanceof pg.DatabaseError ? new Error(explain(error, text)) : error;
  });
}

function explain({ message, code, position, detail, hint }: pg.DatabaseError, sql: string): string {
  const line = position ? `, line ${sql.slice(0, Number(position)).split('\n').length}` : '';
  return [`${message} (SQLSTATE ${code}${line})`, detail, hint].filter(Boolean).join('. ');
}
