import { Refusal } from '@daywheel/core/refusal';
import { type Engine, openEngine } from '@daywheel/engine/engine';
import { destination, type Logger, pino, stdTimeFunctions } from 'pino';
import type { StoreUrls } from '../launcher/stores';
import type { Flags } from '../setting';
import { settings } from '../settings';
import type { Lifetime } from './lifetime';

/** What the server and the worker of one process share. */
export interface Host {
  engine: Engine;
  secretKey: Buffer;
  flags: Flags;
  lifetime: Lifetime;
}

const UNWRITTEN_LOG_BYTES = 2 ** 20;

function createLogger(flags: Flags): Logger {
  return pino(
    {
      level: settings.logLevel.read(flags),
      base: undefined,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    // A log that cannot be written, on a full disk say, must not stop the work.
    destination({ fd: process.stderr.fd, sync: true, maxLength: UNWRITTEN_LOG_BYTES }).on('error', () => {}),
  );
}

export async function connectEngine(urls: StoreUrls, flags: Flags, lifetime: Lifetime): Promise<Engine> {
  try {
    const engine = await openEngine({ ...urls, logger: createLogger(flags) });
    lifetime.onStop(() => engine.close());
    return engine;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // Where a name has several addresses, the error has a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    throw new Refusal('conflict', `Cannot open the database: ${message || code}`);
  }
}
