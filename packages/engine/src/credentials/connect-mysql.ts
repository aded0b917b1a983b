import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { type Connection as MysqlClient, createConnection } from 'mysql2';
import type { Connection } from './connections';

export function connectMysql(connection: Connection<'mysql'>): Promise<MysqlClient> {
  const { host, port = 3306, user, database, password, tls, ca } = connection;
  const verify = tls === 'verify';
  const client = createConnection({
    host,
    port,
    user,
    database,
    password,
    ssl: tls === 'off' ? undefined : { rejectUnauthorized: verify, verifyIdentity: verify, ca },
    multipleStatements: true,
    rowsAsArray: true,
    dateStrings: true,
    supportBigNumbers: true,
    connectTimeout: CONNECT_TIMEOUT,
  });
  return new Promise((resolve, reject) => {
    client.once('connect', () => resolve(client));
    client.on('error', (cause) => {
      client.destroy();
      reject(new Error(`Could not connect to ${host}:${port}`, { cause }));
    });
  });
}
