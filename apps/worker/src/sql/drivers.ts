import type { Connection } from '@daywheel/core/api/credentials';
import type { DatabaseType } from '@daywheel/core/sql/databases';
import type { ResultSink, SessionContext, SqlSession } from './session';

type Open<Type extends DatabaseType> = (
  connection: Connection<Type>,
  sink: ResultSink,
  context: SessionContext,
) => Promise<SqlSession>;

/** Each kind of database is one module, which is loaded when a task first uses it. */
const DRIVERS: { [Type in DatabaseType]: () => Promise<Open<Type>> } = {
  postgres: async () => (await import('./postgres')).openPostgres,
  mysql: async () => (await import('./mysql')).openMysql,
  trino: async () => (await import('./trino')).openTrino,
  clickhouse: async () => (await import('./clickhouse')).openClickhouse,
};

export async function openSession(
  connection: Connection<DatabaseType>,
  sink: ResultSink,
  context: SessionContext,
): Promise<SqlSession> {
  const open = (await DRIVERS[connection.type]()) as Open<DatabaseType>;
  return open(connection, sink, context);
}
