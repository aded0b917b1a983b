import { homedir } from 'node:os';
import { join } from 'node:path';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import type { Exposure } from '@daywheel/protocol/calls';
import { Redis } from 'ioredis';
import pg from 'pg';
import { addressConfig, clientKeyFile } from '@daywheel/connectors/postgres/ssl-mode';
import { TlsClient } from '@daywheel/connectors/postgres/tls-client';

async function ofPostgres(url: string): Promise<Exposure> {
  const { host, port, user, database, password } = new pg.Client(addressConfig(url));
  if (host.startsWith('/')) return { files: [join(host, `.s.PGSQL.${port}`)], open: [] };
  const { encryptions } = addressConfig(url);
  const stranger = new TlsClient({
    host,
    port,
    user,
    database,
    password: () => Promise.reject(new Error('The server asks for a password.')),
    encryptions: () =>
      (encryptions?.() ?? []).map((tls) => tls && { ...tls, key: undefined, cert: undefined }),
    connectionTimeoutMillis: CONNECT_TIMEOUT,
  });
  stranger.on('error', () => {});
  const isOpen = await stranger.connect().then(
    () => stranger.end().then(() => true),
    () => false,
  );
  const passwordFile = password ? [] : [process.env.PGPASSFILE ?? join(homedir(), '.pgpass')];
  return { files: [clientKeyFile(url), ...passwordFile], open: isOpen ? ['PostgreSQL'] : [] };
}

async function ofRedis(url: string): Promise<Exposure> {
  const stranger = new Redis(url, { lazyConnect: true, retryStrategy: () => null, enableReadyCheck: false });
  const { path, password } = stranger.options;
  if (path) return { files: [path], open: [] };
  // An address without a password counts as open, whether or not the store answers now.
  if (!password) return { files: [], open: ['Redis'] };
  Object.assign(stranger.options, {
    username: undefined,
    password: undefined,
    commandTimeout: CONNECT_TIMEOUT,
  });
  stranger.on('error', () => {});
  const isOpen = (await stranger.ping().catch(() => null)) === 'PONG';
  stranger.disconnect();
  return { files: [], open: isOpen ? ['Redis'] : [] };
}

/** Tries each store as a task would: at its address, and without a password. */
export async function exposureOf(
  urls: { databaseUrl: string; redisUrl?: string },
  moreFiles: string[] = [],
): Promise<Exposure> {
  const all = await Promise.all([
    ofPostgres(urls.databaseUrl),
    ...(urls.redisUrl ? [ofRedis(urls.redisUrl)] : []),
  ]);
  return {
    files: [...all.flatMap(({ files }) => files), ...moreFiles],
    open: all.flatMap(({ open }) => open),
  };
}
