import { setTimeout as delay } from 'node:timers/promises';
import { messageOfError } from '@daywheel/core/error-cause';
import { msg, sentences } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import { formatDuration } from '@daywheel/core/time/duration';
import type { ServerAccess } from '@daywheel/worker/server/link';
import { type RunningWorker, startWorker } from '@daywheel/worker/start';
import { say, t } from '../language';
import { type DataDirectory, openDataDirectory, workersSocket } from '../launcher/data-directory';
import { readServerFile } from '../launcher/server-file';
import { isListening } from '../launcher/sockets';
import { type Flags, required } from '../setting';
import { settings, type WorkerSettings, workerSettings } from '../settings';
import { announce } from './announce';
import { isolationOptions } from './isolation';
import { isOwnWorker, type Lifetime, runUntilStopped } from './lifetime';
import { createLogger } from './logger';
import type { WorkerNews } from './own-worker';
import { packagedPath } from './packaged-path';

/** Node fires a timer at once if its delay is longer than this. */
const LONGEST_TIMER = 2 ** 31 - 1;

/** The user is told what a shutdown waits for only if it takes longer than this. */
const EXPLAIN_AFTER = 500;
const MOST_NAMED = 10;

interface Place {
  servers: ServerAccess;
  /** The data directory and the settings of the `daywheel start` that the worker joins. */
  directory?: DataDirectory;
  joined?: WorkerSettings;
}

async function findPlace(flags: Flags, lifetime: Lifetime): Promise<Place> {
  const urls = settings.url.read();
  if (urls) return { servers: { urls, token: required(settings.workerToken, msg('worker_token_hint')) } };
  const directory = openDataDirectory(settings.dataDir.read(flags));
  lifetime.onStop(() => directory.close());
  const socket = workersSocket(directory);
  if (isOwnWorker) return { servers: { urls: [socket] }, directory };
  if (!(await isListening(socket))) throw new Refusal('invalid', msg('worker_needs_url'));
  return { servers: { urls: [socket] }, directory, joined: readServerFile(directory.path).worker };
}

/** Lets the attempts end, and says which it waits for. A second signal, or the drain timeout, kills them. */
async function shutDown(
  worker: RunningWorker,
  { hurried }: Lifetime,
  limit: number | undefined,
): Promise<void> {
  const explanation = setTimeout(() => {
    const attempts = worker.underWay();
    if (attempts.length === 0) return;
    const waiting = msg('waiting_for_attempts', {
      attempts: attempts.slice(0, MOST_NAMED),
      more: attempts.length - MOST_NAMED,
    });
    const deadline = limit === undefined ? [] : [msg('drain_ends_in', { limit: formatDuration(limit) })];
    console.error(say(sentences(waiting, ...deadline)));
  }, EXPLAIN_AFTER);
  const timedOut =
    limit === undefined ? [] : [delay(Math.min(limit, LONGEST_TIMER), undefined, { ref: false })];
  await Promise.race([worker.drain(), hurried, ...timedOut]);
  clearTimeout(explanation);
  await worker.close();
}

async function work(flags: Flags, lifetime: Lifetime): Promise<RunningWorker> {
  const { servers, directory, joined } = await findPlace(flags, lifetime);
  const worker = await startWorker({
    ...isolationOptions(flags, workerSettings(flags, joined), directory),
    servers,
    log: createLogger(settings.logLevel.read(flags)),
    signal: lifetime.stopping,
    signOffScript: packagedPath('dist/node/sign-off.mjs'),
    pool: settings.pool.read(flags),
    concurrency: settings.concurrency.read(flags),
    limits: { memory: settings.taskMemory.read(flags), processes: settings.taskProcesses.read(flags) },
  });
  lifetime.onStop(() => shutDown(worker, lifetime, settings.drainTimeout.read(flags)));
  lifetime.dependOn(worker.ended);
  return worker;
}

const tellParent = (news: WorkerNews): Promise<unknown> => new Promise((sent) => process.send!(news, sent));

export function runWorker(flags: Flags): Promise<void> {
  return runUntilStopped(async (lifetime) => {
    try {
      const { pool, isolationGap } = await work(flags, lifetime);
      const limitation = isolationGap ? t('only_admin_tasks', { cause: isolationGap }) : undefined;
      if (isOwnWorker) await tellParent({ limitation });
      else announce(t('worker_ready'), { Pool: pool, Tasks: limitation });
    } catch (error) {
      if (lifetime.stopping.aborted) return;
      if (!isOwnWorker) throw error;
      // `daywheel start` prints it, and tells this process to stop.
      await tellParent({ refusal: serializeMessage(messageOfError(error)) });
    }
  });
}
