import { setTimeout as delay } from 'node:timers/promises';
import { groupBy } from '@daywheel/core/group-by';
import { MAX_BATCHED_PROBES, MAX_PROBES_AT_ONCE, MAX_REPORTED_PROBES } from '@daywheel/core/limits';
import type { AnswerOf, RequestOf } from '@daywheel/protocol/calls';
import type { ProbeResult, ProbeRoom } from '@daywheel/protocol/probe';
import type { Lease } from './lease';
import type { Job } from './probes/run-probes';
import type { WorkerContext } from './worker-context';

/** It asks this often even if no probe is due, so that a notice which was lost delays nothing for long. */
const LOOK_EVERY_MS = 10_000;
/** Results and notices that come within this time share a call. */
const GATHER_MS = 20;
const AFTER_FAULT_MS = 1000;
/** With this many single probes under way in all, each project gets only one. */
const CROWDED = 256;

interface Running {
  jobs: Job[];
  controller: AbortController;
  ended: Promise<void>;
}

/** Takes the probes that are due, makes them and reports them. It shares neither capacity nor calls with attempts. */
export class ProbeLoop {
  private readonly running = new Set<Running>();
  private readonly results: ProbeResult[] = [];
  /** The server may count on probes that this worker has not heard of. */
  private isInDoubt = false;
  private isStopped = false;
  private isDue = true;
  private onDue = (): void => {};

  constructor(
    private readonly workerContext: WorkerContext,
    lease: Lease,
  ) {
    workerContext.server.on('notice', (notice) => notice === 'probes' && this.nudge());
    lease.on('joined', this.nudge).on('lost', () => void this.stop());
  }

  async work(): Promise<void> {
    while (!this.isStopped) {
      this.isDue = false;
      const timer = setTimeout(this.nudge, Math.min((await this.tryToExchange()) ?? Infinity, LOOK_EVERY_MS));
      if (!this.isDue) await new Promise<void>((resolve) => (this.onDue = resolve));
      clearTimeout(timer);
      if (!this.isStopped) await delay(GATHER_MS);
    }
  }

  /** Resolves when no process of a probe is left. Those that it drops are due again once the worker has signed off. */
  async stop(): Promise<void> {
    this.isStopped = true;
    for (const { controller } of this.running) controller.abort();
    this.nudge();
    await Promise.all([...this.running].map(({ ended }) => ended));
  }

  private readonly nudge = (): void => {
    this.isDue = true;
    this.onDue();
  };

  /** Gives the time until the next probe is due. */
  private async tryToExchange(): Promise<number | null> {
    const call = this.workerContext.server.current;
    if (!call) return AFTER_FAULT_MS;
    const results = this.results.slice(0, MAX_REPORTED_PROBES);
    const known = this.isInDoubt ? this.known() : undefined;
    this.isInDoubt = true;
    // The link reports its own faults, and the server its own.
    const answer = await call('probes', { results, known, ...this.room() }).catch(() => undefined);
    if (!answer) return AFTER_FAULT_MS;
    this.isInDoubt = false;
    this.results.splice(0, results.length);
    if (!this.isStopped) this.start(answer);
    return this.results.length > 0 ? 0 : answer.nextIn;
  }

  private known(): number[] {
    const claims = [...this.running].flatMap(({ jobs }) => jobs.map(({ claim }) => claim));
    return [...claims, ...this.results].map(({ probeId }) => probeId);
  }

  private room(): Pick<RequestOf<'probes'>, 'room' | 'busy'> {
    const firsts = [...this.running].map(({ jobs }) => jobs[0]!);
    const each = firsts.length < CROWDED ? MAX_PROBES_AT_ONCE : 1;
    const roomBeside = (own: Job[]): ProbeRoom => {
      const singles = own.filter(({ claim }) => !claim.isBatched).length;
      return { batched: singles < own.length ? 0 : MAX_BATCHED_PROBES, single: Math.max(0, each - singles) };
    };
    return {
      room: roomBeside([]),
      busy: groupBy(firsts, ({ version }) => version.projectId).map((own) => ({
        projectId: own[0].version.projectId,
        ...roomBeside(own),
      })),
    };
  }

  private start({ probes, versions }: AnswerOf<'probes'>): void {
    const versionOf = new Map(
      versions.map((version) => [version.id, this.workerContext.versions.of(version)]),
    );
    const all = probes.map((claim) => ({ claim, version: versionOf.get(claim.versionId)! }));
    const groups = groupBy(all, ({ claim, version }) =>
      claim.isBatched ? `files of ${version.projectId}` : `${claim.probeId}`,
    );
    for (const jobs of groups) {
      const controller = new AbortController();
      const running: Running = {
        jobs,
        controller,
        ended: this.run(jobs, controller).finally(() => {
          this.running.delete(running);
          this.nudge();
        }),
      };
      this.running.add(running);
    }
  }

  private async run(jobs: Job[], controller: AbortController): Promise<void> {
    const { runProbes } = await import('./probes/run-probes');
    this.results.push(...(await runProbes(this.workerContext, jobs, controller)));
  }
}
