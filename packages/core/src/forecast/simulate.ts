import TinyQueue from 'tinyqueue';
import { addToGroup } from '../group-by';
import { endOfRunning } from './duration';
import { type Gate, type LaneLimits, Lanes, PoolPlaces, TaskLimit } from './gates';
import { type Cause, type CauseKind, isBlocked, type Job, willBeSkipped } from './job';

export interface Situation {
  now: number;
  jobs: Job[];
  /** The capacity of each pool that has a worker. */
  pools: Map<string, number>;
  backfills: Map<number, LaneLimits>;
  /** The projects that each reserved pool is for. */
  reservations?: Map<string, Set<number>>;
  /** By project, the limits on jobs at once. */
  projectLimits?: Map<number, number>;
  /** The same, by `connectionKey`. */
  connectionLimits?: Map<string, number>;
  /** For a project outside prod, the one whose share of a pool it uses. */
  originals?: Map<number, number>;
}

/** The gates, in the order in which a job passes them. One that is past them all is running. */
const [LANES, MAX_ACTIVE, POOL, RUNNING] = [0, 1, 2, 3];

interface Event {
  at: number;
  job: Job;
  isEnd: boolean;
}

const inTimeOrder = (a: Event, b: Event): number =>
  a.at - b.at || Number(b.isEnd) - Number(a.isEnd) || a.job.planTime - b.job.planTime;

/** A wait for data or a signal says more than a lack of history. */
const isMoreTelling = (cause: Cause | null, known: Cause | null): boolean =>
  known === null || (known.kind === 'no_history' && (cause?.kind === 'data' || cause?.kind === 'signal'));

/** Plays the scheduler's rules forward. It yields after each small step, so that its caller can pause. */
export function simulate(situation: Situation): Iterable<void> {
  return new Simulation(situation).run();
}

class Simulation {
  private time: number;
  private readonly events = new TinyQueue<Event>([], inTimeOrder);
  private readonly lanes = new Map<number | null, Gate>();
  private readonly tasks = new Map<number, TaskLimit>();
  private readonly pools = new Map<string | null, Gate>();
  /** At each stage, the gates that may have a job to let through. */
  private readonly gatesToCheck = [new Set<Gate>(), new Set<Gate>(), new Set<Gate>()];
  /** By task, those skipped for overtime. Their downstreams wait for the next that runs. */
  private readonly passedOver = new Map<number, Job[]>();

  /** Those that a condition is expected to skip. */
  private readonly ruledOut = new Set<Job>();
  /** Until then, a job that is released is only counted, and `place` finds it. */
  private isPlaced = false;

  constructor(private readonly situation: Situation) {
    this.time = situation.now;
    const allowances = new Map(situation.projectLimits);
    const connections = new Map(situation.connectionLimits);
    for (const [name, capacity] of situation.pools)
      this.pools.set(name, new PoolPlaces(capacity, allowances, connections, situation.originals));
    for (const [id, limits] of situation.backfills) this.lanes.set(id, new Lanes(limits));
  }

  *run(): Generator<void> {
    const { jobs } = this.situation;
    for (const job of jobs) yield this.noteTrouble(job);
    for (const job of jobs) yield this.place(job);
    this.isPlaced = true;
    do {
      while (this.events.peek()?.at === this.time) {
        const { job, isEnd } = this.events.pop()!;
        yield isEnd ? this.finish(job) : this.arrive(job, job.admitted ? MAX_ACTIVE : LANES);
      }
      // All jobs that end at this moment have been processed, so freed capacity goes to the right job.
      for (const stage of [LANES, MAX_ACTIVE, POOL]) yield* this.letThrough(stage);
      if (this.gatesToCheck.every(({ size }) => size === 0)) this.time = this.events.peek()?.at ?? Infinity;
    } while (this.time < Infinity);
    for (const job of jobs) if (job.end === null) job.cause ??= { kind: 'not_generated', root: job };
  }

  private noteTrouble(job: Job): void {
    const kind = this.whyNoPlace(job);
    if (isBlocked(job)) {
      if (job.cause!.root === job) this.blockBelow(job);
    } else if (kind) {
      job.cause = { kind, root: job };
      this.blockBelow(job);
    } else if (job.usual === null) job.cause ??= { kind: 'no_history', root: job };
  }

  private whyNoPlace({ pool, projectId, connections, runningSince }: Job): CauseKind | undefined {
    if (pool === null || runningSince !== null) return undefined;
    if (this.situation.reservations?.get(pool)?.has(projectId) === false) return 'pool_reserved';
    if (!this.pools.has(pool)) return 'no_worker';
    if (connections.some((key) => this.situation.connectionLimits?.get(key) === 0)) return 'connection_limit';
    return this.situation.projectLimits?.get(projectId) === 0 ? 'project_limit' : undefined;
  }

  /** Passes on why a job will not succeed. What goes on without its success is released instead. */
  private blockBelow(first: Job): void {
    const left = [first];
    for (let job = left.pop(); job; job = left.pop()) {
      for (const downstream of job.downstreams) {
        if (isBlocked(downstream)) continue;
        const fate = this.fateBelow(job, downstream);
        if (fate === 'released') this.release(downstream);
        else
          left.push(
            fate === 'blocked'
              ? Object.assign(downstream, { cause: job.cause, after: null })
              : this.ruleOut(downstream),
          );
      }
    }
  }

