import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { AnswerOf, Calls, Exposure, Notice, RequestOf } from '@daywheel/protocol/calls';
import { type Caller, joinWorker, renewLease, signOff } from '../../scheduling/dispatch/leases';
import { attemptCalls, type AttemptHost } from './attempt-calls';
import { exchangeOrSplit } from './exchange-or-split';
import type { Grant } from './grant';
import type { Member, PoolListeners } from './pool-listeners';
import { exchangeProbes } from './probe-call';
import { Versions } from './versions';

/** A worker that does not answer a wake-up in this time may be frozen, and the work is offered to others. */
const ANSWER_WITHIN_MS = 500;

/** Probes go round all their versions in turn, so a cache that is too small for a round is no help at all. */
const PROBED_MEGABYTES = 16;

/** What the connections of one server share. */
export interface WorkerHost extends AttemptHost {
  pools: PoolListeners;
  stores(): Promise<Exposure>;
}

/** The server's side of one worker's connection. It remembers nothing that another server would need. */
export class WorkerConnection implements Member {
  room = 0;
  readonly calls: Calls;
  private versions!: Versions;
  private probedVersions!: Versions;
  private joined: Caller | undefined;
  private leavePool: (() => Promise<void>) | undefined;
  private unanswered: NodeJS.Timeout | undefined;
  private isHinted = false;
  private isExchanging = false;
  private isClosed = false;

  constructor(
    private readonly host: WorkerHost,
    private readonly grant: Grant,
    private readonly notify: (notice: Notice) => void,
  ) {
    const { engine } = host;
    this.startCaches();
    this.calls = {
      ...attemptCalls(host, () => this.caller),
      describe: async () => {
        const { pool } = await grant(engine);
        return { installation: engine.installation, pool, stores: await host.stores() };
      },
      join: (request) => this.join(request),
      renew: ({ draining }) => renewLease(engine, this.caller, { draining }),
      exchange: (request) => this.exchange(request),
      probes: (request) => exchangeProbes(engine, this.caller, this.probedVersions, request),
      signOff: async ({ key }) => signOff(engine, key, (await grant(engine)).pool),
    };
    engine.signals.on('stop', this.askToRenew).on('probes', this.askToProbe).on('owners', this.startCaches);
  }

  get isBusy(): boolean {
    return this.isHinted || this.isExchanging;
  }

  get abilities(): string {
    const { workerId: _id, connection: _number, ...abilities } = this.caller;
    return JSON.stringify(abilities);
  }

  wake(): void {
    this.isHinted = true;
    this.notify('work');
    this.unanswered ??= setTimeout(() => this.passOnHint(), ANSWER_WITHIN_MS);
  }

  async close(): Promise<void> {
    this.isClosed = true;
    this.host.engine.signals
      .off('stop', this.askToRenew)
      .off('probes', this.askToProbe)
      .off('owners', this.startCaches);
    this.passOnHint();
    await this.leavePool?.();
  }

  private get caller(): Caller {
    if (this.joined) return this.joined;
    throw new Refusal('forbidden', msg('worker_has_not_joined'));
  }

  private readonly askToRenew = (): void => this.notify('renew');
  private readonly askToProbe = (): void => this.notify('probes');

  /** New caches, since a read that is under way would put an old owner back into one that was only cleared. */
  private readonly startCaches = (): void => {
    this.versions = new Versions(this.host.engine);
    this.probedVersions = new Versions(this.host.engine, PROBED_MEGABYTES);
  };

  private takeHint(): boolean {
    const { isHinted } = this;
    clearTimeout(this.unanswered);
    this.unanswered = undefined;
    this.isHinted = false;
    return isHinted;
  }

  private passOnHint(): void {
    this.room = 0;
    if (this.takeHint()) this.host.engine.queue.wake(this.caller.pool);
  }

  private async join(request: RequestOf<'join'>): Promise<AnswerOf<'join'>> {
    const { engine, pools } = this.host;
    const joined = await joinWorker(engine, request, async (tx) => {
      if (this.joined) throw new Refusal('conflict', msg('worker_has_joined'));
      const { tokenId, pool } = await this.grant(tx);
      if (pool === null || pool === request.pool) return tokenId;
      throw new Refusal('forbidden', msg('worker_token_other_pool', { pool, asked: request.pool }));
    });
    this.joined ??= joined;
    if (!this.isClosed) this.leavePool ??= pools.add(joined.pool, this);
    return engine.leases;
  }

  private async exchange(request: RequestOf<'exchange'>): Promise<AnswerOf<'exchange'>> {
    const asked = { ...request, ...this.caller, isHinted: this.takeHint() };
    this.isExchanging = true;
    try {
      const { claims, room, refused } = await exchangeOrSplit(this.host.engine, asked);
      this.room = room;
      this.isExchanging = false;
      return { claims, refused, versions: await this.versions.get(claims.map(({ versionId }) => versionId)) };
    } catch (error) {
      this.isExchanging = false;
      throw error;
    }
  }
}
