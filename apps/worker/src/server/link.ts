import { randomInt } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { causeOf } from '@daywheel/core/error-cause';
import { Refusal } from '@daywheel/core/refusal';
import type { AnswerOf, CallName, Notice, RequestOf } from '@daywheel/protocol/calls';
import { type Call, callServer, Disconnected } from '@daywheel/protocol/channel';
import type { Logger } from 'pino';
import type { WebSocket } from 'ws';
import { dial } from './dial';

/** A renewal is answered every few seconds, so a server that is silent for this long is frozen or cut off. */
const SILENCE_LIMIT_MS = 10_000;

/** Between two rounds of the addresses, the link pauses for a tenth of the time since it last had a server. */
const PAUSE_MS = { share: 0.1, least: 20, most: 1000 };

export interface ServerAccess {
  /** Addresses, or the path of a data directory's socket, which needs no token. */
  urls: string[];
  token?: string;
}

export interface LinkOptions {
  servers: ServerAccess;
  log: Pick<Logger, 'info' | 'warn'>;
  /** Until it has joined, any refusal ends the link. That suits a worker which is only starting. */
  isTentative?: boolean;
}

/** A worker's connection to one of the servers, made again, to any of them, whenever it breaks. */
export class ServerLink extends EventEmitter<{ notice: [Notice]; change: [] }> {
  /** Resolves with the reason, once the link has been closed or refused for good. */
  readonly ended: Promise<Error>;
  /** Makes a call on the present connection, if there is one. It fails with `Disconnected` once that has broken. */
  current: Call | undefined;
  private readonly ending = new AbortController();
  private socket: WebSocket | undefined;
  private silence: NodeJS.Timeout | undefined;
  private greet: ((call: Call) => Promise<void>) | undefined;
  private isTentative: boolean;
  /** Workers start at different places in the list, which spreads them over the servers. */
  private turn = randomInt(2 ** 20);
  private lastFault: string | undefined;

  constructor(private readonly options: LinkOptions) {
    super();
    this.setMaxListeners(0);
    this.isTentative = options.isTentative ?? false;
    const { signal } = this.ending;
    this.ended = once(signal, 'abort').then(() => signal.reason as Error);
    void this.stayConnected();
  }

  /** Connects anew, and has `greet` speak first on that connection and every later one. Its refusal ends the link. */
  greetWith(greet: (call: Call) => Promise<void>): void {
    this.greet = greet;
    this.disconnect();
  }

  /** Waits for a connection, unless `signal` aborts. */
  async connection(signal?: AbortSignal): Promise<Call> {
    while (!this.current) {
      this.ending.signal.throwIfAborted();
      await once(this, 'change', { signal }).catch(() => signal?.throwIfAborted());
    }
    return this.current;
  }

  /** Repeats the call until a server has answered it. */
  async call<Name extends CallName>(
    name: Name,
    request: RequestOf<Name>,
    signal?: AbortSignal,
  ): Promise<AnswerOf<Name>> {
    for (;;) {
      const call = await this.connection(signal);
      try {
        return await call(name, request);
      } catch (error) {
        if (!(error instanceof Disconnected)) throw error;
      }
    }
  }

  close(reason: Error = new Disconnected()): void {
    this.ending.abort(reason);
    this.disconnect();
    this.emit('change');
  }

  private disconnect(): void {
    this.current = undefined;
    this.socket?.terminate();
  }

  private async stayConnected(): Promise<void> {
    const { signal } = this.ending;
    let failingSince = performance.now();
    while (!signal.aborted) {
      const startedAt = performance.now();
      await this.tryEachServer();
      // A connection that breaks at once, again and again, is no reason to hurry.
      if (performance.now() - startedAt > PAUSE_MS.most) failingSince = performance.now();
      const pause = (performance.now() - failingSince) * PAUSE_MS.share;
      await delay(Math.min(Math.max(pause, PAUSE_MS.least), PAUSE_MS.most), undefined, { signal }).catch(
        () => {},
      );
    }
  }

  /** Returns when a connection has ended, or none could be made. */
  private async tryEachServer(): Promise<void> {
    const { urls, token } = this.options.servers;
    const refusals: Refusal[] = [];
    const faults: string[] = [];
    for (let left = urls.length; left > 0 && !this.ending.signal.aborted; left--) {
      const url = urls[this.turn++ % urls.length]!;
      try {
        return await this.use(await dial(url, token, () => this.silence?.refresh()), url);
      } catch (error) {
        if (error instanceof Refusal) refusals.push(error);
        // `daywheel start` runs its worker while its server is still starting.
        if (!(this.isTentative && url.startsWith('/'))) faults.push(`${url}: ${causeOf(error)}`);
      }
    }
    const final = refusals.find((refusal) => this.isFinal(refusal, refusals.length === urls.length));
    if (final) return this.close(final);
    const fault = faults.sort().join('; ');
    if (fault && fault !== this.lastFault && !this.ending.signal.aborted)
      this.options.log.warn({ cause: fault }, 'no server takes this worker; trying until one does');
    this.lastFault = fault;
  }

  /** Attempts must not die of one wrong address, a proxy that is restarting, or an upgrade that is then undone. */
  private isFinal({ kind, detail }: Refusal, isUnanimous: boolean): boolean {
    return (
      this.isTentative ||
      detail.code === 'worker_token_revoked' ||
      (kind === 'unauthenticated' && isUnanimous)
    );
  }

  /** Resolves when the connection has ended. */
  private async use(socket: WebSocket, url: string): Promise<void> {
    this.socket = socket;
    this.silence = setTimeout(() => socket.terminate(), SILENCE_LIMIT_MS);
    const closed = new Promise((resolve) => socket.once('close', resolve));
    const send = callServer(socket, (notice) => this.emit('notice', notice));
    const call: Call = (name, request) =>
      send(name, request).catch((error: unknown) => {
        const isStale = error instanceof Refusal && error.detail.code === 'worker_connection_stale';
        if (!isStale && !(error instanceof Disconnected)) throw error;
        if (this.socket === socket) this.disconnect();
        throw new Disconnected();
      });
    try {
      if (this.ending.signal.aborted) return;
      const { greet } = this;
      await greet?.(call);
      if (greet !== this.greet || this.ending.signal.aborted) return;
      if (this.lastFault) this.options.log.info({ url }, 'connected to a server');
      this.lastFault = undefined;
      this.isTentative &&= !greet;
      this.current = call;
      this.emit('change');
      await closed;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.close(error);
    } finally {
      clearTimeout(this.silence);
      this.disconnect();
    }
  }
}
