import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { openDataDirectory } from '@daywheel/cli/launcher/data-directory';
import { postgresUrl, startPostgres } from '@daywheel/cli/launcher/postgres';
import { findRedis } from '@daywheel/cli/launcher/programs';
import { redisSocket, startRedis } from '@daywheel/cli/launcher/redis';

export type Stores = Awaited<ReturnType<typeof startStores>>;

/** A PostgreSQL and a Redis in this folder, on sockets only, to do harm to. */
export async function startStores(folder: string) {
  const directory = openDataDirectory(folder);
  const cluster = join(directory.socketRoot, 'postgres/data');
  const sockets = { postgres: join(cluster, '.s.PGSQL.5432'), redis: redisSocket(directory) };
  const newRedis = () => startRedis(findRedis()!, directory);
  let [postgres, redis] = await Promise.all([startPostgres(directory), newRedis()]);
  const askRedis = (command: string) => text(connect(sockets.redis).end(`${command}\r\n`));

  return {
    sockets,
    databaseUrl: postgresUrl(directory),
    askRedis,
    async wipeRedis() {
      expect(await askRedis('FLUSHALL')).toBe('+OK\r\n');
    },
    async restartRedis(whileDown?: () => Promise<unknown>) {
      await redis.stop();
      await whileDown?.();
      redis = await newRedis();
    },
    /** SIGQUIT skips the checkpoint, so that the next start has to recover as after a crash. */
    async restartPostgres(signal: 'SIGINT' | 'SIGQUIT', whileDown?: () => Promise<unknown>) {
      process.kill(parseInt(readFileSync(join(cluster, 'postmaster.pid'), 'utf8')), signal);
      await postgres.stop();
      await whileDown?.();
      postgres = await startPostgres(directory);
    },
    async stop() {
      await Promise.all([postgres.stop(), redis.stop()]);
      directory.close();
    },
  };
}
