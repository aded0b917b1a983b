import type { DayTimeline, TimelineBar } from '@daywheel/core/api/forecast';
import { slaDeadline } from '@daywheel/core/definition/policy';
import type { Job } from '@daywheel/core/forecast/job';
import { isAtRisk } from '@daywheel/core/forecast/risk';
import { addToGroup } from '@daywheel/core/group-by';
import { hasEnded } from '@daywheel/core/lifecycle/states';
import { MAX_TIMELINE_INSTANCES } from '@daywheel/core/limits';
import { formatTime, startOfDay } from '@daywheel/core/time/zone';
import { familiesByTask } from '../../lifecycle/reads/families';
import { findProgress, type Progress } from '../../lifecycle/reads/find-instances';
import type { Forecast } from './forecast';
import { paced } from './pace';
import type { Source } from './source';
import type { Facts, VersionFacts } from './version-facts';
import { statusOf } from './views';

export interface Day {
  project: { id: number; timezone: string };
  date: string;
  search?: string;
}

/** Reads one row more than a timeline shows, to find out whether the day was cut short. */
function readDay(source: Source, { project, date, search }: Day): Promise<Progress[]> {
  const filter = { from: date, to: date, kind: ['scheduled' as const], search };
  return findProgress(source, project.id, filter, { order: 'oldest', limit: MAX_TIMELINE_INSTANCES + 1 });
}

/** An instance with no times, because it is blocked or was skipped, is drawn at its plan time. */
function barOf(
  row: Progress,
  { sla, zone }: Facts,
  job: Job | undefined,
  origin: number,
  now: number,
): TimelineBar {
  const ahead = hasEnded(row.state) ? undefined : job;
  const start = row.startedAt ?? ahead?.start ?? row.planTime;
  const soFar = row.state === 'running' ? now : start;
  const end = row.startedAt !== null && row.endedAt !== null ? row.endedAt : Math.max(soFar, ahead?.end ?? 0);
  const deadline = sla && row.state !== 'skipped' ? slaDeadline({ sla }, row.planTime, zone) : null;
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

export async function dayTimeline(
  source: Source,
  versions: VersionFacts,
  forecast: Forecast,
  day: Day,
): Promise<DayTimeline> {
  const [rows, families] = await Promise.all([readDay(source, day), familiesByTask(source, day.project.id)]);
  const factsById = await versions.including(rows.map(({ versionId }) => versionId));
  const origin = startOfDay(day.date, day.project.timezone);
  const now = source.clock.now();
  const drawn: { task: string; bar: TimelineBar }[] = [];
  await paced(rows.slice(0, MAX_TIMELINE_INSTANCES), (row) => {
    const facts = factsById.get(row.versionId);
    if (facts)
      drawn.push({ task: facts.task, bar: barOf(row, facts, forecast.byId.get(row.id), origin, now) });
  });
  drawn.sort((a, b) => a.bar.start - b.bar.start);
  const barsByTask = new Map<string, TimelineBar[]>();
  for (const { task, bar } of drawn) addToGroup(barsByTask, task, bar);
  return {
    origin: formatTime(origin, day.project.timezone),
    now: now - origin,
    rows: Array.from(barsByTask, ([task, bars]) => ({ task, family: families.get(task), bars })),
    focus: focusOf(
      drawn.map(({ bar }) => bar),
      now - origin,
    ),
    truncated: rows.length > MAX_TIMELINE_INSTANCES,
  };
}
