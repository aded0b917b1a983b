import { connectMysql } from '@daywheel/engine/credentials/connect-mysql';
import type { Connection } from '@daywheel/engine/credentials/connections';
import type { Connection as MysqlClient, FieldPacket, ResultSetHeader } from 'mysql2';
import type { ResultSink, SqlSession, Statement } from './session';

export async function openMysql(connection: Connection<'mysql'>, sink: ResultSink): Promise<SqlSession> {
  const client = await connectMysql(connection);
  let fail = (_error: Error): void => {};
  // A broken connection is reported here, not to the statement.
  client.on('error', (error: Error) => fail(error));

  return {
    async run(statements) {
      for (const statement of statements) {
        await new Promise<void>((resolve, reject) => {
          fail = reject;
          stream(client, statement, sink).then(resolve, reject);
        });
      }
    },
    async cancel() {
      const other = await connectMysql(connection);
      try {
        // Not KILL QUERY, after which the next statement may still run.
        await other.promise().query('KILL CONNECTION ?', [client.threadId]);
      } finally {
        other.end();
      }
    },
    close() {
      fail(new Error('The connection was closed.'));
      client.destroy();
    },
  };
}

function stream(client: MysqlClient, { text, values }: Statement, sink: ResultSink): Promise<void> {
  // Nothing marks the end of a set of rows but whatever comes next.
  let isInRows = false;
  const endRows = (): void => {
    if (isInRows) sink.done();
    isInRows = false;
  };
  return new Promise((resolve, reject) => {
    (values ? client.execute(text, values) : client.query(text))
      .on('fields', (fields: FieldPacket[] | undefined) => {
        endRows();
        isInRows = fields !== undefined;
        if (fields) sink.columns(fields.map(({ name }) => name));
      })
      .on('result', (result: unknown) => {
        if (Array.isArray(result)) sink.row(result);
        else sink.done(`OK, rows affected: ${(result as ResultSetHeader).affectedRows}`);
      })
      .on('error', ({ message, code }) => reject(new Error(`${message} (${code})`)))
      .on('end', () => {
        endRows();
        resolve();
      });
  });
}
