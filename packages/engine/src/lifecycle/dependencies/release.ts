import { idsOf } from '@daywheel/core/ids-of';
import { columns } from '../../database/connection';
import type { Statement } from '../../database/transaction';
import { deferToTimers } from '../transitions/deferrals';
import type { Tx } from '../tx';
import { JOIN_AWAITED } from './awaited';
import { concernedAmong, concernedBySlots, judgeConcerned } from './conditions';
import { cutByVerdict, cutToTimes } from './cuts';
import { FREED_OR_BLOCKED, RECOUNT, revise } from './revise';
import { dependenciesOf, dependenciesOn, NOT_STARTED, PLACES, rangesOnSlot, STRETCH_COLUMNS } from './stored';

export interface SlotKey {
  taskId: number;
  planTime: number;
  runGroupId: number;
}

const SLOTS = 'unnest($2::int[], $3::bigint[], $4::bigint[]) AS slot (task_id, plan_time, run_group_id)';

/**
 * One round meets at most this many single dependencies, and as many in ranges, the oldest first. It is above the
 * number of successes, or a batch with one downstream each would seem to have more.
 */
const RELEASED_AT_ONCE = 'greatest(550, cardinality($2) + 1)';

/** A row without an id says that there may be more. */
type Released = { id: number | null };

const releaseStatement = (name: string, slots: string): Statement => ({
  name,
  text: `WITH slot AS (${slots}), singles AS (
    UPDATE dependency d SET met = true FROM (
      SELECT one.row FROM slot, LATERAL (
        SELECT ctid AS row, instance_id FROM dependency
        WHERE upstream_id = slot.task_id AND awaited_time = slot.plan_time AND run_group_id = slot.run_group_id AND NOT met OFFSET 0
      ) one ORDER BY one.instance_id LIMIT ${RELEASED_AT_ONCE}
    ) oldest WHERE d.ctid = oldest.row RETURNING d.instance_id
  ), in_ranges AS (
    SELECT DISTINCT range_row, place, slots, instance_id
    FROM slot, LATERAL (${rangesOnSlot('slot', 'slot.run_group_id')} OFFSET 0) d WHERE NOT met
    ORDER BY instance_id LIMIT ${RELEASED_AT_ONCE}
  ), ranges AS (
    UPDATE dependency_range r SET unmet = r.unmet - met.places
    FROM (SELECT range_row, range_agg(${PLACES}) AS places FROM in_ranges d GROUP BY range_row) met WHERE r.ctid = met.range_row
  ), changed AS (SELECT instance_id, -1 AS change FROM singles UNION ALL SELECT instance_id, -1 FROM in_ranges),
  ${RECOUNT} ${FREED_OR_BLOCKED} UNION ALL (SELECT NULL FROM changed OFFSET ${RELEASED_AT_ONCE} - 1 LIMIT 1)`,
});
const RELEASE = releaseStatement('release', `SELECT * FROM ${SLOTS}`);
const RELEASE_AFTER_ATTEMPTS = releaseStatement(
  'release_after_attempts',
  `SELECT task_id, plan_time, run_group_id FROM instance
   WHERE id = ANY(ARRAY(SELECT instance_id FROM attempt WHERE id = ANY($2::bigint[])))
     AND (state = 'succeeded' AND parent_id IS NULL) IS TRUE`,
);

/** An instance that has started is not checked again until it is rerun. */
const isOpen = (id: string): string => `(SELECT ${NOT_STARTED} FROM instance i WHERE i.id = ${id})`;

/** The revisions of those stretches whose verdict has changed. */
const judged = (stretches: string): string => `
  SELECT d.*, verdict.met AS now_met, d.waived AS now_waived, coalesce(target.plan_time, d.slot_time) AS now_awaited
  FROM (${stretches} OFFSET 0) d ${JOIN_AWAITED} WHERE verdict.met <> d.met OR target.plan_time <> d.awaited_time`;

const RECHECK_AWAITING: Statement = {
  name: 'recheck_awaiting',
  text: `WITH ${revise(
    judged(
      `SELECT DISTINCT d.* FROM ${SLOTS}, LATERAL ${dependenciesOn('slot')} d WHERE ${isOpen('d.instance_id')}`,
    ),
  )} ${FREED_OR_BLOCKED}`,
};

/** Judging a range reads the instances in it. This many take about as long as the writer should be held. */
const SLOTS_JUDGED_AT_ONCE = 20_000;

