import { hostname } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { DEFAULT_POOL } from '@daywheel/core/definition/policy';
import { KILL_GRACE } from '@daywheel/core/limits';
import type { Message } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { type EngineOptions, findEngine } from './containers/find-engine';
import { decideIsolation, type IsolationOptions } from './isolation/decide';
import { Lease } from './lease';
import { persist } from './retry';
import { WorkLoop } from './work-loop';
import { openWorkerContext, type WorkerContextOptions } from './worker-context';

export interface WorkerOptions extends WorkerContextOptions, IsolationOptions, EngineOptions {
  pool?: string;
}

export interface RunningWorker {
  /** Why it runs only what a site administrator published, if it does. */
  isolationGap: Message | null;
  /** Takes no more work, and resolves when the attempts under way have ended. */
  drain(): Promise<void>;
  /** Kills the attempts under way, which count as lost. */
  close(): Promise<void>;
}

/**
 * The time allowed at shutdown to kill attempts and report them. After it the worker exits even if the database
 * has not answered.
 */
const CLOSE_LIMIT_MS = KILL_GRACE + 5000;

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { engine, concurrency, pool = DEFAULT_POOL } = options;
  const found = await findEngine(options);
  const isolation = await decideIsolation(options, found.hidden);
  const identity = {
    host: hostname(),
    pid: process.pid,
    pool,
    concurrency,
    isolationGap: isolation.gap && serializeMessage(isolation.gap),
  };
  const leaving = new AbortController();

  const startLoop = async (): Promise<WorkLoop> => {
    const workerContext = await openWorkerContext(options, isolation, found);
    try {
      return new WorkLoop(workerContext, await Lease.take(engine, identity), identity);
    } catch (error) {
      await workerContext.close();
      throw error;
    }
  };

  let loop = await startLoop();
  const runLoops = async (): Promise<void> => {
    await loop.work();
    while (!leaving.signal.aborted) {
      loop = await persist(startLoop, { what: 'register again', log: engine.log, signal: leaving.signal });
      if (leaving.signal.aborted) loop.drain();
      await loop.work();
    }
  };
  const finished = runLoops().catch((err: unknown) => engine.log.error({ err }, 'the worker has stopped'));

  return {
    isolationGap: isolation.gap,
    drain: () => {
      leaving.abort();
      loop.drain();
      return finished;
    },
    close: () => {
      leaving.abort();
      loop.stop();
      return Promise.race([finished, delay(CLOSE_LIMIT_MS, undefined, { ref: false })]);
    },
  };
}
