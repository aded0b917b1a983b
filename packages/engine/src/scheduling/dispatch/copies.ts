import { PROD } from '@daywheel/core/environment';
import type { Queryable } from '../../database/connection';

/** Orders a project's rows. The first is its original: the one in prod, or else the oldest. */
export const ORIGINAL_FIRST = `environment <> '${PROD}', id`;

/** Pairs of ids, of each project outside prod that meets the condition and of its original, which may be itself. */
export const originalsOf = (condition: string): string => `to_json(ARRAY(
  SELECT ARRAY[copy.id, (SELECT id FROM project WHERE name = copy.name ORDER BY ${ORIGINAL_FIRST} LIMIT 1)]
  FROM project copy WHERE environment <> '${PROD}' AND ${condition}))`;

export async function readOriginals(db: Queryable): Promise<Map<number, number>> {
  const [row] = await db.query<{ pairs: [number, number][] }>(`SELECT ${originalsOf('true')} AS pairs`);
  return new Map(row!.pairs);
}
