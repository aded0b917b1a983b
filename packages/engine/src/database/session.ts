import type { DataSource } from 'typeorm';
import type { Queryable } from './connection';

/** Lends one of the pool's connections, for statements that belong together. */
export async function inSession<T>(orm: DataSource, work: (db: Queryable) => Promise<T>): Promise<T> {
  const runner = orm.createQueryRunner();
  try {
    return await work({
      query: async <Row>(sql: string, params: unknown[] = []) =>
        (await runner.query(sql, params, true)).records as Row[],
    });
  } finally {
    await runner.release();
  }
}
