import type { Queryable } from '../../database/connection';

/** The id of a workflow step's run. Any other instance stands for itself. */
export async function runOrSelf(db: Queryable, id: number): Promise<number> {
  const [step] = await db.query<{ id: number }>('SELECT run_id AS id FROM step WHERE id = $1', [id]);
  return step?.id ?? id;
}
