// Cuts stretches into shorter ones, so that what is true of the first slot of each is true of them all. The work
// follows the instances that exist in a stretch, and not its length. Within a stretch, slots are numbered from 0.
import { ENDED } from '../../database/ended-states';
import { SCHEDULE_GROUP } from '../run-groups';
import { coversSlot } from './slot-result';
import { awaitsTime } from './stored';

/** `runs` gives ranges of the numbers of the stretch `d`. */
const cut = (stretches: string, runs: string): string => `(
  SELECT d.range_row, d.place + piece.skipped AS place, d.instance_id, d.upstream_id, d.run_group_id,
    d.slot_time + piece.skipped * d.step AS slot_time, d.awaited_time + piece.skipped * d.step AS awaited_time,
    d.step, piece.slots, d.met, d.waived, d.missing, d.on_previous
  FROM ${stretches} d, LATERAL (
    SELECT 0, 1 WHERE d.slots = 1
    UNION ALL SELECT lower(run), upper(run) - lower(run) FROM (${runs} OFFSET 0) runs (run) WHERE d.slots > 1
  ) piece (skipped, slots))`;

const IN_STRETCH = `seen.task_id = d.upstream_id AND ${awaitsTime('seen.plan_time')}`;
const NUMBER = '((seen.plan_time - d.awaited_time) / d.step)::int';
const AT = `int4range(${NUMBER}, ${NUMBER} + 1)`;
const IS_OWN = 'seen.run_group_id = d.run_group_id';
const WHOLE = 'int4multirange(int4range(0, d.slots))';

const numbersWhere = (condition: string): string =>
  `coalesce(range_agg(${AT}) FILTER (WHERE ${condition}), '{}')`;

/** How many slots of the stretch lie before this time. A null time has none before it. */
const countBefore = (time: string): string =>
  `least(d.slots, greatest(0, (${time} - d.awaited_time + d.step - 1) / d.step))::int`;

/** The numbers of the slots before the time in this column of the upstream task. */
const before = (column: string): string =>
  `(SELECT int4multirange(int4range(0, ${countBefore(column)})) FROM task WHERE id = d.upstream_id)`;

/** Keeps the slots from `first` to `last`. */
export const cutToTimes = (stretches: string, first: string, last: string): string => `(
  SELECT * FROM ${cut(stretches, `SELECT int4range(${countBefore(first)}, ${countBefore(`${last} + 1`)})`)} d
  WHERE d.slots > 0 AND d.slot_time BETWEEN ${first} AND ${last})`;

const INSTANCES_AND_GAPS = `
  SELECT ${AT} FROM task_instance seen WHERE ${IN_STRETCH} AND ${IS_OWN}
  UNION ALL SELECT unnest(side) FROM (
    SELECT ${WHOLE} - ${numbersWhere(IS_OWN)} AS absent, ${before('generated_until')} AS generated
    FROM task_instance seen WHERE ${IN_STRETCH}
  ) found, unnest(ARRAY[absent * generated, absent - generated]) side`;

/** Each result is one slot, or else slots that have no instance and that generation has all or none gone past. */
export const cutAtInstances = (stretches: string): string => cut(stretches, INSTANCES_AND_GAPS);

// These are the facts that `slotResult` reads. A slot that failed or was skipped, or that retention remembers, stands
// alone, because its verdict depends on its history or on its neighbours.
const ALIKE = `
  SELECT run FROM (
    SELECT ${numbersWhere(`${IS_OWN} AND seen.state = 'succeeded'`)} AS succeeded,
      ${numbersWhere(`${IS_OWN} AND seen.state NOT IN ${ENDED}`)} AS pending,
      ${numbersWhere(`${IS_OWN} AND seen.state IN ('failed', 'skipped')`)} AS stopped,
      ${numbersWhere(`NOT ${IS_OWN} AND seen.state = 'succeeded' AND ${coversSlot('seen')}`)} AS filled
    FROM task_instance seen WHERE ${IN_STRETCH}
  ) instances, LATERAL (
    SELECT ${numbersWhere(`d.run_group_id = ${SCHEDULE_GROUP}`)} AS remembered, ${before('pruned_before')} AS pruned
    FROM removed_slot seen WHERE ${IN_STRETCH}
  ) removed, LATERAL (SELECT ${WHOLE} - succeeded - pending - stopped - remembered AS absent OFFSET 0) rest,
  LATERAL (
    SELECT unnest(alike) FROM unnest(ARRAY[
      succeeded, pending, absent * filled * pruned, absent * filled - pruned, (absent - filled) * pruned, absent - filled - pruned
    ]) alike
    UNION ALL SELECT int4range(one, one + 1)
    FROM unnest(stopped + (remembered - succeeded - pending)) apart, generate_series(lower(apart), upper(apart) - 1) one
  ) runs (run)`;

/** The slots of each result all get the same verdict, so that only the first need be judged. */
export const cutByVerdict = (stretches: string): string => cut(stretches, ALIKE);
