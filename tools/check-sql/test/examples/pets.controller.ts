import type { Queryable } from '@daywheel/engine/database/connection';

export function list(db: Queryable) {
  // A controller holds no SQL
  return db.query('SELECT id FROM pet');
}
