import { PLACES } from './stored';

/**
 * Keeps `instance.unmet` equal to the number of its unmet slots, given `changed (instance_id, change)`. A backfill's
 * instance does not time out while it is blocked, so its wait starts again here. $1 is now.
 */
export const RECOUNT = `
  counted AS (
    UPDATE instance i SET unmet = i.unmet + c.change,
      wait_since = CASE WHEN i.kind = 'backfill' THEN $1::bigint ELSE i.wait_since END
    FROM (SELECT instance_id, sum(change)::int AS change FROM changed GROUP BY instance_id) c
    WHERE i.id = c.instance_id AND c.change <> 0
    RETURNING i.id, i.unmet, c.change
  )`;

/** After `RECOUNT`: the instances that became free or blocked. */
export const FREED_OR_BLOCKED = 'SELECT id FROM counted WHERE unmet IN (0, change)';

const LEAVES_RANGE = 'd.now_awaited <> d.slot_time';
const placesWhere = (condition: string): string =>
  `coalesce(range_agg(${PLACES}) FILTER (WHERE ${condition}), '{}')`;

/**
 * Common table expressions that store how stretches now stand, and recount. `revisions` gives the stretches, each
 * once, with `now_met`, `now_waived` and `now_awaited`. A slot that is passed over leaves its range for a row of its own.
 */
export const revise = (revisions: string): string => `
  revised AS MATERIALIZED (${revisions}),
  singles AS (
    UPDATE dependency s SET met = d.now_met, waived = d.now_waived, awaited_time = d.now_awaited FROM revised d
    WHERE d.range_row IS NULL AND (s.instance_id, s.upstream_id, s.slot_time) = (d.instance_id, d.upstream_id, d.slot_time)
  ), passed_over AS (
    INSERT INTO dependency (instance_id, upstream_id, run_group_id, slot_time, awaited_time, met, waived, missing, on_previous)
    SELECT instance_id, upstream_id, run_group_id, slot_time, now_awaited, now_met, now_waived, missing, on_previous
    FROM revised d WHERE range_row IS NOT NULL AND ${LEAVES_RANGE}
  ), by_range AS (
    SELECT range_row, range_agg(${PLACES}) AS touched, ${placesWhere(LEAVES_RANGE)} AS gone,
      ${placesWhere('NOT d.now_met')} AS unmet, ${placesWhere('d.now_waived')} AS waived
    FROM revised d WHERE range_row IS NOT NULL GROUP BY range_row
  ), ranges AS (
    UPDATE dependency_range r SET places = r.places - b.gone,
      unmet = r.unmet - b.touched + b.unmet - b.gone, waived = r.waived - b.touched + b.waived - b.gone
    FROM by_range b WHERE r.ctid = b.range_row AND NOT r.places <@ b.gone
  ), emptied AS (DELETE FROM dependency_range r USING by_range b WHERE r.ctid = b.range_row AND r.places <@ b.gone),
  changed AS (SELECT instance_id, (met::int - now_met::int) * slots AS change FROM revised), ${RECOUNT}`;
