import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { connectMysql } from '@daywheel/connectors/mysql/connect';
import type { Connection } from '@daywheel/core/api/credentials';
import type {
  Connection as MysqlClient,
  FieldPacket,
  QueryError,
  ResultSetHeader,
  RowDataPacket,
} from 'mysql2';
import { parseJsonCell } from './json-cell';
import type { ResultSink, SessionContext, SqlSession, Statement } from './session';

/** A bit of the status that comes with each OK. */
const IN_TRANSACTION = 1;
const LOCK_WAIT_SECONDS = 366 * 86_400;
/** The number of the JSON type in the protocol. MariaDB sends text, and says beside it that this is JSON. */
const JSON_TYPE = 245;
/** The two types of decimals, and BIGINT. */
const NUMBERS_AS_TEXT = new Set<number | undefined>([0, 246, 8]);

/** The sessions of one instance run one after another. */
export async function openMysql(
  connection: Connection<'mysql'>,
  sink: ResultSink,
  { installation, instanceId }: SessionContext,
): Promise<SqlSession> {
  const lock = `daywheel ${installation} ${instanceId}`;
  const client = await connectMysql(connection);
  let fail = (_error: Error): void => {};
  // The driver reports a broken connection through this event, and not to the running statement.
  client.on('error', (error: Error) => fail(error));
  const unlessBroken = <T>(work: Promise<T>): Promise<T> =>
    new Promise((resolve, reject) => {
      fail = reject;
      work.then(resolve, reject);
    });
  let status = 0;

  return {
    async run(statements) {
      await unlessBroken(matchCollation(client).catch(ignoreRefusal));
      await unlessBroken(awaitEarlierSession(client, lock, sink));
      for (const statement of statements) {
        status = (await unlessBroken(stream(client, statement, sink))) ?? status;
      }
    },
    isInTransaction: () => (status & IN_TRANSACTION) !== 0,
    async cancel() {
      const other = await connectMysql(connection);
      try {
        // The whole connection is killed, because after KILL QUERY the next statement may still run.
        await other.promise().query('KILL CONNECTION ?', [client.threadId]);
      } finally {
        other.end();
      }
    },
    close() {
      fail(new KnownError(msg('sql_connection_closed')));
      client.destroy();
    },
  };
}

/**
 * A user variable takes the connection's collation, and cannot be compared with a column that has another. So the
 * connection takes the database's, which most tables have. If that is case-sensitive it would change comparisons,
 * and the default is used, as the `mysql` client does.
 */
async function matchCollation(client: MysqlClient): Promise<void> {
  const [rows] = await client.promise().query<RowDataPacket[][]>('SELECT @@collation_database');
  const collation = /^utf8mb4_\w+_ci$/.exec(String(rows[0]![0] as unknown));
  await client.promise().query(`SET NAMES utf8mb4${collation ? ` COLLATE ${collation[0]}` : ''}`);
}

/** The server runs a dead worker's statement to its end, and holds that session's lock until then. */
async function awaitEarlierSession(client: MysqlClient, lock: string, sink: ResultSink): Promise<void> {
  const isTaken = async (seconds: number): Promise<boolean> => {
    const [rows] = await client.promise().query<RowDataPacket[][]>('SELECT GET_LOCK(?, ?)', [lock, seconds]);
    return Number(rows[0]![0] ?? 1) === 0;
  };
  try {
    if (!(await isTaken(1))) return;
    sink.notice("[daywheel] Waiting for an earlier attempt's statement, which the server is still running.");
    await isTaken(LOCK_WAIT_SECONDS);
  } catch (error) {
    ignoreRefusal(error);
  }
}

/** Some servers that speak this protocol lack what MySQL has, as Galera lacks named locks. */
function ignoreRefusal(error: unknown): void {
  if ((error as QueryError).fatal) throw error;
}

/** Gives the server's status after the last statement that returned no rows, if there was one. */
function stream(
  client: MysqlClient,
  { text, values }: Statement,
  sink: ResultSink,
): Promise<number | undefined> {
  let status: number | undefined;
  // Nothing marks the end of a set of rows but whatever comes next.
  let isInRows = false;
  let isJson: boolean[] = [];
  const valueOf = (cell: unknown, index: number): unknown =>
    isJson[index] && typeof cell === 'string' ? parseJsonCell(cell) : cell;
  const endRows = (): void => {
    if (isInRows) sink.done();
    isInRows = false;
  };
  return new Promise((resolve, reject) => {
    (values ? client.execute(text, values) : client.query(text))
      .on('fields', (fields: FieldPacket[] | undefined) => {
        endRows();
        isInRows = fields !== undefined;
        if (!fields) return;
        isJson = fields.map(
          ({ columnType, extendedFormat }) => columnType === JSON_TYPE || extendedFormat === 'json',
        );
        sink.columns(
          fields.map(({ name }) => name),
          fields.map(({ columnType }) => NUMBERS_AS_TEXT.has(columnType)),
        );
      })
      .on('result', (result: unknown) => {
        if (Array.isArray(result)) return sink.row(result.map(valueOf));
        const { affectedRows, serverStatus, warningStatus } = result as ResultSetHeader;
        status = serverStatus;
        sink.done(`OK, rows affected: ${affectedRows}${warningStatus ? `, warnings: ${warningStatus}` : ''}`);
      })
      .on('error', ({ message, code }) => reject(new Error(`${message} (${code})`)))
      .on('end', () => {
        endRows();
        resolve(status);
      });
  });
}
