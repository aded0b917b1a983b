import type { DataSource, QueryRunner } from 'typeorm';
import type { Queryable } from './connection';

const through = (runner: QueryRunner): Queryable => ({
  query: async <Row>(sql: string, params: unknown[] = []) =>
    (await runner.query(sql, params, true)).records as Row[],
});

/** Lends one of the pool's connections, for statements that belong together. */
export async function inSession<T>(orm: DataSource, work: (db: Queryable) => Promise<T>): Promise<T> {
  const runner = orm.createQueryRunner();
  try {
    return await work(through(runner));
  } finally {
    await runner.release();
  }
}

/** A transaction without the writer's lock, which must change no instance. */
export function inTransaction<T>(orm: DataSource, work: (db: Queryable) => Promise<T>): Promise<T> {
  return orm.transaction(({ queryRunner }) => work(through(queryRunner!)));
}
