import { LOG_TAIL_BYTES } from '@daywheel/core/limits';
import { Backlog } from './backlog';
import { Spool } from './spool';

/** Every attempt may hold this much, whatever the others print. */
export const QUIET_BYTES = 32 * 1024;
/** An attempt may hold more while all together hold less than this. */
const SHARED_BYTES = 32 * 2 ** 20;
/** More than a tail, so that a task which is past the head of its log need not wait for the server. */
const MOST_BYTES = LOG_TAIL_BYTES + 512 * 1024;
/** Shared out evenly among the attempts that the worker can run. */
const SPOOL_BYTES = 2 * 2 ** 30;
/** Decoding and masking may take this much of each period, so the worker stays free to start other tasks. */
const CPU_MS = { most: 2.5, period: 10 };

/** The memory, disk and time that all of a worker's logs share. */
export class LogBudget {
  readonly total = { held: 0 };
  private period = { end: 0, spent: 0 };

  constructor(
    private readonly newPath: () => string,
    private readonly concurrency: number,
    private readonly isServerAway: () => boolean,
  ) {}

  newBacklog(attemptId: number): Backlog {
    return new Backlog(attemptId, new Spool(this.newPath, SPOOL_BYTES / this.concurrency), this.total);
  }

  /** Counts the time that `work` takes. */
  spend(work: () => void): void {
    const start = performance.now();
    if (start >= this.period.end) this.period = { end: start + CPU_MS.period, spent: 0 };
    work();
    this.period.spent += performance.now() - start;
  }

  /** Whether more may be added to a backlog now. While no server answers, it makes room on disk. */
  admits(backlog: Backlog): boolean {
    if (backlog.held < QUIET_BYTES) return true;
    if (this.period.spent > CPU_MS.most && performance.now() < this.period.end) return false;
    if (this.isServerAway()) this.spend(() => backlog.spill());
    return backlog.held < (this.total.held < SHARED_BYTES ? MOST_BYTES : QUIET_BYTES);
  }
}
