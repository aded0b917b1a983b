import { EventEmitter } from 'node:events';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { registerWorker, renewLease, type WorkerIdentity } from '@daywheel/engine/scheduling/dispatch/leases';

interface LeaseEvents {
  /** With the attempts that are to be killed. */
  renewed: [stop: number[]];
  lost: [];
}

/** A worker's registration, renewed for as long as it can be. Once lost, it stays lost. */
export class Lease extends EventEmitter<LeaseEvents> {
  /**
   * On the clock of `performance.now`. It is counted from when the renewal was sent, so it never outlasts the
   * lease in the database.
   */
  validUntil = 0;
  private draining = false;
  private released = false;
  private expiry: NodeJS.Timeout | undefined;
  private readonly renewals: NodeJS.Timeout;

  private constructor(
    private readonly engine: Engine,
    readonly workerId: number,
    sentAt: number,
  ) {
    super();
    this.extend(sentAt);
    this.renewals = setInterval(this.renewSoon, engine.leases.renewEvery);
    engine.signals.on('stop', this.renewSoon);
  }

  static async take(engine: Engine, worker: WorkerIdentity): Promise<Lease> {
    const sentAt = performance.now();
    return new Lease(engine, await registerWorker(engine, worker), sentAt);
  }

  /** Reads the clock, because after the process was frozen other events may run before the expiry timer does. */
  get isHeld(): boolean {
    return !this.released && performance.now() < this.validUntil;
  }

  announceDraining(): void {
    this.draining = true;
    this.renewSoon();
  }

  release(): void {
    this.released = true;
    clearTimeout(this.expiry);
    clearInterval(this.renewals);
    this.engine.signals.off('stop', this.renewSoon);
  }

  readonly lose = (): void => {
    if (this.released) return;
    this.release();
    this.emit('lost');
  };

  private readonly renewSoon = (): void => {
    this.renew().catch((error: unknown) =>
      this.engine.log.warn({ cause: String(error) }, 'could not renew the lease'),
    );
  };

  private async renew(): Promise<void> {
    if (!this.isHeld) return this.lose();
    const sentAt = performance.now();
    const { held, stop } = await renewLease(this.engine, this.workerId, { draining: this.draining });
    if (!held || !this.isHeld) return this.lose();
    this.extend(sentAt);
    this.emit('renewed', stop);
  }

  private extend(sentAt: number): void {
    this.validUntil = Math.max(this.validUntil, sentAt + this.engine.leases.duration);
    clearTimeout(this.expiry);
    this.expiry = setTimeout(this.lose, this.validUntil - performance.now());
  }
}
