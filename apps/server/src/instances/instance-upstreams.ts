import type { InstanceDetail, UpstreamView } from '@daywheel/core/api/instances';
import type { On } from '@daywheel/core/definition/task';
import { MAX_LISTED } from '@daywheel/core/limits';
import { formatTime } from '@daywheel/core/time/zone';
import { dependenciesOf } from '@daywheel/engine/lifecycle/dependencies/stored';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { FAMILY } from '../tasks/task-families';

const SLOTS_SHOWN = 60;

/** Joins to the dependency `d` the upstream instance `u` that it waits for, if that exists. */
export const JOIN_UPSTREAM = `
  LEFT JOIN LATERAL (
    SELECT id, state FROM task_instance
    WHERE task_id = d.upstream_id AND plan_time = d.awaited_time AND run_group_id = d.run_group_id LIMIT 1
  ) u ON true`;

// A scheduled instance also lists upstream tasks that have no slot in its window. Other kinds list only their stored
// dependencies.
const UPSTREAMS = `
  WITH stretches AS MATERIALIZED (SELECT * FROM ${dependenciesOf('$1::bigint')} d), upstreams AS (
    SELECT id, bool_or(on_previous) AS on_previous, sum(slots) AS total, sum(slots * (NOT met)::int) AS unmet,
      sum(slots * (missing AND NOT met)::int) AS missing
    FROM (
      SELECT upstream_id AS id, slots, met, missing, on_previous FROM stretches
      UNION ALL
      SELECT (link->>'taskId')::int, 0, true, false, false
      FROM task_instance i JOIN version v ON v.id = i.version_id, jsonb_array_elements(v.upstreams) link
      WHERE i.id = $1 AND i.kind = 'scheduled'
    ) links GROUP BY id
  ), listed AS (
    SELECT upstreams.*, p.name AS project, t.name, t.project_id, t.version_id, count(*) OVER () AS "upstreamCount"
    FROM upstreams JOIN task t USING (id) JOIN project p ON p.id = t.project_id ORDER BY unmet = 0, p.name, t.name LIMIT ${MAX_LISTED}
  ), of_listed AS MATERIALIZED (SELECT * FROM stretches WHERE upstream_id IN (SELECT id FROM listed))
  SELECT t.id AS "taskId", t.project, t.name AS task, t."upstreamCount", v.timezone,
    CASE WHEN t.project_id = (SELECT project_id FROM instance WHERE id = $1) THEN ${FAMILY} END AS family,
    (SELECT own.on_by_upstream->>t.id::text FROM instance i JOIN version own ON own.id = i.version_id WHERE i.id = $1) AS "on",
    /* not null */ t.on_previous AS "onPrevious", /* not null */ t.total, /* not null */ t.unmet, /* not null */ t.missing, (
    SELECT coalesce(json_agg(slot), '[]') FROM (
      SELECT d.awaited_time AS "planTime", u.id AS "instanceId", u.state, d.met, d.missing, d.waived
      FROM (
        SELECT upstream_id, run_group_id, met, missing, waived, slot_time + n * step AS slot_time, awaited_time + n * step AS awaited_time
        FROM (SELECT * FROM of_listed WHERE upstream_id = t.id ORDER BY met, slot_time LIMIT ${SLOTS_SHOWN}) earliest,
          generate_series(0, least(slots, ${SLOTS_SHOWN}) - 1) n
        ORDER BY met, 6 LIMIT ${SLOTS_SHOWN}
      ) d ${JOIN_UPSTREAM} ORDER BY d.met, d.slot_time
    ) slot
  ) AS slots
  FROM listed t JOIN version v ON v.id = t.version_id
  ORDER BY t.unmet = 0, t.project, t.name`;

interface UpstreamRow extends Omit<UpstreamView, 'slots' | 'on'> {
  on: On | null;
  timezone: string;
  upstreamCount: number;
  slots: (Omit<UpstreamView['slots'][number], 'planTime'> & { planTime: number })[];
}

export async function readUpstreams(
  engine: Engine,
  instanceId: number,
): Promise<Pick<InstanceDetail, 'upstreams' | 'upstreamCount'>> {
  const rows = await engine.query<UpstreamRow>(UPSTREAMS, [instanceId]);
  const upstreams = rows.map(({ timezone, slots, on, upstreamCount: _count, ...upstream }) => ({
    ...upstream,
    on: on ?? undefined,
    slots: slots.map((slot) => ({ ...slot, planTime: formatTime(slot.planTime, timezone) })),
  }));
  return { upstreams, upstreamCount: rows[0]?.upstreamCount ?? 0 };
}
