import { type Message, msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { t } from '../language';
import { openDataDirectory } from '../launcher/data-directory';
import { findRunning, type Installation } from '../launcher/running';
import { givenRedis, type StoreUrls } from '../launcher/stores';
import type { Flags, Setting } from '../setting';
import { settings, workerSettings } from '../settings';
import { freeAddress } from './address';
import { announce, describeQueue } from './announce';
import { connectEngine, type Host } from './engine';
import { type Lifetime, runUntilStopped } from './lifetime';

function required<T>(setting: Setting<T | undefined>, advice: Message): T {
  const value = setting.read();
  if (value === undefined)
    throw new Refusal('invalid', msg('setting_missing', { variable: setting.variable, advice }));
  return value;
}

function givenInstallation(): Installation {
  return {
    databaseUrl: required(settings.databaseUrl, msg('one_machine_hint')),
    redisUrl: givenRedis(settings.redisUrl.read()),
    secretKey: required(settings.secretKey, msg('secret_key_hint')),
  };
}

async function localInstallation(flags: Flags, lifetime: Lifetime): Promise<Installation | null> {
  if (settings.databaseUrl.read() !== undefined) return null;
  const directory = openDataDirectory(settings.dataDir.read(flags));
  lifetime.onStop(() => directory.close());
  return findRunning(directory);
}

async function join(
  { databaseUrl, redisUrl, secretKey }: Installation,
  flags: Flags,
  lifetime: Lifetime,
): Promise<Host & StoreUrls> {
  const urls = { databaseUrl, redisUrl };
  return { ...urls, secretKey, flags, lifetime, engine: await connectEngine(urls, flags, lifetime) };
}

export function runServer(flags: { restored?: boolean }): Promise<void> {
  return runUntilStopped(async (lifetime) => {
    const address = await freeAddress(flags);
    const host = await join(givenInstallation(), flags, lifetime);
    const { serve, howToSignIn } = await import('./server');
    const server = await serve(host, address, flags.restored);
    announce(t('server_ready', { queue: describeQueue(host) }), {
      Console: server.url,
      'Sign in': howToSignIn(server),
    });
  });
}

export function runWorker(flags: Flags): Promise<void> {
  return runUntilStopped(async (lifetime) => {
    const installation = (await localInstallation(flags, lifetime)) ?? givenInstallation();
    const host = await join(installation, flags, lifetime);
    const pool = settings.pool.read(flags);
    const { work } = await import('./worker');
    const chosen = workerSettings(flags, installation.worker);
    const limitation = await work(host, {
      pool,
      chosen,
      urls: installation,
      directory: installation.directory,
    });
    announce(t('worker_ready', { queue: describeQueue(host) }), { Pool: pool, Tasks: limitation });
  });
}
