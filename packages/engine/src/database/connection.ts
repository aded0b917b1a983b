import pg from 'pg';

const { INT8, DATE } = pg.types.builtins;

/** Ids and times fit a double, and a date stays text so that no time zone can touch it. */
const types = new pg.TypeOverrides();
types.setTypeParser(INT8, Number);
types.setTypeParser(DATE, String);

export function connectionConfig(url: string): pg.ClientConfig {
  return {
    connectionString: url,
    types,
    application_name: 'daywheel',
    keepAlive: true,
    options: '-c jit=off -c DateStyle=ISO',
  };
}

/** Whatever can run SQL: the engine for reads, a transaction for changes. */
export interface Queryable {
  query<Row>(sql: string, params?: unknown[]): Promise<Row[]>;
}

/** Turns rows into one array per column, the shape that `unnest` takes. */
export function columns<Row>(rows: readonly Row[], ...keys: (keyof Row)[]): unknown[][] {
  return keys.map((key) => rows.map((row) => row[key] ?? null));
}

/** The database is away, full or shutting down: nothing was wrong with the statement itself. */
export function isConnectionFault(error: unknown): boolean {
  if (error instanceof pg.DatabaseError) return /^(08|25006|25P03|53|57|58)/.test(error.code ?? '');
  return error instanceof Error && ('syscall' in error || /connection/i.test(error.message));
}
