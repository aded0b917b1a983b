import { Refusal } from '@daywheel/core/refusal';
import { givenRedis, type StoreUrls } from '../launcher/stores';
import type { Flags, Setting } from '../setting';
import { settings } from '../settings';
import { freeAddress } from './address';
import { announce, describeQueue } from './announce';
import { connectEngine, type Host } from './engine';
import { type Lifetime, runUntilStopped } from './lifetime';

function required<T>(setting: Setting<T | undefined>, advice: string): T {
  const value = setting.read();
  if (value === undefined) throw new Refusal('invalid', `${setting.variable} is not set. ${advice}`);
  return value;
}

async function joinCluster(flags: Flags, lifetime: Lifetime): Promise<Host & StoreUrls> {
  const urls = {
    databaseUrl: required(settings.databaseUrl, 'To run on one machine without it, use "daywheel start".'),
    redisUrl: givenRedis(settings.redisUrl.read()),
  };
  const secretKey = required(
    settings.secretKey,
    'Make one with "openssl rand -hex 32", and give the same to every server and worker.',
  );
  return { ...urls, secretKey, flags, lifetime, engine: await connectEngine(urls, flags, lifetime) };
}

export function runServer(flags: Flags): Promise<void> {
  return runUntilStopped(async (lifetime) => {
    const address = await freeAddress(flags);
    const host = await joinCluster(flags, lifetime);
    const { serve, howToSignIn } = await import('./server');
    const server = await serve(host, address);
    announce(`The server is ready (${describeQueue(host)}).`, {
      Console: server.url,
      'Sign in': howToSignIn(server),
    });
  });
}

export function runWorker(flags: Flags): Promise<void> {
  return runUntilStopped(async (lifetime) => {
    const host = await joinCluster(flags, lifetime);
    const pool = settings.pool.read(flags);
    const { work } = await import('./worker');
    await work(host, { pool });
    announce(`The worker is ready (${describeQueue(host)}).`, { Pool: pool });
  });
}