// Ranges past the limit count as unmet until `judgeDeferred` comes to them. A row without an id says that there are some.
const RECHECK_OWN: Statement = {
  name: 'recheck_own',
  text: `WITH own AS MATERIALIZED (
    SELECT d.*, slots > 1 AND sum(slots) FILTER (WHERE slots > 1) OVER (ROWS UNBOUNDED PRECEDING) > ${SLOTS_JUDGED_AT_ONCE} AS is_deferred
    FROM (SELECT DISTINCT id FROM unnest($2::bigint[]) AS given (id) WHERE ${isOpen('given.id')}) waiting,
      LATERAL ${dependenciesOf('waiting.id')} d
  ), deferred AS (
    INSERT INTO unjudged_range (instance_id, upstream_id, first_time, last_time, slots)
    SELECT instance_id, upstream_id, slot_time + skipped * step, slot_time + (skipped + part.slots - 1) * step, part.slots
    FROM own, generate_series(0, own.slots - 1, ${SLOTS_JUDGED_AT_ONCE}) skipped,
      LATERAL (SELECT least(own.slots - skipped, ${SLOTS_JUDGED_AT_ONCE}) AS slots) part
    WHERE is_deferred RETURNING id
  ), ${revise(`${judged(`SELECT * FROM ${cutByVerdict('(SELECT * FROM own WHERE NOT is_deferred)')} d`)}
    UNION ALL SELECT ${STRETCH_COLUMNS}, false, false, awaited_time FROM own WHERE is_deferred AND met AND NOT waived`)}
  ${FREED_OR_BLOCKED} UNION ALL SELECT NULL WHERE EXISTS (SELECT FROM deferred)`,
};

const TAKE_DEFERRED = `DELETE FROM unjudged_range WHERE id = ANY(ARRAY(
    SELECT id FROM (
      SELECT id, sum(slots) OVER (ORDER BY id) AS total FROM (SELECT id, slots FROM unjudged_range ORDER BY id LIMIT 32) oldest
    ) summed WHERE total <= ${SLOTS_JUDGED_AT_ONCE}
  )) RETURNING instance_id AS id, upstream_id AS "upstreamId", first_time AS first, last_time AS last`;

const ON_UPSTREAM = `(SELECT * FROM ${dependenciesOf('$2::bigint')} d WHERE upstream_id = $3::int)`;

const JUDGE_DEFERRED: Statement = {
  name: 'judge_deferred',
  text: `WITH ${revise(judged(`SELECT * FROM ${cutByVerdict(cutToTimes(ON_UPSTREAM, '$4::bigint', '$5::bigint'))} d`))}
    ${FREED_OR_BLOCKED}`,
};

/**
 * Meets the dependencies on the slots of instances that have succeeded, and returns the instances that this frees.
 * If there are too many, the successes are left to the timers, which release the rest.
 */
export async function release(tx: Tx, succeeded: (SlotKey & { id: number })[]): Promise<number[]> {
  if (succeeded.length === 0) return [];
  const slots = columns(succeeded, 'taskId', 'planTime', 'runGroupId');
  return freedBy(tx, await tx.run<Released>(RELEASE, [tx.now, ...slots]), succeeded);
}

/**
 * Meets the dependencies on those of these attempts' instances that have succeeded by the time it runs. So it can
 * share a round trip with the statement that ends them. Pass its rows to `freedBy`.
 */
export async function releaseAfterAttempts(tx: Tx, attemptIds: number[]): Promise<Released[]> {
  return attemptIds.length > 0 ? tx.run<Released>(RELEASE_AFTER_ATTEMPTS, [tx.now, attemptIds]) : [];
}

export async function freedBy(
  tx: Tx,
  rows: Released[],
  succeeded: (SlotKey & { id: number })[],
): Promise<number[]> {
  if (rows.some(({ id }) => id === null)) await deferToTimers(tx, succeeded);
  return rows.flatMap(({ id }) => id ?? []);
}

/** Judges afresh the dependencies on these slots. Returns the instances that became free or blocked. */
export async function recheckAwaiting(tx: Tx, slots: SlotKey[]): Promise<number[]> {
  if (slots.length === 0) return [];
  const keys = columns(slots, 'taskId', 'planTime', 'runGroupId');
  const [concerned, rows] = await Promise.all([
    concernedBySlots(tx, slots),
    tx.run<{ id: number }>(RECHECK_AWAITING, [tx.now, ...keys]),
  ]);
  return [...idsOf(rows), ...(await judgeConcerned(tx, concerned))];
}

/** Judges afresh the dependencies of these instances. Returns those that became free or blocked. */
export async function recheckOwn(tx: Tx, ids: number[]): Promise<number[]> {
  if (ids.length === 0) return [];
  const [rows, concerned] = await Promise.all([
    tx.run<{ id: number | null }>(RECHECK_OWN, [tx.now, ids]),
    concernedAmong(tx, ids),
  ]);
  if (rows.some(({ id }) => id === null)) tx.signals.add('duties');
  return [...rows.flatMap(({ id }) => id ?? []), ...(await judgeConcerned(tx, concerned))];
}

/** Judges the oldest of the ranges that `recheckOwn` left for later. Returns the instances that became free or blocked. */
export async function judgeDeferred(tx: Tx): Promise<number[]> {
  const ranges = await tx.query<{ id: number; upstreamId: number; first: number; last: number }>(
    TAKE_DEFERRED,
  );
  // Two of them may name the same slots, so each has a statement of its own.
  const changed = ranges.map(({ id, upstreamId, first, last }) =>
    tx.run<{ id: number }>(JUDGE_DEFERRED, [tx.now, id, upstreamId, first, last]),
  );
  const rows = (await Promise.all(changed)).flat();
  return [...idsOf(rows), ...(await judgeConcerned(tx, await concernedAmong(tx, idsOf(ranges))))];
}
