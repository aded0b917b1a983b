import type { Queryable } from '@daywheel/engine/database/connection';

/** A standby answers queries, but takes no work. */
export async function isWritable(db: Queryable): Promise<boolean> {
  return (await db.query('SELECT FROM installation WHERE NOT pg_is_in_recovery()')).length > 0;
}
