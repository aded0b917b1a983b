import type { Logger } from 'pino';
import type { Clock } from '../clock';
import type { Backend, JobSender } from './backends';
import type { QueueHealth } from './health';
import { type DueJob, type JobKind, JobWorker } from './job-worker';

const LEAVE_NOTHING = { removeOnComplete: true, removeOnFail: true };

/** The name of a pool's queue is percent-encoded, so it is never one of these. */
const queueName = (kind: string): string => `jobs/${kind}`;

/** Background work as BullMQ jobs, with a queue for each kind. A job holds only the id of a row. */
export class Jobs {
  private readonly senders = new Map<string, JobSender>();
  private readonly workers = new Set<JobWorker>();
  private isClosed = false;

  constructor(
    private readonly backend: Backend,
    private readonly health: QueueHealth,
    private readonly clock: Clock,
    private readonly log: Logger,
  ) {
    health.on('change', () => this.sweep());
  }

  /** Has some server do the job, now or at `at`. It never fails, since a sweep finds the row anyway. */
  add(kind: string, id: number, at?: number): void {
    this.send(kind, [{ id, at: at ?? 0 }], () => undefined);
  }

  /** Takes jobs of this kind in this process. Returns how to stop. */
  work(kind: JobKind): () => Promise<void> {
    const worker = new JobWorker(kind, {
      clock: this.clock,
      log: this.log,
      health: this.health,
      take: (process) => this.backend.processor(queueName(kind.name), kind.concurrency, process),
      // A row has one job for each due time, however many sweeps find it. A job cannot follow itself under its name.
      send: (jobs, running) =>
        this.send(kind.name, jobs, ({ id, at }) => (`${id}@${at}` === running ? undefined : `${id}@${at}`)),
    });
    this.workers.add(worker);
    return () => {
      this.workers.delete(worker);
      return worker.stop();
    };
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([...this.senders.values()].map((sender) => sender.close()));
  }

  private sweep(): void {
    for (const worker of this.workers) worker.sweep();
  }

  private send(kind: string, jobs: DueJob[], nameOf: (job: DueJob) => string | undefined): void {
    if (this.isClosed || jobs.length === 0) return;
    if (this.health.isFailing) return this.sweep();
    const now = this.clock.now();
    this.senderOf(kind)
      .addBulk(
        jobs.map((job) => ({
          name: kind,
          data: { id: job.id },
          opts: { ...LEAVE_NOTHING, jobId: nameOf(job), delay: Math.max(job.at - now, 0) },
        })),
      )
      .catch(this.health.report);
  }

  private senderOf(kind: string): JobSender {
    let sender = this.senders.get(kind);
    if (!sender) {
      sender = this.backend.queue(queueName(kind));
      sender.on('error', this.health.report);
      this.senders.set(kind, sender);
    }
    return sender;
  }
}
