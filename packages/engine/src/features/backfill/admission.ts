import { idsOf } from '@daywheel/core/ids-of';
import type { Queryable } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../../lifecycle/tx';

/** Not blocked, paused or ended. Only these hold a lane, so a failed day holds up no other. */
export const CAN_PROGRESS =
  "lane IS NOT NULL AND unmet = 0 AND state IN ('waiting', 'queued', 'running', 'retrying')";

const OWN = `FROM instance WHERE run_group_id = $2 AND ${CAN_PROGRESS}`;
const READY = `${OWN} AND NOT admitted AND not_before <= $1`;
const BUSY = `${OWN} AND admitted`;

/** After a first row of -1, the lanes of these instances: one look-up for each lane, however many it holds. */
const lanes = (name: string, instances: string): string => `${name} (lane) AS (
  SELECT -1 UNION ALL
  SELECT (SELECT lane ${instances} AND lane > ${name}.lane ORDER BY lane LIMIT 1) FROM ${name} WHERE lane IS NOT NULL
)`;

/** Those that are left over are admitted by the backfill's job, in later turns. */
const ADMITTED_PER_TURN = 400;
/** The transaction may be a worker's exchange, for which other projects are waiting. */
export const ADMITTED_IN_PASSING = 100;

export const BACKFILL_JOB = 'backfill';

/** The failures of a cancelled backfill can still be rerun. */
const ADMISSIBLE = `WITH RECURSIVE limits AS (
    SELECT days_at_once, max_instances FROM backfill WHERE id = $2::bigint AND status IN ('running', 'cancelled')
  ),
  ${lanes('taken', BUSY)}, busy AS (SELECT lane FROM taken WHERE lane >= 0), ${lanes('ready', READY)},
  open AS (
    SELECT lane FROM busy UNION ALL (
      SELECT lane FROM ready WHERE lane >= 0 AND lane <> ALL(ARRAY(SELECT lane FROM busy))
      LIMIT greatest(0, (SELECT days_at_once FROM limits) - (SELECT count(*) FROM busy))
    ) ORDER BY lane
  ),
  room AS (
    SELECT least($3::int,
      CASE WHEN max_instances IS NOT NULL THEN greatest(0, max_instances - (SELECT count(*) ${BUSY})) END) FROM limits
  )
  SELECT id FROM open, LATERAL (SELECT id ${READY} AND lane = open.lane ORDER BY plan_time, id LIMIT (TABLE room)) own
  WHERE EXISTS (SELECT FROM limits, ready WHERE ready.lane >= 0) LIMIT (TABLE room)`;

const ADMIT: Statement = {
  name: 'admit',
  text: `UPDATE instance SET admitted = true, wait_since = $1 WHERE id = ANY(ARRAY(${ADMISSIBLE})) RETURNING id`,
};

/** Needs no lock. */
export async function hasAdmissible(db: Queryable, now: number, backfillId: number): Promise<boolean> {
  return (await db.query(ADMISSIBLE, [now, backfillId, 1])).length > 0;
}

/**
 * Lets in the instances that are free to run, as far as each backfill's lanes and cap allow. A lane is one day of
 * the backfilled task, with what follows from it. The caller reconsiders the instances returned.
 */
export async function admit(tx: Tx, backfillIds: number[], most = ADMITTED_PER_TURN): Promise<number[]> {
  const admitted = await Promise.all(
    [...new Set(backfillIds)].map(async (id) => {
      const rows = await tx.run<{ id: number }>(ADMIT, [tx.now, id, most]);
      if (rows.length === most) tx.jobs.push({ kind: BACKFILL_JOB, id });
      return rows;
    }),
  );
  return idsOf(admitted.flat());
}
