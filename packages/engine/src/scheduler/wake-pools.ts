import type { Engine } from '../engine';

/** Pools with queued work, by one index look-up each. */
export async function poolsWithWork(engine: Engine): Promise<string[]> {
  const rows = await engine.query<{ pool: string }>(`
    WITH RECURSIVE found AS (
      SELECT min(pool) AS pool FROM instance WHERE state = 'queued'
      UNION ALL
      SELECT (SELECT min(pool) FROM instance WHERE state = 'queued' AND pool > found.pool) FROM found WHERE pool IS NOT NULL
    ) SELECT pool FROM found WHERE pool IS NOT NULL`);
  return rows.map(({ pool }) => pool);
}

/** Rebuilds the queue from the `queued` rows, mending what a crash or a wiped Redis dropped. */
export async function wakePools(engine: Engine): Promise<void> {
  for (const pool of await poolsWithWork(engine)) engine.queue.wake(pool);
}
