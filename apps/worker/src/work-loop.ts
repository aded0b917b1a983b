import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import type { AttemptResult, Claim } from '@daywheel/protocol/attempt';
import { liveClaims } from '@daywheel/engine/scheduling/dispatch/exchange';
import { retireWorker, type WorkerIdentity } from '@daywheel/engine/scheduling/dispatch/leases';
import { Attempt } from './attempt';
import { exchangeOrSplit } from './exchange';
import type { Lease } from './lease';
import { LogWriter } from './logs/log-writer';
import { persist } from './retry';
import { Interruption, runAttempt } from './run-attempt';
import type { TaskVersion } from './versions';
import type { WorkerContext } from './worker-context';

/**
 * The share of the lease's grace after which the watchdog kills the jobs. That is after the worker's own SIGTERM,
 * and before any rerun.
 */
const WATCHDOG_SHARE = 0.75;

const AFTER_REFUSAL_MS = 3000;

const GATHER_MS = 4;

const KILLED = new Interruption('killed', msg('attempt_killed'));
const LEASE_LOST = new Interruption('worker_lost', msg('worker_lost_lease'));
const SHUT_DOWN = new Interruption('worker_lost', msg('worker_shut_down'));

/** A worker's work under one lease: claim, run, report, until it is told to leave or the lease is lost. */
export class WorkLoop {
  /** Attempts from their claim until their result is recorded. */
  private readonly attempts = new Map<number, AbortController>();
  private readonly results: AttemptResult[] = [];
  private readonly shutdown = new AbortController();
  private readonly logs: LogWriter;
  private leaving = false;
  private interruption: Interruption | undefined;
  private hasBacklog = false;
  private isDue = true;
  private isExchanging = false;
  private isHinted = false;
  private onDue = (): void => {};

  constructor(
    private readonly workerContext: WorkerContext,
    private readonly lease: Lease,
    private readonly worker: WorkerIdentity,
  ) {
    this.logs = new LogWriter(workerContext.engine, this.shutdown.signal);
    this.armWatchdog();
    void workerContext.watchdog.gone.then(lease.lose);
    lease.on('renewed', (stop) => {
      this.armWatchdog();
      for (const attemptId of stop) this.attempts.get(attemptId)?.abort(KILLED);
      // Each renewal also looks for work, so that tasks still start while the queue is down.
      if (this.freeCapacity > 0) this.nudge();
    });
    lease.on('lost', () => {
      workerContext.engine.log.warn(
        { attempts: this.attempts.size },
        'the lease was lost; stopping all attempts',
      );
      this.interrupt(LEASE_LOST);
    });
  }

  /** Resolves when no process of this loop is left. */
  async work(): Promise<void> {
    const { engine } = this.workerContext;
    // The exchange that reports a result also claims the attempt that takes its place.
    const hasRoom = (): boolean => this.freeCapacity > this.results.length;
    const stopListening = engine.queue.listen(this.worker.pool, {
      hasRoom,
      isWaiting: () => hasRoom() && !this.isExchanging,
      onHint: () => {
        this.isHinted = true;
        this.nudge();
      },
    });
    try {
      while (!this.leaving || this.attempts.size > 0) {
        if (!this.isDue) await new Promise<void>((resolve) => (this.onDue = resolve));
        await this.gatherResults();
        this.isDue = false;
        this.isExchanging = true;
        await this.exchange();
        this.isExchanging = false;
      }
      if (this.isHinted) engine.queue.wake(this.worker.pool);
      await this.keepTrying('sign off', () => retireWorker(engine, this.lease.workerId));
    } catch (error) {
      engine.log.warn({ cause: String(error) }, 'could not sign off; the lease will run out instead');
    }
    this.lease.release();
    await Promise.all([stopListening(), this.workerContext.close()]);
  }

  drain(): void {
    this.leaving = true;
    this.lease.announceDraining();
    this.nudge();
  }

  stop(): void {
    this.shutdown.abort();
    this.interrupt(SHUT_DOWN);
  }

  private get freeCapacity(): number {
    if (this.leaving || !this.lease.isHeld) return 0;
    return this.worker.concurrency - this.attempts.size + this.results.length;
  }

