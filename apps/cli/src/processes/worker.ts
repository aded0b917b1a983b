import { setTimeout as delay } from 'node:timers/promises';
import { formatDuration } from '@daywheel/core/time/duration';
import { startWorker } from '@daywheel/worker/start';
import { settings } from '../settings';
import type { Host } from './engine';

/** Node fires a longer timer at once. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** A stop that is over sooner than this needs no explaining. */
const EXPLAIN_AFTER = 500;

/** Starts a worker, which at a stop lets its tasks finish first. */
export async function work(
  { engine, secretKey, flags, lifetime }: Host,
  place: { pool?: string; workDir?: string; taskUser?: string },
): Promise<void> {
  const worker = await startWorker({
    engine,
    secretKey,
    pool: place.pool,
    workDir: settings.workDir.read(flags) ?? place.workDir,
    concurrency: settings.concurrency.read(flags),
    taskUser: settings.taskUser.read(flags) ?? place.taskUser,
  });
  const limit = Math.min(settings.drainTimeout.read(flags), LONGEST_TIMER);

  lifetime.onStop(async () => {
    const explanation = setTimeout(() => {
      console.error(
        `Waiting up to ${formatDuration(limit)} for running tasks. Ctrl-C or another signal kills them.`,
      );
    }, EXPLAIN_AFTER);
    await Promise.race([worker.drain(), lifetime.hurried, delay(limit, undefined, { ref: false })]);
    clearTimeout(explanation);
    await worker.close();
  });
}
