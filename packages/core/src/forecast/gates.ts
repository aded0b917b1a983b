import TinyQueue from 'tinyqueue';
import { type Queue, Turns } from '../lifecycle/turns';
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

/** A task's `max_active`. Backfills wait behind all its other jobs. */
export class TaskLimit implements Gate {
  private taken = 0;
  private readonly waiting = new TinyQueue<Job>([], byAge);
  private readonly backfills = new TinyQueue<Job>([], byAge);

  constructor(private readonly limit: number) {}

  get isIdle(): boolean {
    return this.taken + this.waiting.length === 0;
  }

  wait(job: Job): void {
    (job.backfill === null ? this.waiting : this.backfills).push(job);
  }

  next(): Job | undefined {
    return this.taken < this.limit ? (this.waiting.pop() ?? this.backfills.pop()) : undefined;
  }

  enter(): void {
    this.taken++;
  }

  leave(): void {
    this.taken--;
  }
}

interface JobQueue extends Queue {
  key: string;
  /** Those of its jobs' connections that have a limit. */
  connections: readonly string[];
  jobs: TinyQueue<Job>;
}

/** A pool's places, which projects take in turns. */
export class PoolPlaces implements Gate {
  private taken = 0;
  private readonly turns: Turns;
  private readonly queues = new Map<string, JobQueue>();

  /** `allowances` says how many more jobs each project with a limit may start, and `connections` each connection. All pools share them. */
  constructor(
    private readonly capacity: number,
    private readonly allowances: Map<number, number>,
    private readonly connections: Map<string, number>,
    originals?: Map<number, number>,
  ) {
    this.turns = new Turns(originals);
  }

  wait(job: Job): void {
    const { projectId, priority } = job;
    const isBackfill = job.backfill !== null;
    const connections = this.limitedOf(job);
    const key = `${projectId} ${isBackfill} ${priority} ${connections.join()}`;
    if (!this.queues.has(key))
      this.queues.set(key, {
        projectId,
        isBackfill,
        priority,
        key,
        connections,
        jobs: new TinyQueue([], byAge),
      });
    this.queues.get(key)!.jobs.push(job);
  }

  next(): Job | undefined {
    if (this.taken >= this.capacity) return undefined;
    const all = this.queues.values();
    const queue = this.turns.next(
      // Of two queues that differ only in their connections, the first goes first.
      this.connections.size === 0 ? all : [...all].sort((a, b) => byAge(a.jobs.peek()!, b.jobs.peek()!)),
      ({ projectId, connections }) =>
        (this.allowances.get(projectId) ?? 1) > 0 &&
        connections.every((key) => this.connections.get(key)! > 0),
    );
    if (!queue) return undefined;
    this.turns.give(queue);
    if (queue.jobs.length === 1) this.queues.delete(queue.key);
    return queue.jobs.pop();
  }

  enter(job: Job): void {
    this.count(job, 1);
  }

  leave(job: Job): void {
    this.count(job, -1);
  }

  private limitedOf({ connections }: Job): readonly string[] {
    return connections.length === 0 ? connections : connections.filter((key) => this.connections.has(key));
  }

  private count(job: Job, change: 1 | -1): void {
    const { projectId } = job;
    for (const key of this.limitedOf(job)) this.connections.set(key, this.connections.get(key)! - change);
    this.taken += change;
    this.turns.hold(projectId, change);
    if (this.allowances.has(projectId))
      this.allowances.set(projectId, this.allowances.get(projectId)! - change);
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
