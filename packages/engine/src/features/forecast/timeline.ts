import type { DayTimeline, TimelineBar } from '@daywheel/core/api/forecast';
import { slaDeadline } from '@daywheel/core/definition/policy';
import type { TaskDefinition } from '@daywheel/core/definition/task';
import type { Job } from '@daywheel/core/forecast/job';
import { isAtRisk } from '@daywheel/core/forecast/risk';
import { groupBy } from '@daywheel/core/group-by';
import { idsOf } from '@daywheel/core/ids-of';
import { hasEnded, type InstanceState } from '@daywheel/core/lifecycle/states';
import { MAX_TIMELINE_INSTANCES } from '@daywheel/core/limits';
import { formatTime, startOfDay } from '@daywheel/core/time/zone';
import { findInstances } from '../../lifecycle/reads/find-instances';
import type { Forecast } from './forecast';
import { paced, pagesOf } from './pace';
import type { Source } from './source';
import { statusOf } from './views';

interface Row {
  id: number;
  task: string;
  state: InstanceState;
  planTime: number;
  startedAt: number | null;
  endedAt: number | null;
  slaMissed: boolean;
  sla: TaskDefinition['sla'] | null;
  zone: string;
}

export interface Day {
  project: { id: number; timezone: string };
  date: string;
  search?: string;
}

const INSTANCES = `SELECT i.id, t.name AS task, i.state, i.plan_time AS "planTime", i.started_at AS "startedAt",
    i.ended_at AS "endedAt", i.sla_missed AS "slaMissed", v.definition -> 'sla' AS sla, v.timezone AS zone
  FROM instance i JOIN task t ON t.id = i.task_id JOIN version v ON v.id = i.version_id
  WHERE i.id = ANY($1::bigint[]) ORDER BY i.plan_time, i.id`;

/** Reads one row more than a timeline shows, to find out whether the day was cut short. */
async function readDay(source: Source, { project, date, search }: Day): Promise<Row[]> {
  const filter = { from: date, to: date, kind: ['scheduled' as const], search };
  const found = await findInstances(source, project.id, filter, {
    order: 'oldest',
    limit: MAX_TIMELINE_INSTANCES + 1,
  });
  const pages = [...pagesOf(found)].map((page) => source.query<Row>(INSTANCES, [idsOf(page)]));
  return (await Promise.all(pages)).flat();
}

/** An instance with no times, because it is blocked or was skipped, is drawn at its plan time. */
function barOf(row: Row, job: Job | undefined, origin: number, now: number): TimelineBar {
  const ahead = hasEnded(row.state) ? undefined : job;
  const start = row.startedAt ?? ahead?.start ?? row.planTime;
  const soFar = row.state === 'running' ? now : start;
  const end = row.startedAt !== null && row.endedAt !== null ? row.endedAt : Math.max(soFar, ahead?.end ?? 0);
  const deadline =
    row.sla && row.state !== 'skipped' ? slaDeadline({ sla: row.sla }, row.planTime, row.zone) : null;
  const isInDanger = job !== undefined && row.state !== 'succeeded' && isAtRisk(job);
  return {
    id: row.id,
    state: row.state,
    status: hasEnded(row.state) ? undefined : ahead ? statusOf(ahead) : 'unknown',
    start: start - origin,
    end: end - origin,
    deadline: deadline === null ? undefined : deadline - origin,
    isLate: row.slaMissed || isInDanger || undefined,
  };
}

/** A deadline that can still be met is chosen before one that is already missed. */
function focusOf(bars: TimelineBar[], now: number): number | null {
  const late = bars.filter(({ isLate }) => isLate).sort((a, b) => a.deadline! - b.deadline!);
  const last = bars.reduce<TimelineBar | undefined>((a, b) => (a && a.end > b.end ? a : b), undefined);
  return (late.find(({ deadline }) => deadline! > now) ?? late[0] ?? last)?.id ?? null;
}

export async function dayTimeline(source: Source, forecast: Forecast, day: Day): Promise<DayTimeline> {
  const rows = await readDay(source, day);
  const origin = startOfDay(day.date, day.project.timezone);
  const now = source.clock.now();
  const drawn: { task: string; bar: TimelineBar }[] = [];
  await paced(rows.slice(0, MAX_TIMELINE_INSTANCES), (row) => {
    drawn.push({ task: row.task, bar: barOf(row, forecast.byId.get(row.id), origin, now) });
  });
  drawn.sort((a, b) => a.bar.start - b.bar.start);
  const tasks = groupBy(drawn, ({ task }) => task);
  return {
    origin: formatTime(origin, day.project.timezone),
    now: now - origin,
    rows: tasks.map((group) => ({ task: group[0].task, bars: group.map(({ bar }) => bar) })),
    focus: focusOf(
      drawn.map(({ bar }) => bar),
      now - origin,
    ),
    truncated: rows.length > MAX_TIMELINE_INSTANCES,
  };
}
