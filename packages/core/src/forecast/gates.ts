import TinyQueue from 'tinyqueue';
import type { Job } from './job';

/** A limit that jobs wait at, and count against until they end. */
export interface Gate {
  wait(job: Job): void;
  /** Takes a waiting job for which there is room. */
  next(): Job | undefined;
  enter(job: Job): void;
  leave(job: Job): void;
}

type Order = (a: Job, b: Job) => number;

const byAge: Order = (a, b) => a.planTime - b.planTime || a.id! - b.id!;
const byLane: Order = (a, b) => a.lane - b.lane || byAge(a, b);
const byPriority: Order = (a, b) => b.priority - a.priority || byAge(a, b);

/** A limit on how many jobs run at once. Backfills wait behind all other jobs, except on their reserved turn. */
export class ConcurrencyLimit implements Gate {
  private taken = 0;
  private given = 0;
  private readonly waiting: TinyQueue<Job>;
  private readonly backfills: TinyQueue<Job>;

  private constructor(
    private readonly limit: number,
    order: Order,
    private readonly backfillsEvery: number,
  ) {
    this.waiting = new TinyQueue([], order);
    this.backfills = new TinyQueue([], order);
  }

  static ofPool(capacity: number): ConcurrencyLimit {
    return new ConcurrencyLimit(capacity, byPriority, 10);
  }

  static ofTask(maxActive: number): ConcurrencyLimit {
    return new ConcurrencyLimit(maxActive, byAge, Infinity);
  }

  get isIdle(): boolean {
    return this.taken + this.waiting.length === 0;
  }

  wait(job: Job): void {
    (job.backfill === null ? this.waiting : this.backfills).push(job);
  }

  next(): Job | undefined {
    if (this.taken >= this.limit) return undefined;
    const isBackfillsTurn = (this.given + 1) % this.backfillsEvery === 0;
    const job =
      (isBackfillsTurn ? this.backfills.pop() : undefined) ?? this.waiting.pop() ?? this.backfills.pop();
    if (job) this.given++;
    return job;
  }

  enter(): void {
    this.taken++;
  }

  leave(): void {
    this.taken--;
  }
}

export interface LaneLimits {
  daysAtOnce: number;
  maxInstances: number | null;
}

/** A backfill's days at once, and its cap on instances. */
export class Lanes implements Gate {
  private taken = 0;
  /** How many jobs each busy lane has. */
  private readonly busy = new Map<number, number>();
  private readonly waiting = new TinyQueue<Job>([], byLane);
  /** Those whose lane was busy when they came, and so need no free one. */
  private readonly joining = new TinyQueue<Job>([], byLane);

  constructor(private readonly limits: LaneLimits) {}

  wait(job: Job): void {
    (this.busy.has(job.lane) ? this.joining : this.waiting).push(job);
  }

  next(): Job | undefined {
    if (this.taken >= (this.limits.maxInstances ?? Infinity)) return undefined;
    for (let job = this.joining.pop(); job; job = this.joining.pop()) {
      if (this.busy.has(job.lane)) return job;
      this.waiting.push(job);
    }
    const first = this.waiting.peek();
    const fits = first && (this.busy.has(first.lane) || this.busy.size < this.limits.daysAtOnce);
    return fits ? this.waiting.pop() : undefined;
  }

  enter({ lane }: Job): void {
    this.taken++;
    this.busy.set(lane, (this.busy.get(lane) ?? 0) + 1);
  }

  leave({ lane }: Job): void {
    this.taken--;
    const left = this.busy.get(lane)! - 1;
    if (left > 0) this.busy.set(lane, left);
    else this.busy.delete(lane);
  }
}
