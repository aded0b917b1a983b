import pg from 'pg';
import { addressConfig } from '@daywheel/connectors/postgres/ssl-mode';
import { STALL_LIMIT, WatchedClient, type WatchedConfig } from './watched-client';

const { INT8, DATE } = pg.types.builtins;

/** Ids and times fit a double, and a date stays text so that no time zone can touch it. */
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(DATE, String);

const SESSION = {
  jit: 'off',
  DateStyle: 'ISO',
  idle_in_transaction_session_timeout: STALL_LIMIT,
  // So that the sessions of a machine that has vanished do not use up the database's connections.
  tcp_keepalives_idle: '30',
  tcp_keepalives_interval: '5',
};

type Config = pg.PoolConfig & WatchedConfig;

export function connectionConfig(url: string, settings: Record<string, string> = {}): Config {
  return {
    ...addressConfig(url),
    Client: WatchedClient,
    types,
    application_name: 'daywheel',
    settings: { ...SESSION, ...settings },
  };
}

export function poolConfig(url: string, max: number, settings?: Record<string, string>): Config {
  return { ...connectionConfig(url, settings), max, connectionTimeoutMillis: 10_000 };
}

/** Whatever can run SQL: the engine for reads, a transaction for changes. */
export interface Queryable {
  query<Row>(sql: string, params?: unknown[]): Promise<Row[]>;
  /** For a query that gives many items in one row. A plan's snapshot has it, and lowers the limit to what it allows. */
  readUpTo?<Items extends { size: number }>(
    limit: number,
    read: (limit: number) => Promise<Items>,
  ): Promise<Items>;
}

type Columns<Row, Keys extends (keyof Row)[]> = { [Position in keyof Keys]: (Row[Keys[Position]] | null)[] };

/** Turns rows into one array per column, the shape that `unnest` takes. */
export function columns<Row, Keys extends (keyof Row)[]>(
  rows: readonly Row[],
  ...keys: Keys
): Columns<Row, Keys> {
  return keys.map((key) => rows.map((row) => row[key] ?? null)) as Columns<Row, Keys>;
}
