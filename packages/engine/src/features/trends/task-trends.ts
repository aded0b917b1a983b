import type { TaskTrend, TaskTrends, TrendChange, TrendPublish } from '@daywheel/core/api/trends';
import { dateOfDay } from '@daywheel/core/time/date';
import { DAY } from '@daywheel/core/time/duration';
import { formatTime, localDay } from '@daywheel/core/time/zone';
import type { TrendDay } from '@daywheel/core/trends/days';
import { type Ranking, type Shift, verdictOf } from '@daywheel/core/trends/rankings';
import { sumBy } from 'es-toolkit/math/sumBy';
import { columns } from '../../database/connection';
import type { Project } from '../../database/entities/project';
import type { Engine } from '../../runtime/engine';
import { type StoredDays, unpackDays } from './series';

const RANKED = `
  WITH scored AS MATERIALIZED (
    SELECT task_id, scores[$3::int - first_day + 1] AS score FROM trend_rank
    WHERE project_id = $1 AND ranking = $2 AND scores[$3::int - first_day + 1] IS NOT NULL
      AND task_id NOT IN (SELECT id FROM task WHERE project_id = $1 AND state = 'offline')
  )
  SELECT (SELECT count(*) FROM scored) AS total, to_json(ARRAY(
    SELECT (SELECT json_build_object('task', t.name, 'owner', t.owner, 'days', s.days)
      FROM task t JOIN trend_series s ON s.task_id = t.id WHERE t.id = page.task_id)
    FROM (SELECT * FROM scored ORDER BY score DESC, task_id OFFSET $4 LIMIT $5) page ORDER BY score DESC, task_id
  )) AS items`;

/** A task of the last day has no history to wait for. */
const COVERAGE = `
  SELECT count(*) FILTER (WHERE r.comparable_until >= $2) AS compared,
    count(*) FILTER (WHERE r.ran_until >= $2 AND (r.comparable_until >= $2) IS NOT TRUE) AS "tooFewRuns",
    count(*) FILTER (WHERE (r.read_at IS NULL OR r.zone <> $3) AND t.created_at < $4) AS unread
  FROM task t LEFT JOIN (SELECT * FROM trend_task WHERE project_id = $1) r ON r.task_id = t.id
  WHERE t.project_id = $1 AND t.version_id IS NOT NULL AND t.state <> 'offline'`;

/** A change of code cannot lengthen the time that a task is queued. */
const PUBLISHES = `
  SELECT v.id, /* not null */ v.number AS version, /* not null */ p.number AS previous, v.created_at AS at, v.created_by AS by,
    v.revision
  FROM unnest($1::int[], $2::int[]) AS step (before, after) JOIN version p ON p.id = step.before JOIN version v ON v.id = step.after
  WHERE v.number > p.number AND (NOT $3::boolean OR
    (v.pool, v.priority, v.definition->'schedule', v.upstreams, v.connections)
      IS DISTINCT FROM (p.pool, p.priority, p.definition->'schedule', p.upstreams, p.connections))`;

const VALUES: Record<Ranking, (day: TrendDay) => number | null> = {
  duration: (day) => day.duration,
  failures: (day) => day.troubled / day.runs,
  queued: (day) => day.queued,
  deadlines: (day) => day.margin,
};

type Counts = Pick<TaskTrend, 'runs' | 'failed' | 'reruns' | 'troubled' | 'missed'>;

function countsOf(days: TrendDay[]): Counts {
  const total = (field: keyof Counts): number => sumBy(days, (day) => day[field]);
  return {
    runs: total('runs'),
    failed: total('failed'),
    reruns: total('reruns'),
    troubled: total('troubled'),
    missed: total('missed'),
  };
}

/** By the id of the version that each published. */
async function publishesAt(
  engine: Engine,
  shifts: (Shift | null)[],
  by: Ranking,
  zone: string,
): Promise<Map<number, TrendPublish>> {
  const steps = shifts.filter((shift) => shift?.kind === 'step');
  const rows = await engine.query<Omit<TrendPublish, 'at'> & { id: number; at: number }>(PUBLISHES, [
    ...columns(steps, 'versionBefore', 'versionAfter'),
    by === 'queued',
  ]);
  return new Map(rows.map(({ id, at, ...publish }) => [id, { ...publish, at: formatTime(at, zone) }]));
}

function changeOf(shift: Shift, publishes: Map<number, TrendPublish>): TrendChange {
  if (shift.kind === 'gradual') return { kind: 'gradual', date: null, publish: null };
  return { kind: 'step', date: dateOfDay(shift.day), publish: publishes.get(shift.versionAfter) ?? null };
}

export interface TrendQuery {
  by: Ranking;
  days: number;
  offset: number;
  limit: number;
}

/** Reads the stored scores, and the days of one page of tasks. It reads no instance. */
export async function rankTasks(
  engine: Engine,
  { id, timezone }: Pick<Project, 'id' | 'timezone'>,
  { by, days, offset, limit }: TrendQuery,
): Promise<TaskTrends> {
  const now = engine.clock.now();
  const today = localDay(now, timezone);
  const start = today - days;
  const [[ranked], [coverage]] = await Promise.all([
    engine.query<{ total: number; items: { task: string; owner: string | null; days: StoredDays }[] }>(
      RANKED,
      [id, by, start, offset, limit],
    ),
    engine.query<Pick<TaskTrends, 'compared' | 'tooFewRuns' | 'unread'>>(COVERAGE, [
      id,
      start,
      timezone,
      now - DAY,
    ]),
  ]);
  const judged = ranked!.items.map((item) => ({ ...item, ...verdictOf(by, unpackDays(item.days), start)! }));
  const publishes = await publishesAt(
    engine,
    judged.map(({ shift }) => shift),
    by,
    timezone,
  );
  const items = judged.map(({ shift, days: shown, ...item }) => ({
    ...item,
    ...countsOf(shown.filter(({ day }) => day >= start)),
    change: shift && changeOf(shift, publishes),
    days: shown.map((day) => ({ date: dateOfDay(day.day), value: VALUES[by](day), ...countsOf([day]) })),
  }));
  return { from: dateOfDay(start), to: dateOfDay(today), total: ranked!.total, items, ...coverage! };
}
