import { existsSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { Courier } from '@daywheel/engine/alerts/courier';
import { ForecastThread } from '@daywheel/engine/forecast/thread';
import { watchDeadlines } from '@daywheel/engine/forecast/warnings';
import { noticeRestore } from '@daywheel/engine/restore/notice';
import { retention } from '@daywheel/engine/retention/retention';
import { startScheduler } from '@daywheel/engine/scheduler/scheduler';
import { type Server, startServer } from '@daywheel/server/start';
import { settings } from '../settings';
import type { Address } from './address';
import type { Host } from './engine';
import { packagedPath } from './packaged-path';

/** A message still under way this long after the order to stop is sent again later. */
const LAST_DELIVERIES_MS = 2000;

/** Starts the API and the scheduler. */
export async function serve(
  { engine, secretKey, flags, lifetime }: Host,
  address: Address,
  isRestored = false,
): Promise<Server> {
  await noticeRestore(engine, isRestored);
  const consoleDir = packagedPath('dist/console');
  const publicUrl = settings.publicUrl.read(flags);
  const thread = new ForecastThread(engine, packagedPath('dist/node/forecast.mjs'));
  const { forecasts } = thread;
  lifetime.onStop(() => thread.close());
  const server = await startServer({
    engine,
    secretKey,
    forecasts,
    publicUrl,
    ...address,
    consoleDir: existsSync(consoleDir) ? consoleDir : undefined,
    adminPassword: settings.adminPassword.read(),
    trustProxy: settings.trustProxy.read(flags),
  });
  lifetime.onStop(() => server.close());
  const keep = {
    logs: settings.keepLogs.read(flags),
    instances: settings.keepInstances.read(flags),
    audit: settings.keepAudit.read(flags),
  };
  const courier = new Courier({ secretKey, publicUrl: publicUrl ?? server.url });
  lifetime.onStop(() => Promise.race([courier.idle(), delay(LAST_DELIVERIES_MS, undefined, { ref: false })]));
  const scheduler = startScheduler(engine, [retention(keep), courier, watchDeadlines(forecasts)]);
  lifetime.onStop(() => scheduler.close());
  return server;
}

/** A random password is shown once, on the start that made it. A given one never is. */
export function howToSignIn({ firstPassword }: Server): string {
  if (firstPassword === null) return 'as admin, or with your own account';
  const { adminPassword } = settings;
  return `as admin, with the password ${adminPassword.read() ? `in ${adminPassword.variable}` : firstPassword}`;
}