  private fateBelow(job: Job, downstream: Job): 'released' | 'blocked' | 'ruled out' {
    const on = downstream.onByUpstream?.[job.taskId];
    const { kind } = job.cause!;
    if (kind === 'failed' || kind === 'will_time_out')
      return on === 'failure' || on === 'done' ? 'released' : 'blocked';
    if (!willBeSkipped(job)) return 'blocked';
    // A task's dependency on itself passes over a skipped instance.
    if (on === 'done' || downstream.taskId === job.taskId) return 'released';
    if (on === 'failure') return 'ruled out';
    if (!this.ruledOut.has(job)) return 'blocked';
    return on === 'not_failed' ? 'released' : 'ruled out';
  }

  private ruleOut(job: Job): Job {
    this.ruledOut.add(job);
    return Object.assign(job, { cause: { kind: 'will_skip', root: job }, after: null });
  }

  /** Puts a job where it stands now. */
  private place(job: Job): void {
    if (isBlocked(job) || job.unmet > 0) return;
    if (job.admitted) this.gate(job, LANES)?.enter(job);
    if (job.runningSince === null && job.state !== 'queued') return this.schedule(job);
    this.gate(job, MAX_ACTIVE)?.enter(job);
    if (job.runningSince === null) return this.arrive(job, POOL);
    this.gate(job, POOL)?.enter(job);
    this.events.push({ at: endOfRunning(job.runningSince, job.usual, this.time), job, isEnd: true });
  }

  private schedule(job: Job): void {
    this.events.push({ at: Math.max(this.time, job.notBefore), job, isEnd: false });
  }

  private gate(job: Job, stage: number): Gate | undefined {
    if (stage === LANES) return this.lanes.get(job.backfill);
    if (job.pool === null) return undefined;
    return stage === POOL ? this.pools.get(job.pool) : this.limitOfTask(job);
  }

  private limitOfTask({ taskId, maxActive }: Job): TaskLimit {
    if (!this.tasks.has(taskId)) this.tasks.set(taskId, new TaskLimit(maxActive));
    return this.tasks.get(taskId)!;
  }

  private arrive(job: Job, stage: number): void {
    if (this.time >= Math.min(job.skipsAt, job.timesOutAt)) return this.giveUp(job, stage);
    if (stage === RUNNING) return this.start(job);
    if (stage === MAX_ACTIVE && job.skipOnOvertime && !this.limitOfTask(job).isIdle)
      return this.passOver(job);
    const gate = this.gate(job, stage);
    if (!gate) return this.arrive(job, stage + 1);
    gate.wait(job);
    this.gatesToCheck[stage]!.add(gate);
  }

  private *letThrough(stage: number): Generator<void> {
    const gates = this.gatesToCheck[stage]!;
    for (const gate of gates) {
      gates.delete(gate);
      for (let job = gate.next(); job; job = gate.next()) {
        gate.enter(job);
        yield this.arrive(job, stage + 1);
      }
    }
  }

  private start(job: Job): void {
    job.start ??= this.time;
    if (job.backfill === null) this.standIn(job);
    this.events.push({ at: this.time + (job.usual ?? 0), job, isEnd: true });
  }

  private finish(job: Job): void {
    job.end = this.time;
    this.leaveGates(job, RUNNING);
    for (const downstream of job.downstreams) {
      if (isBlocked(downstream)) continue;
      // No failure is expected, and every `when` is taken to hold.
      if (downstream.onByUpstream?.[job.taskId] === 'failure') {
        this.blockBelow(this.ruleOut(downstream));
        continue;
      }
      if (isMoreTelling(job.cause, downstream.cause)) downstream.cause = job.cause;
      if (this.time > downstream.notBefore) downstream.after = job;
      this.release(downstream);
    }
  }

  private release(job: Job): void {
    if (--job.unmet > 0 || isBlocked(job) || !this.isPlaced) return;
    if (job.admitted) this.gate(job, LANES)?.enter(job);
    this.schedule(job);
  }

  private leaveGates(job: Job, reached: number): void {
    for (let stage = LANES; stage < reached; stage++) {
      const gate = this.gate(job, stage);
      gate?.leave(job);
      if (gate) this.gatesToCheck[stage]!.add(gate);
    }
    const { projectLimits, connectionLimits } = this.situation;
    if (
      reached === RUNNING &&
      (projectLimits?.has(job.projectId) || job.connections.some((key) => connectionLimits?.has(key)))
    )
      for (const pool of this.pools.values()) this.gatesToCheck[POOL]!.add(pool);
  }

  private passOver(job: Job): void {
    job.cause = { kind: 'will_skip', root: job };
    addToGroup(this.passedOver, job.taskId, job);
  }

  private standIn(job: Job): void {
    const skipped = this.passedOver.get(job.taskId);
    if (!skipped || skipped[0]!.planTime > job.planTime) return;
    job.downstreams = [job, ...skipped].flatMap(({ downstreams }) => downstreams);
    this.passedOver.delete(job.taskId);
  }

  private giveUp(job: Job, reached: number): void {
    const isSkipped = job.skipsAt <= job.timesOutAt;
    job.cause = { kind: isSkipped ? 'will_skip' : 'will_time_out', root: job };
    this.leaveGates(job, reached);
    this.blockBelow(job);
  }
}
