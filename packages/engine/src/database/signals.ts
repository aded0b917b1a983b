import { EventEmitter } from 'node:events';
import type { Logger } from 'pino';
import { connectionConfig } from './connection';
import { WatchedClient } from './watched-client';

/**
 * `changed`: something on screen may be out of date. `timers`: a due time is near.
 * `stop`: an attempt is to be killed. `duties`: a background duty has work.
 * `work`: some pool has work, and the queue could not say so. `probes`: a wait for data is due to be probed.
 * `conditions`: some instances' conditions are to be judged again. `owners`: a user's tasks have been handed over.
 */
const SIGNALS = ['changed', 'timers', 'stop', 'duties', 'work', 'probes', 'conditions', 'owners'] as const;
export type Signal = (typeof SIGNALS)[number];

const RECONNECT_MS = 500;
const CHANGED_EVERY_MS = 250;
/** A connection that only listens would never notice that its link has gone silent. */
const PING_EVERY_MS = 10_000;

/** Notifications between processes, over LISTEN and NOTIFY. They only reduce delay, since each listener also polls. */
export class Signals extends EventEmitter<Record<Signal, []>> {
  private client: WatchedClient | undefined;
  private reconnect: NodeJS.Timeout | undefined;
  private throttle: NodeJS.Timeout | undefined;
  private closed = false;

  constructor(
    private readonly url: string,
    private readonly log: Logger,
  ) {
    super();
    this.setMaxListeners(0);
  }

  async listen(): Promise<void> {
    const client = new WatchedClient({ ...connectionConfig(this.url), pipeline: true });
    this.client = client;
    client.on('error', (err) => this.log.warn({ err }, 'lost the connection for signals'));
    client.on('notification', ({ payload }) => this.emit(payload as Signal));
    const pings = setInterval(() => client.query('SELECT', () => {}), PING_EVERY_MS).unref();
    client.once('end', () => {
      clearInterval(pings);
      if (!this.closed) this.reconnect = setTimeout(() => void this.listen(), RECONNECT_MS);
    });
    try {
      await client.connect();
      await client.query('LISTEN daywheel');
      // Any of them may have been sent while nobody listened.
      for (const signal of SIGNALS) this.emit(signal);
    } catch {
      await client.end();
    }
  }

  send(signal: Signal): void {
    if (this.closed) return;
    if (signal !== 'changed') return this.notify(signal);
    this.throttle ??= setTimeout(() => {
      this.throttle = undefined;
      this.notify(signal);
    }, CHANGED_EVERY_MS);
  }

  async close(): Promise<void> {
    this.closed = true;
    clearTimeout(this.reconnect);
    clearTimeout(this.throttle);
    await this.client?.end();
  }

  private notify(signal: Signal): void {
    this.client
      ?.query("SELECT pg_notify('daywheel', $1)", [signal])
      .catch((err: unknown) => this.log.debug({ err, signal }, 'a signal was not sent'));
  }
}
