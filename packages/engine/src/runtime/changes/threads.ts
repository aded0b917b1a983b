import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Language } from '@daywheel/core/messages/language';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { Semaphore } from 'es-toolkit';
import type { Engine } from '../engine';
import type { StoredAnswer } from './answer';
import type { Skimmed } from './large-body';
import type { Planned, PlanOrder } from './planning';
import { errorOf, grantsOf, type ThreadOrder, type ThreadReport } from './thread-order';

/** Each project has one at a time, so there is always room for a second project. */
const THREADS = 2;
/** A new thread takes a second to load and compile its code, and a preview is soon followed by its confirmation. */
const SPARE_KEPT_MS = 10_000;
const SPARE_MOST_BYTES = 256 * 2 ** 20;

export interface ThreadSettings {
  /** The built `planning-thread.ts`. */
  script: string;
  /** The most that one plan may hold. */
  heapMegabytes: number;
}

/** A wait that is given up passes its place on when its turn comes. */
async function acquire(places: Semaphore, signal: AbortSignal): Promise<void> {
  signal.throwIfAborted();
  const acquired = places.acquire();
  await Promise.race([acquired, once(signal, 'abort')]);
  if (!signal.aborted) return;
  void acquired.then(() => places.release());
  throw signal.reason;
}

const opened = new WeakMap<Engine, PlanningThreads>();

/** Absent in a process that does not serve changes, which plans on its own thread. */
export const threadsOf = (engine: Engine): PlanningThreads | undefined => opened.get(engine);

/** Gives each large plan a thread to itself, which ends soon after. So its memory is bounded, and is given back. */
export class PlanningThreads {
  private readonly places = new Semaphore(THREADS);
  private readonly projectPlaces = new Map<number | undefined, Semaphore>();
  private readonly skimming = new Semaphore(1);
  private readonly workers = new Set<Worker>();
  private spare: { worker: Worker; ending: NodeJS.Timeout } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly settings: ThreadSettings,
  ) {
    opened.set(engine, this);
  }

  async plan(
    kind: string,
    { request: { actor, ...request }, ...order }: PlanOrder,
    signal: AbortSignal,
  ): Promise<Planned> {
    const { databaseUrl, clock } = this.engine;
    const grants = await grantsOf(this.engine, actor);
    return this.inTurn(request.projectId, signal, () =>
      this.run<Planned>(
        { ...order, do: 'plan', databaseUrl, kind, request, grants, now: clock.now() },
        signal,
      ),
    );
  }

  render(projectId: number | undefined, answer: StoredAnswer, language: Language): Promise<Uint8Array> {
    const { signal } = new AbortController();
    return this.inTurn(projectId, signal, () => this.run({ do: 'render', answer, language }, signal));
  }

  /** It takes a second or two at most, so it does not wait behind plans. */
  async skim(body: Uint8Array, bulky: string): Promise<Skimmed> {
    await this.skimming.acquire();
    const { signal } = new AbortController();
    return this.run<Skimmed>({ do: 'skim', body, bulky }, signal).finally(() => this.skimming.release());
  }

  async close(): Promise<void> {
    opened.delete(this.engine);
    this.takeSpare();
    await Promise.all([...this.workers].map((worker) => worker.terminate()));
  }

  private async inTurn<T>(
    projectId: number | undefined,
    signal: AbortSignal,
    work: () => Promise<T>,
  ): Promise<T> {
    const own = this.projectPlaces.get(projectId) ?? new Semaphore(1);
    this.projectPlaces.set(projectId, own);
    await acquire(own, signal);
    try {
      await acquire(this.places, signal);
      return await work().finally(() => this.places.release());
    } finally {
      own.release();
    }
  }

  private async run<Result>(order: ThreadOrder, signal: AbortSignal): Promise<Result> {
    signal.throwIfAborted();
    const worker = this.takeSpare() ?? this.startThread();
    const answered = new AbortController();
    const until = { signal: answered.signal };
    let isReusable = false;
    try {
      worker.postMessage(order);
      const [{ reply, bytesHeld }] = (await Promise.race([
        once(worker, 'message', until),
        once(worker, 'exit', until).then(() => Promise.reject(new Error('The planning thread has ended.'))),
        once(signal, 'abort', until).then(() => signal.throwIfAborted()),
      ])) as [ThreadReport<Result>];
      isReusable = bytesHeld <= SPARE_MOST_BYTES;
      if ('failure' in reply) throw errorOf(reply.failure);
      return reply.result;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
      throw new Refusal('too_large', msg('plan_out_of_memory', { megabytes: this.settings.heapMegabytes }));
    } finally {
      answered.abort();
      if (isReusable && !this.spare) this.keepAsSpare(worker);
      else await worker.terminate();
    }
  }

  private startThread(): Worker {
    const { script, heapMegabytes } = this.settings;
    const worker = new Worker(script, { resourceLimits: { maxOldGenerationSizeMb: heapMegabytes } });
    this.workers.add(worker);
    // An error goes to the order that is under way, if there is one, and is followed by an exit.
    return worker
      .on('error', () => {})
      .on('exit', () => {
        this.workers.delete(worker);
        if (this.spare?.worker === worker) this.takeSpare();
      });
  }

  private keepAsSpare(worker: Worker): void {
    this.spare = { worker, ending: setTimeout(() => void this.takeSpare()?.terminate(), SPARE_KEPT_MS) };
  }

  private takeSpare(): Worker | undefined {
    const { worker, ending } = this.spare ?? {};
    clearTimeout(ending);
    this.spare = undefined;
    return worker;
  }
}
