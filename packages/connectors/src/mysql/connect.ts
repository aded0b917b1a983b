import { connect } from 'node:net';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { type Connection as MysqlClient, createConnection, type QueryError } from 'mysql2';
import type { Connection } from '@daywheel/core/api/credentials';
import { usualPortOf } from '../ports';

export function connectMysql(connection: Connection<'mysql'>): Promise<MysqlClient> {
  const { host, port = usualPortOf(connection), user, database, password, tls, ca } = connection;
  const verify = tls === 'verify';
  const client = createConnection({
    host,
    port,
    user,
    database,
    password,
    ssl: tls === 'off' ? undefined : { rejectUnauthorized: verify, verifyIdentity: verify, ca },
    // For an IP address the driver gives TLS no name, and the certificate would be checked against "localhost".
    stream: Object.assign(connect({ host, port, keepAlive: true, noDelay: true }), { _host: host }),
    // Without TLS, MySQL 8 needs the server's public key to encrypt the password. That is no less safe, since only
    // `verify` checks the server's identity.
    allowPublicKeyRetrieval: true,
    multipleStatements: true,
    rowsAsArray: true,
    dateStrings: true,
    supportBigNumbers: true,
    jsonStrings: true,
    // So that the server itself refuses LOAD DATA LOCAL, and does not go on with an empty file.
    flags: ['-LOCAL_FILES'],
    connectTimeout: CONNECT_TIMEOUT,
  });
  return new Promise((resolve, reject) => {
    client.once('connect', () => resolve(client));
    client.on('error', (cause: QueryError) => {
      client.destroy();
      if (cause.code === 'HANDSHAKE_NO_SSL_SUPPORT' && tls === 'prefer')
        resolve(connectMysql({ ...connection, tls: 'off' }));
      else reject(new KnownError(msg('cannot_connect', { host, port }), { cause }));
    });
  });
}
