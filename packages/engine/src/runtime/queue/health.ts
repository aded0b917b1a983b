import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import type { Logger } from 'pino';
import { causeOf } from '@daywheel/core/error-cause';

const PROBE_EVERY_MS = 1000;
/** A queue that fails again and again is in the log once in this time. */
const REPEAT_AFTER_MS = 60_000;

/** Knows whether the queue works, and says in the log when that changes, and why. */
export class QueueHealth extends EventEmitter<{ change: [] }> {
  isFailing = false;
  private isClosed = false;
  private warnedAt = -Infinity;
  private isWarningOpen = false;

  constructor(
    private readonly probe: () => Promise<unknown>,
    private readonly log: Logger,
  ) {
    super();
    this.setMaxListeners(0);
  }

  readonly report = (error: unknown): void => {
    if (this.isClosed) return;
    if (performance.now() - this.warnedAt > REPEAT_AFTER_MS) {
      this.warnedAt = performance.now();
      this.isWarningOpen = true;
      // Only the text: the error of a failed sign-in holds the password.
      this.log.warn({ cause: causeOf(error) }, 'the queue is failing; workers are woken through PostgreSQL');
    }
    if (this.isFailing) return;
    this.isFailing = true;
    this.emit('change');
    void this.awaitRecovery();
  };

  async check(): Promise<boolean> {
    if (this.isFailing) return false;
    const answered = new AbortController();
    // A probe that is under way when Redis goes down waits until it is back.
    await Promise.race([this.probe().catch(this.report), once(this, 'change', { signal: answered.signal })]);
    answered.abort();
    return !this.isFailing;
  }

  close(): void {
    this.isClosed = true;
  }

  private async awaitRecovery(): Promise<void> {
    while (this.isFailing) {
      await delay(PROBE_EVERY_MS, undefined, { ref: false });
      if (this.isClosed) return;
      await this.probe().then(() => (this.isFailing = false), this.report);
    }
    this.emit('change');
    if (this.isWarningOpen) this.log.info('the queue works again');
    this.isWarningOpen = false;
  }
}
