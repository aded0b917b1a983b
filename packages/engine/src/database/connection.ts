import pg from 'pg';
import { STALL_LIMIT, WatchedClient } from './watched-client';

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

export function connectionConfig(url: string, settings: Record<string, string> = {}): pg.PoolConfig {
  return {
    Client: WatchedClient,
    connectionString: url,
    types,
    application_name: 'daywheel',
    keepAlive: true,
    options: Object.entries({ ...SESSION, ...settings })
      .map(([name, value]) => `-c ${name}=${value}`)
      .join(' '),
  };
}

export function poolConfig(url: string, max: number): pg.PoolConfig {
  return { ...connectionConfig(url), max, connectionTimeoutMillis: 10_000 };
}

/** Whatever can run SQL: the engine for reads, a transaction for changes. */
export interface Queryable {
  query<Row>(sql: string, params?: unknown[]): Promise<Row[]>;
}

/** Turns rows into one array per column, the shape that `unnest` takes. */
export function columns<Row>(rows: readonly Row[], ...keys: (keyof Row)[]): unknown[][] {
  return keys.map((key) => rows.map((row) => row[key] ?? null));
}
