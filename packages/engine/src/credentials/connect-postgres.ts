import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import pg from 'pg';
import type { Connection } from './connections';

/** Every setting is spelt out, or the driver would take it from the server's own PG* variables. */
export async function connectPostgres(connection: Connection<'postgres'>): Promise<pg.Client> {
  const { host, port = 5432, user, database = user, password, tls, ca } = connection;
  // Daywheel's private database trusts whatever reaches its socket from this process.
  if (host.startsWith('/'))
    throw new Refusal('invalid', 'The host must be a name or an address, not a socket.');
  const client = new pg.Client({
    host,
    port,
    user,
    database,
    password: () => password,
    ssl: tls === 'off' ? false : { rejectUnauthorized: tls === 'verify', ca },
    options: ' ',
    application_name: 'daywheel task',
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT,
  });
  // A statement under way gets the same error.
  client.on('error', () => {});
  await client.connect().catch((cause: unknown) => {
    void client.end();
    throw new Error(`Could not connect to ${host}:${port}`, { cause });
  });
  return client;
}
