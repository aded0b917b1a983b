import type { Duty } from '../../runtime/duty';
import type { Engine } from '../../runtime/engine';

const KEY = 'project_id, plan_date, plan_hour, kind, state, end_quarter';

const FOLD = `WITH changes AS (DELETE FROM tally_change RETURNING *)
  INSERT INTO tally_total SELECT ${KEY}, sum(count) FROM changes GROUP BY ${KEY} ORDER BY ${KEY}
  ON CONFLICT (${KEY}) DO UPDATE SET count = tally_total.count + excluded.count RETURNING count`;

/** Adds the changes up, which keeps the view `tally` quick to read. Its sums are the same before and after. */
export async function foldTally(engine: Engine): Promise<void> {
  const totals = await engine.query<{ count: number }>(FOLD);
  if (totals.some(({ count }) => count === 0)) await engine.query('DELETE FROM tally_total WHERE count = 0');
}

export const tally: Duty = { name: 'tally', every: 10_000, run: foldTally };
