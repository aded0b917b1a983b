import pg from 'pg';
import { connectionConfig } from '../../database/connection';

/** The log stores that hold logs of this database. It is not migrated, so it may be an earlier version's. */
export async function logStoresInUse(databaseUrl: string): Promise<string[]> {
  const client = new pg.Client(connectionConfig(databaseUrl));
  await client.connect();
  try {
    if ((await client.query("SELECT FROM pg_tables WHERE tablename = 'log_object'")).rowCount === 0)
      return [];
    const { rows } = await client.query<{ store: string }>(
      'SELECT DISTINCT store FROM log_object WHERE NOT is_removed ORDER BY store',
    );
    return rows.map(({ store }) => store);
  } finally {
    await client.end();
  }
}
