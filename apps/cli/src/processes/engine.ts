import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { openEngine } from '@daywheel/engine/assembly';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type { StoreUrls } from '../launcher/stores';
import type { Flags } from '../setting';
import { settings } from '../settings';
import type { Lifetime } from './lifetime';
import { openLogStore } from './log-store';
import { createLogger } from './logger';

/** What the parts of a server's process share. */
export interface Host {
  engine: Engine;
  secretKey: Buffer;
  flags: Flags;
  lifetime: Lifetime;
}

export async function connectEngine(urls: StoreUrls, flags: Flags, lifetime: Lifetime): Promise<Engine> {
  const logStore = await openLogStore(flags);
  try {
    const engine = await openEngine({
      ...urls,
      logStore,
      logger: createLogger(settings.logLevel.read(flags)),
      leases: { duration: settings.workerLease.read(flags) },
    });
    lifetime.onStop(() => engine.close());
    return engine;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Where a name has several addresses, the error has a code and no message.
    const { message, code = '' } = error as NodeJS.ErrnoException;
    throw new Refusal('conflict', msg('cannot_open_database', { cause: message || code }));
  }
}
