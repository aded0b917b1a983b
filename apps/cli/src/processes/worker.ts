import { setTimeout as delay } from 'node:timers/promises';
import { formatDuration } from '@daywheel/core/time/duration';
import { startWorker } from '@daywheel/worker/start';
import { t } from '../language';
import type { DataDirectory } from '../launcher/data-directory';
import type { WorkerSettings } from '../settings';
import type { StoreUrls } from '../launcher/stores';
import { settings } from '../settings';
import type { Host } from './engine';
import { isolationOptions } from './isolation';

/** Node fires a timer at once if its delay is longer than this. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** The user is told what a shutdown waits for only if it takes longer than this. */
const EXPLAIN_AFTER = 500;

interface Place {
  pool?: string;
  chosen: WorkerSettings;
  urls: StoreUrls;
  directory?: DataDirectory;
}

/** Starts a worker that lets its tasks finish at shutdown, and reports any code that it will refuse to run. */
export async function work(
  { engine, secretKey, flags, lifetime }: Host,
  { pool, chosen, urls, directory }: Place,
): Promise<string | undefined> {
  const worker = await startWorker({
    ...(await isolationOptions(flags, chosen, urls, directory)),
    engine,
    secretKey,
    pool,
    concurrency: settings.concurrency.read(flags),
    limits: { memory: settings.taskMemory.read(flags), processes: settings.taskProcesses.read(flags) },
  });
  const limit = Math.min(settings.drainTimeout.read(flags), LONGEST_TIMER);

  lifetime.onStop(async () => {
    const explanation = setTimeout(() => {
      console.error(t('draining', { limit: formatDuration(limit) }));
    }, EXPLAIN_AFTER);
    await Promise.race([worker.drain(), lifetime.hurried, delay(limit, undefined, { ref: false })]);
    clearTimeout(explanation);
    await worker.close();
  });
  if (!worker.isolationGap) return undefined;
  return t('only_admin_tasks', { cause: worker.isolationGap });
}