  private readonly nudge = (): void => {
    this.isDue = true;
    this.onDue();
  };

  private interrupt(interruption: Interruption): void {
    this.leaving = true;
    this.interruption ??= interruption;
    for (const controller of this.attempts.values()) controller.abort(interruption);
    this.nudge();
  }

  private armWatchdog(): void {
    const { watchdog, engine } = this.workerContext;
    watchdog.allowUntil(this.lease.validUntil + engine.leases.grace * WATCHDOG_SHARE);
  }

  /** Results that arrive together go in one exchange. If there is a backlog, it waits a moment to gather more. */
  private async gatherResults(): Promise<void> {
    await nextTurn();
    const isSparse = (): boolean => this.hasBacklog && this.results.length < this.attempts.size * 0.5;
    for (let waited = 0; waited < GATHER_MS && isSparse(); waited++) await delay(1);
  }

  /** Reports every result, and starts as many attempts as there is room for. */
  private async exchange(): Promise<void> {
    const { engine } = this.workerContext;
    const { isHinted } = this;
    this.isHinted = false;
    if (this.results.length === 0 && this.freeCapacity === 0) {
      if (isHinted) engine.queue.wake(this.worker.pool);
      return;
    }
    const { workerId } = this.lease;
    try {
      await this.keepTrying('report to the database', async (isRetry) => {
        // The exchange that failed may have been committed all the same.
        if (isRetry) await this.start(await liveClaims(engine, workerId));
        const results = [...this.results];
        const { freeCapacity } = this;
        const { pool, isolationGap } = this.worker;
        const request = {
          workerId,
          pool,
          onlyTrusted: Boolean(isolationGap),
          results,
          freeCapacity,
          isHinted,
        };
        const { claims, refused } = await exchangeOrSplit(engine, request);
        this.forget(results.length, refused);
        this.hasBacklog = claims.length === freeCapacity;
        await this.start(claims);
      });
    } catch (error) {
      engine.log.error({ cause: String(error), results: this.results.length }, 'results were not recorded');
      this.forget(this.results.length);
    }
  }

  /** An attempt whose result was refused is still live in the database, so it still takes up capacity. */
  private forget(reported: number, refused: AttemptResult[] = []): void {
    for (const result of this.results.splice(0, reported)) {
      if (refused.includes(result) && !this.interruption)
        setTimeout(() => this.report(result), AFTER_REFUSAL_MS);
      else this.attempts.delete(result.attemptId);
    }
  }

  private report(result: AttemptResult): void {
    this.results.push(result);
    this.nudge();
  }

  private async start(claims: Claim[]): Promise<void> {
    const fresh = claims.filter(({ attemptId }) => !this.attempts.has(attemptId));
    const versions = await this.workerContext.versions.get(fresh.map(({ versionId }) => versionId));
    if (!this.lease.isHeld) this.lease.lose();
    for (const claim of fresh) {
      const controller = new AbortController();
      if (this.interruption) controller.abort(this.interruption);
      this.attempts.set(claim.attemptId, controller);
      void this.run(claim, versions.get(claim.versionId)!, controller);
    }
  }

  private async run(claim: Claim, version: TaskVersion, controller: AbortController): Promise<void> {
    const log = this.logs.open(claim.attemptId);
    const attempt = new Attempt(this.workerContext, claim, version, log, controller.signal);
    const result = await runAttempt(attempt, controller);
    // After the worker was frozen, the watchdog's SIGKILL must not be reported as the task's own failure.
    const isLost = result.reason === 'exit_code' && !this.lease.isHeld;
    await this.logs.close(log);
    if (result.reason) {
      const { attemptId, reason, exitCode } = result;
      this.workerContext.engine.log.info(
        { instanceId: claim.instanceId, attemptId, reason, exitCode },
        'an attempt failed',
      );
    }
    this.report(
      isLost ? { ...result, reason: 'worker_lost', message: serializeMessage(LEASE_LOST.detail) } : result,
    );
  }

  private keepTrying<T>(what: string, work: (isRetry: boolean) => Promise<T>): Promise<T> {
    return persist(work, { what, log: this.workerContext.engine.log, signal: this.shutdown.signal });
  }
}
