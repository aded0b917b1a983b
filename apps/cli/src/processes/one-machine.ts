import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { t } from '../language';
import { RESTORED_FILE } from '../launcher/backup';
import { lockDataDirectory, workersSocket } from '../launcher/data-directory';
import { hasDemoDatabase } from '../launcher/demo-database';
import { secretKeyOf } from '../launcher/secret-key';
import { removeServerFile, writeServerFile } from '../launcher/server-file';
import { startStores } from '../launcher/stores';
import { settings, workerSettings } from '../settings';
import { freeAddress } from './address';
import { announce, describeQueue } from './announce';
import { runUntilStopped } from './lifetime';
import { OwnWorker } from './own-worker';

/** The engine comes first: it installs the Reflect functions that NestJS calls as it loads. */
async function loadParts() {
  return { ...(await import('./engine')), ...(await import('./server')) };
}

/** Runs the stores, a server in this process, and a worker in another. */
export function runOneMachine(flags: { demo?: boolean; restored?: boolean }): Promise<void> {
  return runUntilStopped(async (lifetime) => {
    const directory = await lockDataDirectory(settings.dataDir.read(flags));
    lifetime.onStop(() => directory.close());
    removeServerFile(directory.path);
    const address = await freeAddress(flags);
    const secretKey = secretKeyOf(directory);

    // The worker starts, and the code loads, while the stores do.
    const worker = new OwnWorker(directory.path, flags);
    lifetime.onStop(() => worker.stop(lifetime));
    const [stores, { connectEngine, serve, howToSignIn }] = await Promise.all([
      startStores(directory, {
        databaseUrl: settings.databaseUrl.read(),
        redisUrl: settings.redisUrl.read(),
      }),
      loadParts(),
    ]);
    lifetime.onStop(() => stores.stop());
    const host = { secretKey, flags, lifetime, engine: await connectEngine(stores.urls, flags, lifetime) };
    const hasDemo = flags.demo || hasDemoDatabase(directory);
    const demo = hasDemo ? await (await import('./demo')).openDemo(host, directory) : undefined;

    const restoredFile = join(directory.path, RESTORED_FILE);
    const isRestored = flags.restored || existsSync(restoredFile);
    // A worker that joins with a token may be on this machine too.
    const localWorkers = { socket: workersSocket(directory), hidden: [directory.path] };
    const server = await serve(host, address, { isRestored, localWorkers });
    rmSync(restoredFile, { force: true });
    writeServerFile(directory.path, { url: server.url, token: server.token, worker: workerSettings(flags) });
    // The server stays up until the worker has reported its last attempt.
    lifetime.onStop(() => worker.stop(lifetime).then(() => removeServerFile(directory.path)));
    const limitation = await worker.ready;
    const published = flags.demo ? await demo?.publish() : undefined;

    announce(t('daywheel_ready', { queue: describeQueue(stores.urls) }), {
      Console: server.url,
      'Sign in': howToSignIn(server),
      Forgot: server.firstPassword === null ? t('reset_password_hint') : undefined,
      Data: directory.path,
      Tasks: limitation,
      Demo: published,
    });
  });
}
