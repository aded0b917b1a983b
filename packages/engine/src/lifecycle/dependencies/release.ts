import { idsOf } from '@daywheel/core/ids-of';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import type { Tx } from '../tx';
import { JOIN_AWAITED } from './awaited';
import { cutByVerdict } from './cuts';
import { FREED_OR_BLOCKED, RECOUNT, revise } from './revise';
import { dependenciesOf, dependenciesOn, PLACES, rangesOnSlot } from './stored';

export interface SlotKey {
  taskId: number;
  planTime: number;
  runGroupId: number;
}

/** The instance `i` is waiting to start, or gave up waiting. */
export const NOT_STARTED =
  "(i.state IN ('waiting', 'queued', 'retrying', 'paused') OR i.reason IS NOT DISTINCT FROM 'wait_timeout')";

const SLOTS = 'unnest($2::int[], $3::bigint[], $4::bigint[]) AS slot (task_id, plan_time, run_group_id)';

const RELEASE: Statement = {
  name: 'release',
  text: `WITH singles AS (
    UPDATE dependency d SET met = true FROM ${SLOTS}
    WHERE d.upstream_id = slot.task_id AND d.awaited_time = slot.plan_time AND d.run_group_id = slot.run_group_id AND NOT d.met
    RETURNING d.instance_id
  ), in_ranges AS (
    SELECT DISTINCT range_row, place, slots, instance_id
    FROM ${SLOTS}, LATERAL (${rangesOnSlot('slot', 'slot.run_group_id')} OFFSET 0) d WHERE NOT met
  ), ranges AS (
    UPDATE dependency_range r SET unmet = r.unmet - met.places
    FROM (SELECT range_row, range_agg(${PLACES}) AS places FROM in_ranges d GROUP BY range_row) met WHERE r.ctid = met.range_row
  ), changed AS (SELECT instance_id, -1 AS change FROM singles UNION ALL SELECT instance_id, -1 FROM in_ranges),
  ${RECOUNT} ${FREED_OR_BLOCKED}`,
};

/** An instance that has started is not checked again until it is rerun. */
const isOpen = (id: string): string => `(SELECT ${NOT_STARTED} FROM instance i WHERE i.id = ${id})`;

function recheckStatement(name: string, stretches: string): Statement {
  const revisions = `
    SELECT d.*, verdict.met AS now_met, d.waived AS now_waived, coalesce(target.plan_time, d.slot_time) AS now_awaited
    FROM (${stretches}) d ${JOIN_AWAITED} WHERE verdict.met <> d.met OR target.plan_time <> d.awaited_time`;
  return { name, text: `WITH ${revise(revisions)} ${FREED_OR_BLOCKED}` };
}

const RECHECK_AWAITING = recheckStatement(
  'recheck_awaiting',
  `SELECT DISTINCT d.* FROM ${SLOTS}, LATERAL ${dependenciesOn('slot')} d WHERE ${isOpen('d.instance_id')}`,
);
const RECHECK_OWN = recheckStatement(
  'recheck_own',
  `SELECT d.* FROM (SELECT DISTINCT id FROM unnest($2::bigint[]) AS given (id) WHERE ${isOpen('given.id')}) own,
    LATERAL ${cutByVerdict(dependenciesOf('own.id'))} d OFFSET 0`,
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
