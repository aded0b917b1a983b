import type { Socket } from 'node:net';
import pg from 'pg';
import { TlsClient, type TlsClientConfig } from '@daywheel/connectors/postgres/tls-client';

export interface WatchedConfig extends TlsClientConfig {
  /** Set once connected, since poolers refuse them as start-up options. */
  settings?: Record<string, string>;
}

/** A process that stalls inside a transaction loses its locks after this long. */
export const STALL_LIMIT = '8s';

const LOOK_EVERY_MS = 2000;
export const CONNECT_LIMIT_MS = 5000;
/** A large statement on its way out is given time at this rate. */
const SLOWEST_BYTES_PER_MS = 100;

const SET_UP = `
  SELECT pg_backend_pid() AS pid,
    ARRAY(SELECT set_config(name, value, false) FROM unnest($1::text[], $2::text[]) AS setting (name, value)) AS settings`;

// idle_in_transaction_session_timeout misses a session that is halfway through a statement or its result.
const INQUIRY = `
  WITH stalled AS (
    SELECT pid, concat_ws(' ', pid, state_change) AS key, state_change FROM pg_stat_activity
    WHERE pid = ANY(pg_blocking_pids($1)) AND wait_event_type = 'Client'
      AND usename = current_user AND application_name = current_setting('application_name')
  )
  SELECT EXISTS (SELECT FROM pg_stat_activity WHERE pid = $1 AND wait_event_type IS DISTINCT FROM 'Client') AS "isWorking",
    ARRAY(SELECT key FROM stalled) AS stalled,
    ARRAY(
      SELECT pg_terminate_backend(pid) FROM stalled WHERE key = ANY($2) AND state_change < now() - interval '${STALL_LIMIT}'
    ) AS ended`;

/**
 * A connection that never waits for ever, although a statement may take any time. When an answer is late it asks
 * why, over a new connection. If its link has gone silent, it breaks, so that the caller can try again. If it is
 * held up by one of our processes that has stalled, it ends that one's session.
 */
export class WatchedClient extends TlsClient {
  declare readonly readyForQuery: boolean;
  /** The server's process id is queried, since a pooler makes up the one in the handshake. */
  private backend: number | null = null;
  private bytesRead = 0;
  private silentFor = 0;
  private stalled: string[] = [];
  declare protected readonly config: WatchedConfig;

  constructor(config?: WatchedConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_LIMIT_MS });
  }

  protected override async open(): Promise<void> {
    await super.open();
    this.lookLater();
    const settings = this.config.settings ?? {};
    // A pool listens for errors only once it has the connection. Until then the statement reports them.
    const ignore = (): void => {};
    this.on('error', ignore);
    try {
      const { rows } = await this.query<{ pid: number; settings: string[] }>(SET_UP, [
        Object.keys(settings),
        Object.values(settings),
      ]);
      this.backend = rows[0]!.pid;
    } catch (error) {
      this.socket.destroy();
      throw error;
    }
    this.off('error', ignore);
  }

  private get socket(): Socket {
    return this.connection.stream as Socket;
  }

  private lookLater(): void {
    if (!this.socket.destroyed) setTimeout(() => void this.look(), LOOK_EVERY_MS).unref();
  }

  private async look(): Promise<void> {
    // The client has asked to close the connection, and the server has not answered.
    if (this.socket.writableEnded) return void this.socket.destroy();
    this.silentFor = this.isSilent() ? this.silentFor + LOOK_EVERY_MS : 0;
    this.bytesRead = this.socket.bytesRead;
    if (this.silentFor > 0 && !(await this.isBackendWorking()) && this.isOverdue()) {
      this.socket.destroy(new Error('The connection to the database has gone silent.'));
    }
    this.lookLater();
  }

  private isSilent(): boolean {
    return !this.readyForQuery && this.socket.bytesRead === this.bytesRead;
  }

  /** One check without an answer proves nothing, since the statement may only just have been sent. */
  private isOverdue(): boolean {
    return (
      this.isSilent() && this.silentFor > LOOK_EVERY_MS + this.socket.writableLength / SLOWEST_BYTES_PER_MS
    );
  }

  private async isBackendWorking(): Promise<boolean> {
    const inquirer = new TlsClient({ ...this.config, query_timeout: CONNECT_LIMIT_MS }).on('error', () => {});
    try {
      await inquirer.connect();
      const { rows } = await inquirer.query<{ isWorking: boolean; stalled: string[]; ended: boolean[] }>(
        INQUIRY,
        [this.backend, this.stalled],
      );
      this.stalled = rows[0]!.stalled;
      return rows[0]!.isWorking;
    } catch (error) {
      // A database that refuses a new connection is still reachable, and may be working on the statement.
      return error instanceof pg.DatabaseError;
    } finally {
      void inquirer.end();
      inquirer.connection.stream.destroy();
    }
  }
}
