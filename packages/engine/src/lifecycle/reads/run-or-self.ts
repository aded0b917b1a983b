import type { Queryable } from '../../database/connection';

/** The id of a workflow step's run. Any other instance stands for itself. `id` is SQL, and must not be a bare `id`. */
export const runOrSelfOf = (id: string): string =>
  `coalesce((SELECT run_id FROM step WHERE id = ${id}), ${id})`;

export async function runOrSelf(db: Queryable, id: number): Promise<number> {
  const [run] = await db.query<{ id: number }>(`SELECT ${runOrSelfOf('$1::bigint')} AS id`, [id]);
  return run!.id;
}
