import { EventEmitter } from 'node:events';
import type { Leases, RequestOf } from '@daywheel/protocol/calls';
import type { Call } from '@daywheel/protocol/channel';
import type { ServerLink } from './server/link';

export type WorkerIdentity = Omit<RequestOf<'join'>, 'isReturning'>;

interface LeaseEvents {
  /** On a new connection. */
  joined: [];
  /** With the attempts that are to be killed. */
  renewed: [stop: number[]];
  lost: [];
}

/**
 * A worker's right to run attempts, renewed for as long as it can be. Once lost, it stays lost, but the worker may
 * still report what it has for as long as the servers have not given it up.
 */
export class Lease extends EventEmitter<LeaseEvents> {
  /**
   * On the clock of `performance.now`. It is counted from when the renewal was sent, so it never outlasts the
   * lease in the database.
   */
  validUntil = 0;
  terms!: Leases;
  private draining = false;
  private isLost = false;
  private isRenewing = false;
  private isRenewalDue = false;
  private expiry: NodeJS.Timeout | undefined;
  private renewals: NodeJS.Timeout | undefined;

  private constructor(
    private readonly server: ServerLink,
    private readonly worker: WorkerIdentity,
  ) {
    super();
    server.on('notice', (notice) => notice === 'renew' && this.renewSoon());
    void server.ended.then(() => {
      clearInterval(this.renewals);
      this.lose();
    });
  }

  /** It ends when the link does. */
  static async take(server: ServerLink, worker: WorkerIdentity): Promise<Lease> {
    const lease = new Lease(server, worker);
    server.greetWith((call) => lease.join(call));
    await server.connection();
    return lease;
  }

  /** Reads the clock, because after the process was frozen other events may run before the expiry timer does. */
  get isHeld(): boolean {
    return !this.isLost && performance.now() < this.validUntil;
  }

  announceDraining(): void {
    this.draining = true;
    this.renewSoon();
  }

  readonly lose = (): void => {
    if (this.isLost) return;
    this.isLost = this.draining = true;
    clearTimeout(this.expiry);
    this.emit('lost');
  };

  private async join(call: Call): Promise<void> {
    const sentAt = performance.now();
    const isReturning = this.validUntil > 0;
    this.terms = await call('join', { ...this.worker, isReturning });
    this.extend(sentAt);
    clearInterval(this.renewals);
    this.renewals = setInterval(this.renewSoon, this.terms.renewEvery);
    this.emit('joined');
    // An order to kill may have been given while there was no connection.
    if (isReturning) this.renewSoon();
  }

  private readonly renewSoon = (): void => {
    this.isRenewalDue = true;
    if (!this.isRenewing) void this.renewWhileDue();
  };

  private async renewWhileDue(): Promise<void> {
    this.isRenewing = true;
    try {
      while (this.isRenewalDue) {
        const call = await this.server.connection();
        this.isRenewalDue = false;
        const sentAt = performance.now();
        const { stop } = await call('renew', { draining: this.draining });
        this.extend(sentAt);
        if (this.isHeld) this.emit('renewed', stop);
      }
    } catch {
      // The link reports its own faults, and the server its own. The next renewal tries again.
    }
    this.isRenewing = false;
  }

  private extend(sentAt: number): void {
    if (this.validUntil > 0 && !this.isHeld) return this.lose();
    this.validUntil = Math.max(this.validUntil, sentAt + this.terms.duration);
    clearTimeout(this.expiry);
    this.expiry = setTimeout(this.lose, this.validUntil - performance.now());
  }
}
