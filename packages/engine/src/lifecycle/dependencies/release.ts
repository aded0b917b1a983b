import { idsOf } from '@daywheel/core/ids-of';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';
import { JOIN_AWAITED } from './awaited';

export interface SlotKey {
  taskId: number;
  planTime: number;
  runGroupId: number;
}

/** The instance `i` is waiting to start, or gave up waiting. */
export const NOT_STARTED =
  "(i.state IN ('waiting', 'queued', 'retrying', 'paused') OR i.reason IS NOT DISTINCT FROM 'wait_timeout')";

const SLOTS = 'unnest($2::int[], $3::bigint[], $4::bigint[]) AS slot (task_id, plan_time, run_group_id)';
const AWAITS_SLOT =
  'd.upstream_id = slot.task_id AND d.awaited_time = slot.plan_time AND d.run_group_id = slot.run_group_id';

/**
 * Keeps `instance.unmet` equal to the number of its unmet dependencies, given `changed (instance_id, step)`,
 * and returns the instances that became free or blocked. A backfill's instance does not time out while it is
 * blocked, so its wait starts again here.
 */
const RECOUNT = `
  counted AS (
    UPDATE instance i SET unmet = i.unmet + c.step,
      wait_since = CASE WHEN i.kind = 'backfill' THEN $1::bigint ELSE i.wait_since END
    FROM (SELECT instance_id, sum(step)::int AS step FROM changed GROUP BY instance_id) c
    WHERE i.id = c.instance_id AND c.step <> 0
    RETURNING i.id, i.unmet, c.step
  )
  SELECT id FROM counted WHERE unmet IN (0, step)`;

const RELEASE: Statement = {
  name: 'release',
  text: `WITH changed AS (
    UPDATE dependency d SET met = true FROM ${SLOTS} WHERE ${AWAITS_SLOT} AND NOT d.met
    RETURNING d.instance_id, -1 AS step
  ), ${RECOUNT}`,
};

/** An instance that has started is not checked again until it is rerun. */
function recheckStatement(name: string, chosen: string): Statement {
  const text = `WITH checked AS MATERIALIZED (
    SELECT d.instance_id, d.upstream_id, d.slot_time, d.met AS was_met, verdict.met,
      coalesce(target.plan_time, d.slot_time) AS awaited_time
    FROM (${chosen}) d ${JOIN_AWAITED}
    WHERE (SELECT ${NOT_STARTED} FROM instance i WHERE id = d.instance_id)
      AND (verdict.met <> d.met OR target.plan_time <> d.awaited_time)
  ), changed AS (
    UPDATE dependency d SET met = c.met, awaited_time = c.awaited_time
    FROM checked c WHERE (d.instance_id, d.upstream_id, d.slot_time) = (c.instance_id, c.upstream_id, c.slot_time)
    RETURNING d.instance_id, c.was_met::int - c.met::int AS step
  ), ${RECOUNT}`;
  return { name, text };
}

const RECHECK_AWAITING = recheckStatement(
  'recheck_awaiting',
  `SELECT DISTINCT d.* FROM ${SLOTS} JOIN dependency d ON ${AWAITS_SLOT}`,
);
const RECHECK_OWN = recheckStatement(
  'recheck_own',
  'SELECT DISTINCT d.* FROM unnest($2::bigint[]) AS own (id) JOIN dependency d ON d.instance_id = own.id',
);

async function changedBy(tx: Tx, statement: Statement, values: unknown[][]): Promise<number[]> {
  if (values[0]?.length === 0) return [];
  return idsOf(await tx.run<{ id: number }>(statement, [tx.now, ...values]));
}

/** Meets the dependencies on slots that have just succeeded. Returns the instances that this frees. */
export function release(tx: Tx, slots: SlotKey[]): Promise<number[]> {
  return changedBy(tx, RELEASE, columns(slots, 'taskId', 'planTime', 'runGroupId'));
}

/** Judges afresh the dependencies on these slots. Returns the instances that became free or blocked. */
export function recheckAwaiting(tx: Tx, slots: SlotKey[]): Promise<number[]> {
  return changedBy(tx, RECHECK_AWAITING, columns(slots, 'taskId', 'planTime', 'runGroupId'));
}

/** Judges afresh the dependencies of these instances. Returns those that became free or blocked. */
export function recheckOwn(tx: Tx, ids: number[]): Promise<number[]> {
  return changedBy(tx, RECHECK_OWN, [ids]);
}
