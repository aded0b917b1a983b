import type { Statement, Tx } from '../database/transaction';

/** Not blocked, paused or ended. Only these hold a lane, so a failed day holds up no other. */
export const CAN_PROGRESS =
  "lane IS NOT NULL AND unmet = 0 AND state IN ('waiting', 'queued', 'running', 'retrying')";

const OWN = `FROM instance WHERE origin = $2 AND ${CAN_PROGRESS}`;
const READY = `${OWN} AND NOT admitted AND not_before <= $1`;

const ADMIT: Statement = {
  name: 'admit',
  text: `WITH RECURSIVE limits AS (SELECT days_at_once, max_instances FROM backfill WHERE id = $2::bigint AND status <> 'paused'),
    busy AS MATERIALIZED (SELECT lane, count(*) AS instances ${OWN} AND admitted GROUP BY lane),
    ready (lane) AS (
      SELECT -1 UNION ALL
      SELECT (SELECT lane ${READY} AND lane > ready.lane ORDER BY lane LIMIT 1) FROM ready WHERE lane IS NOT NULL
    ),
    open AS (
      SELECT lane FROM busy UNION ALL (
        SELECT lane FROM ready WHERE lane >= 0 AND lane <> ALL(ARRAY(SELECT lane FROM busy))
        LIMIT greatest(0, (SELECT days_at_once FROM limits) - (SELECT count(*) FROM busy))
      )
    )
    UPDATE instance SET admitted = true, wait_since = $1 WHERE EXISTS (SELECT FROM limits) AND id = ANY(ARRAY(
      SELECT id ${READY} AND lane = ANY(ARRAY(SELECT lane FROM open)) ORDER BY lane, plan_time
      LIMIT (SELECT greatest(0, coalesce(max_instances, 1e9) - (SELECT coalesce(sum(instances), 0) FROM busy))::bigint FROM limits)
    )) RETURNING id`,
};

/**
 * Lets in the instances that are free to run, as far as each backfill's lanes and cap allow. A lane is one day of
 * the backfilled task, with what follows from it. The caller reconsiders the instances returned.
 */
export async function admit(tx: Tx, backfillIds: number[]): Promise<number[]> {
  const admitted = await Promise.all(
    [...new Set(backfillIds)].map((id) => tx.run<{ id: number }>(ADMIT, [tx.now, id])),
  );
  return admitted.flat().map(({ id }) => id);
}
