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
    // Sent only to hide that variable, since older poolers refuse any options.
    options: process.env.PGOPTIONS && ' ',
    application_name: 'daywheel task',
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_TIMEOUT,
  });
  // A statement under way gets the same error.
  client.on('error', () => {});
  try {
    await client.connect();
    return client;
  } catch (cause) {
    void client.end();
    const hasNoTls = (cause as Error).message === 'The server does not support SSL connections';
    if (hasNoTls && tls === 'prefer') return connectPostgres({ ...connection, tls: 'off' });
    throw new Error(`Could not connect to ${host}:${port}`, { cause });
  }
}
