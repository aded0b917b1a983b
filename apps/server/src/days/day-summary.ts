import type { Completions, DaySummary } from '@daywheel/core/api/days';
import type { StateCounts } from '@daywheel/core/api/fields';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { MINUTE } from '@daywheel/core/time/duration';
import { addDays, formatTime, localDate, startOfDay } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import type { Engine } from '@daywheel/engine/runtime/engine';

const QUARTER = 15 * MINUTE;
const USUAL_DAYS = 7;

interface Tally {
  state: InstanceState;
  /** For scheduled instances that succeeded: the first quarter of an hour, from midnight, by which they had. */
  quarter: number | null;
  count: number;
}

export async function readDaySummary(
  engine: Engine,
  project: Project,
  date = today(engine, project),
): Promise<DaySummary> {
  const tallies = await readTallies(engine, project, date);
  const states: StateCounts = {};
  for (const { state, count } of tallies) states[state] = (states[state] ?? 0) + count;
  const completions = accumulate(tallies, project, date, engine.clock.now() + QUARTER - 1);
  return { date, timezone: project.timezone, total: sum(tallies), states, completions };
}

export async function readUsualDay(
  engine: Engine,
  project: Project,
  date = today(engine, project),
): Promise<Completions> {
  const dates = Array.from({ length: USUAL_DAYS }, (_, back) => addDays(date, -1 - back));
  const week = await Promise.all(dates.map((earlier) => readTallies(engine, project, earlier)));
  const days = week.filter((tallies) => tallies.some(({ quarter }) => quarter !== null));
  if (days.length === 0) return [];
  const totals = accumulate(days.flat(), project, date, Infinity);
  return totals.map(({ at, count }) => ({ at, count: Math.round((count / days.length) * 10) / 10 }));
}

function today({ clock }: Engine, { timezone }: Project): string {
  return localDate(clock.now(), timezone);
}

function readTallies(engine: Engine, { id, timezone }: Project, date: string): Promise<Tally[]> {
  return engine.query(
    `SELECT state, nullif(end_quarter, 0) - $3 AS quarter, sum(count) AS count FROM tally
     WHERE project_id = $1 AND plan_date = $2 GROUP BY state, end_quarter HAVING sum(count) > 0`,
    [id, date, Math.floor(startOfDay(date, timezone) / QUARTER)],
  );
}

function accumulate(tallies: Tally[], { timezone }: Project, date: string, until: number): Completions {
  const start = startOfDay(date, timezone);
  const end = Math.min(until, startOfDay(addDays(date, 1), timezone));
  return Array.from({ length: Math.floor((end - start) / QUARTER) + 1 }, (_, index) => ({
    at: formatTime(start + index * QUARTER, timezone),
    count: sum(tallies.filter(({ quarter }) => quarter !== null && quarter <= index)),
  }));
}

function sum(tallies: Tally[]): number {
  return tallies.reduce((total, { count }) => total + count, 0);
}
