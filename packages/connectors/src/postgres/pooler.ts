import type { TlsClient } from './tls-client';

/** A pooler makes up the process id in the handshake. */
export async function isBehindPooler(client: TlsClient): Promise<boolean> {
  const { rows } = await client.query<{ pid: unknown }>('SELECT pg_backend_pid() AS pid');
  return Number(rows[0]?.pid) !== client.processID;
}
