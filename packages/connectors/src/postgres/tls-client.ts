import type { ConnectionOptions } from 'node:tls';
import pg from 'pg';

/** The options for TLS, or `false` to go without. */
export type Encryption = ConnectionOptions | false;

export interface TlsClientConfig extends pg.ClientConfig {
  /** What to try, in order. It is asked at each connection, so that renewed certificates are read. */
  encryptions?: () => Encryption[];
}

type Connected = (error: Error | null) => void;

/** A client that, as libpq does, connects again with or without TLS when the server turns the first way down. */
export class TlsClient extends pg.Client {
  /** The server's process, or a number that a pooler made up. */
  declare readonly processID: number;
  declare readonly secretKey: number;
  declare private readonly sslNegotiation: string;
  private mayTryAnotherWay = false;

  constructor(protected readonly config: TlsClientConfig = {}) {
    super({ ...config, ssl: true });
  }

  override connect(): Promise<this>;
  override connect(callback: (error: Error) => void): void;
  override connect(callback: (error: null, client: pg.Client) => void): void;
  override connect(callback?: unknown): Promise<this> | void {
    const opening = this.open().then(() => this);
    if (!callback) return opening;
    opening.then(() => (callback as Connected)(null), callback as Connected);
  }

  protected async open(): Promise<void> {
    const isSocket = this.host.startsWith('/');
    const [first = false, second] = isSocket ? [] : (this.config.encryptions?.() ?? []);
    try {
      await this.connectWith(first);
    } catch (error) {
      if (second === undefined || !this.mayTryAnotherWay) throw error;
      await this.connectWith(second).catch((later: Error) => {
        throw likelierCause(error as Error, later);
      });
    }
  }

  /** The driver connects only once, so its connection and its record of that are replaced. */
  private async connectWith(ssl: Encryption): Promise<void> {
    this.connection
      .removeAllListeners()
      .on('error', () => {})
      .stream.destroy();
    const options = { ssl, keepAlive: true, sslNegotiation: this.sslNegotiation };
    const connection = new pg.Connection(options);
    Object.assign(this, { connection, ssl, _connecting: false, _connectionError: false, _ended: false });
    connection
      .once('connect', () => (this.mayTryAnotherWay = true))
      .once('authenticationOk', () => (this.mayTryAnotherWay = false));
    try {
      await new Promise<void>((resolve, reject) => {
        super.connect((error: Error | null) => (error ? reject(error) : resolve()));
      });
    } catch (error) {
      if ((error as Error).message === 'timeout expired') this.mayTryAnotherWay = false;
      connection.stream.destroy();
      throw error;
    }
  }
}

/**
 * Chooses the more helpful of two errors. A refusal of TLS or of plain text says less than, for example, a wrong
 * password.
 */
function likelierCause(first: Error, second: Error): Error {
  const isWayClosed = /pg_hba\.conf|does not support SSL|SSL required/.test(first.message);
  const isHandshakeOnly = !(first instanceof pg.DatabaseError) && !second.message.includes('pg_hba.conf');
  const hasNoTls = second.message.includes('does not support SSL');
  return (isWayClosed && !hasNoTls) || isHandshakeOnly ? second : first;
}
