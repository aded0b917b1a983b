import { setImmediate as nextTurn, setTimeout as delay } from 'node:timers/promises';
import { causeOf } from '@daywheel/core/error-cause';
import { type Message, msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { Refusal } from '@daywheel/core/refusal';
import type { AttemptResult, Claim } from '@daywheel/protocol/attempt';
import type { AnswerOf, RequestOf } from '@daywheel/protocol/calls';
import { type Call, Disconnected } from '@daywheel/protocol/channel';
import { Attempt } from './attempt';
import type { Lease } from './lease';
import { LogWriter } from './logs/log-writer';
import { Interruption, runAttempt } from './run-attempt';
import type { TaskVersion } from './versions';
import type { WorkerContext } from './worker-context';

/**
 * The share of the lease's grace after which the watchdog kills the jobs. That is after the worker's own SIGTERM,
 * and before any rerun.
 */
const WATCHDOG_SHARE = 0.75;

const AFTER_REFUSAL_MS = 3000;

const AFTER_FAULT_MS = 500;

/** With a backlog, an exchange waits this long at most for this share of the attempts to end. */
const GATHER_MS = 8;
const GATHER_SHARE = 0.6;

/** Once the results of one exchange are this long, the rest wait for the next. */
const REPORT_LENGTH = 2 ** 20;

/** After starting this many attempts, the loop lets other events in. */
const STARTS_AT_ONCE = 32;

const KILLED = new Interruption('killed', msg('attempt_killed'));
const LEASE_LOST = new Interruption('worker_lost', msg('worker_lost_lease'));
const SHUT_DOWN = new Interruption('worker_lost', msg('worker_shut_down'));
const RESULT_LOST = new Interruption('worker_lost', msg('attempt_result_lost'));

interface Held {
  controller: AbortController;
  name: Message;
}

/** A worker's work under one lease: claim, run, report, until it is told to leave or the lease is lost. */
export class WorkLoop {
  /** Attempts from their claim until their result is recorded. */
  private readonly attempts = new Map<number, Held>();
  private readonly results: AttemptResult[] = [];
  /** Once it is aborted, nothing waits for a server any more. */
  private readonly givingUp = new AbortController();
  private readonly logs: LogWriter;
  private leaving = false;
  private isDraining = false;
  private interruption: Interruption | undefined;
  private hasBacklog = false;
  private isDue = true;
  /** The server may count on attempts that this worker has not heard of. */
  private isInDoubt = false;
  private latestAttemptId = 0;
  private onDue = (): void => {};

  constructor(
    private readonly workerContext: WorkerContext,
    private readonly lease: Lease,
    private readonly concurrency: number,
  ) {
    const { server, watchdog, log } = workerContext;
    this.logs = new LogWriter(workerContext, concurrency, this.givingUp.signal);
    this.armWatchdog();
    void watchdog.gone.then(lease.lose);
    void server.ended.then(() => {
      this.givingUp.abort();
      this.nudge();
    });
    server.on('notice', (notice) => notice === 'work' && this.nudge());
    lease.on('joined', () => {
      this.armWatchdog();
      this.isInDoubt = true;
      this.nudge();
    });
    lease.on('renewed', (stop) => {
      this.armWatchdog();
      for (const attemptId of stop) this.attempts.get(attemptId)?.controller.abort(KILLED);
      // Each renewal also looks for work, so that a wake-up which was lost delays nothing for long.
      if (this.freeCapacity > 0) this.nudge();
    });
    lease.on('lost', () => {
      if (this.attempts.size > 0)
        log.warn({ attempts: this.attempts.size }, 'the lease was lost; stopping all attempts');
      if (this.isDraining) this.giveUp();
      this.interrupt(LEASE_LOST);
    });
  }

  /** The attempts whose results are not recorded yet. */
  get underWay(): Message[] {
    return [...this.attempts.values()].map(({ name }) => name);
  }

  /** Resolves when no process of this loop is left. */
  async work(): Promise<void> {
    while (!this.leaving || this.attempts.size > 0) {
      if (!this.isDue) await new Promise<void>((resolve) => (this.onDue = resolve));
      await this.gatherResults();
      this.isDue = false;
      if (!this.leaving || this.results.length > 0 || this.isInDoubt) await this.tryToExchange();
    }
  }

  drain(): void {
    this.leaving = this.isDraining = true;
    if (!this.lease.isHeld) this.giveUp();
    this.lease.announceDraining();
    this.nudge();
  }

  stop(): void {
    this.givingUp.abort();
    this.interrupt(SHUT_DOWN);
  }

  private get freeCapacity(): number {
    return this.leaving || !this.lease.isHeld ? 0 : this.concurrency - this.attempts.size;
  }

  private readonly nudge = (): void => {
    this.isDue = true;
    this.onDue();
  };

  /** Without a server the link is closed too, or an attempt that is fetching its files would wait for one. */
  private giveUp(): void {
    const { server } = this.workerContext;
    this.givingUp.abort();
    if (!server.current) server.close();
  }

  private interrupt(interruption: Interruption): void {
    this.leaving = true;
    this.interruption ??= interruption;
    for (const { controller } of this.attempts.values()) controller.abort(interruption);
    this.nudge();
  }

  private armWatchdog(): void {
    const { validUntil, terms } = this.lease;
    this.workerContext.watchdog.allowUntil(validUntil + terms.grace * WATCHDOG_SHARE);
  }

  /** Results that arrive together go in one exchange. If there is a backlog, it waits a moment to gather more. */
  private async gatherResults(): Promise<void> {
    await nextTurn();
    const isSparse = (): boolean =>
      this.hasBacklog && this.results.length < this.attempts.size * GATHER_SHARE;
    for (let waited = 0; waited < GATHER_MS && isSparse(); waited++) await delay(1);
  }

  /** Without a server the results wait, and the loop is nudged when it has joined one. */
  private async tryToExchange(): Promise<void> {
    const { server, log } = this.workerContext;
    try {
      if (!server.current) throw new Disconnected();
      await this.exchange(server.current);
    } catch (error) {
      // A refusal means that the servers and this worker no longer agree on what it holds.
      if (error instanceof Refusal || this.givingUp.signal.aborted) {
        const { length } = this.results;
        if (length > 0) log.error({ cause: causeOf(error), results: length }, 'results were not recorded');
        this.forget(length);
        this.lease.lose();
      } else if (!(error instanceof Disconnected)) setTimeout(this.nudge, AFTER_FAULT_MS);
    }
  }

  /** Reports results, and starts as many attempts as there is room for. */
  private async exchange(call: Call): Promise<void> {
    const results = this.nextResults();
    // The exchange that reports a result also claims the attempt that takes its place.
    const places = this.leaving || !this.lease.isHeld ? 0 : this.freeCapacity + results.length;
    const { freeCapacity, passOver } = this.share(places);
    const known = this.isInDoubt ? [...this.attempts.keys()] : undefined;
    this.isInDoubt = true;
    const answer = await call('exchange', { results, freeCapacity, passOver, known });
    this.isInDoubt = false;
    this.forget(results.length, answer.refused);
    this.hasBacklog = answer.claims.length === freeCapacity;
    if (this.results.length > 0 || (this.hasBacklog && freeCapacity < places)) this.isDue = true;
    await this.start(answer);
  }

  /**
   * Attempts that wait for a large push's files must not hold every place. So the last place is filled apart, once it
   * is known who waits, and not from those projects.
   */
  private share(places: number): Pick<RequestOf<'exchange'>, 'freeCapacity' | 'passOver'> {
    const { fetching } = this.workerContext;
    const { projectIds } = fetching;
    if (places > 1) return { freeCapacity: this.hasBacklog && projectIds.length === 0 ? places : places - 1 };
    if (places === 0 || projectIds.length === 0) return { freeCapacity: places };
    fetching.off('ready', this.nudge).once('ready', this.nudge);
    return { freeCapacity: 1, passOver: projectIds };
  }

  private nextResults(): AttemptResult[] {
    let length = 0;
    const isLast = ({ code, step, values, read }: AttemptResult): boolean => {
      for (const text of [code, values, read, step && JSON.stringify(step)]) length += text?.length ?? 0;
      return length > REPORT_LENGTH;
    };
    return this.results.slice(0, this.results.findIndex(isLast) + 1 || undefined);
  }

  /** An attempt whose result was refused is still live in the database, so it still takes up capacity. */
  private forget(reported: number, refused: number[] = []): void {
    for (const result of this.results.splice(0, reported)) {
      if (refused.includes(result.attemptId) && !this.interruption)
        setTimeout(() => this.report(result), AFTER_REFUSAL_MS);
      else this.attempts.delete(result.attemptId);
    }
  }

  private report(result: AttemptResult): void {
    this.results.push(result);
    this.nudge();
  }

  /**
   * Attempts' ids only rise. An older one comes back only if a failover has lost the database's last commits, and
   * then it has run already.
   */
  private async start({ claims, versions }: AnswerOf<'exchange'>): Promise<void> {
    const versionOf = new Map(
      versions.map((version) => [version.id, this.workerContext.versions.of(version)]),
    );
    const latestBefore = this.latestAttemptId;
    for (const [position, claim] of claims.entries()) {
      const { attemptId, instanceId, versionId } = claim;
      if (position > 0 && position % STARTS_AT_ONCE === 0) await nextTurn();
      if (!this.lease.isHeld || this.attempts.has(attemptId)) this.lease.lose();
      if (this.attempts.has(attemptId)) continue;
      const controller = new AbortController();
      const interruption = attemptId <= latestBefore ? RESULT_LOST : this.interruption;
      if (interruption) controller.abort(interruption);
      const version = versionOf.get(versionId)!;
      const name = msg('task_and_instance', { task: version.taskName, id: instanceId });
      this.attempts.set(attemptId, { controller, name });
      this.latestAttemptId = Math.max(this.latestAttemptId, attemptId);
      void this.run(claim, version, controller);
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
      this.workerContext.log.info(
        { instanceId: claim.instanceId, attemptId, reason, exitCode },
        'an attempt failed',
      );
    }
    this.report(
      isLost ? { ...result, reason: 'worker_lost', message: serializeMessage(LEASE_LOST.detail) } : result,
    );
  }
}
