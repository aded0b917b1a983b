import pg from 'pg';
import { connectionConfig, type Queryable } from './connection';

/** For a command that needs the database and no engine. It migrates nothing. */
export async function withConnection<Result>(
  url: string,
  work: (db: Queryable) => Promise<Result>,
): Promise<Result> {
  const client = new pg.Client(connectionConfig(url));
  await client.connect();
  try {
    return await work({
      query: async <Row>(sql: string, params?: unknown[]) => (await client.query(sql, params)).rows as Row[],
    });
  } finally {
    await client.end();
  }
}
