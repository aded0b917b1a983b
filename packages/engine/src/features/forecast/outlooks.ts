import type { Outlook, ProjectForecast } from '@daywheel/core/api/forecast';
import { isBlocked, type Job, type Leg } from '@daywheel/core/forecast/job';
import { isAtRisk } from '@daywheel/core/forecast/risk';
import { formatTime } from '@daywheel/core/time/zone';
import type { Queryable } from '../../database/connection';
import type { Forecast } from './forecast';
import { paced } from './pace';
import { statusOf, Views, type Visible } from './views';

export interface Selection {
  project: { id: number; timezone: string };
  taskId?: number;
  ids?: number[];
  /** Narrows the list, and not the counts. */
  atRisk?: boolean;
  limit: number;
}

const NEVER = Number.MAX_SAFE_INTEGER;

function mostPressingFirst(a: Job, b: Job): number {
  return (
    Number(isAtRisk(b)) - Number(isAtRisk(a)) ||
    (a.deadline ?? NEVER) - (b.deadline ?? NEVER) ||
    (a.end ?? NEVER) - (b.end ?? NEVER) ||
    a.id! - b.id!
  );
}

export async function projectForecast(
  db: Queryable,
  forecast: Forecast,
  { project, taskId, ids, atRisk, limit }: Selection,
  visible: Visible,
): Promise<ProjectForecast> {
  const chosen = ids && new Set<number | null>(ids);
  const totals = { counts: { expected: 0, unknown: 0, blocked: 0, skipped: 0 }, deadlines: 0, atRisk: 0 };
  const listed: Job[] = [];
  await paced(forecast.byProject.get(project.id) ?? [], (job) => {
    if ((chosen && !chosen.has(job.id)) || (taskId !== undefined && job.taskId !== taskId)) return;
    totals.counts[statusOf(job)]++;
    if (job.deadline !== null) totals.deadlines++;
    if (isAtRisk(job)) totals.atRisk++;
    else if (atRisk) return;
    // Sorted a little at a time, since sorting them all would hold up the event loop.
    if (listed.push(job) === 2 * limit) listed.sort(mostPressingFirst).splice(limit);
  });
  listed.sort(mostPressingFirst).splice(limit);
  const views = await Views.of(db, visible, [
    ...listed,
    ...listed.map((job) => forecast.responsible.get(job)),
  ]);
  return {
    madeAt: formatTime(forecast.at, project.timezone),
    truncated: forecast.truncated,
    ...totals,
    items: listed.map((job) => views.instance(job, forecast.responsible.get(job))),
  };
}

/** The end of all of a backfill's jobs so far: the latest, with the gravest cause among them. */
function together(all: Leg, job: Job): Leg {
  const cause = isBlocked(all) || (all.cause && !isBlocked(job)) ? all.cause : job.cause;
  return Object.assign(all, { end: Math.max(all.end ?? 0, job.end ?? 0) || null, cause });
}

export async function backfillOutlooks(
  db: Queryable,
  forecast: Forecast,
  projectId: number,
  visible: Visible,
): Promise<(Outlook & { backfill: number })[]> {
  if (forecast.backfills.size === 0) return [];
  const ends = new Map<number, Leg>();
  await paced(forecast.jobs, (job) => {
    const backfill = forecast.backfills.get(job.backfill!);
    if (backfill?.projectId !== projectId) return;
    const all = together(ends.get(backfill.id) ?? { ...job }, job);
    if (backfill.isPartial || forecast.truncated) all.cause ??= { kind: 'not_covered', root: job };
    ends.set(backfill.id, all);
  });
  const views = await Views.of(db, visible, [...ends.values()]);
  return [...ends].map(([backfill, all]) => ({ backfill, ...views.outlook(all) }));
}
