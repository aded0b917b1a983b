import type { Completions, DaySummary } from '@daywheel/core/api/days';
import type { StateCounts } from '@daywheel/core/api/fields';
import type { InstanceState } from '@daywheel/core/lifecycle/states';
import { MINUTE } from '@daywheel/core/time/duration';
import { addDays, formatTime, localDate, startOfDay } from '@daywheel/core/time/zone';
import type { Project } from '@daywheel/engine/database/entities/project';
import { Engine } from '@daywheel/engine/engine';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';

const STEP = 15 * MINUTE;
const USUAL_DAYS = 7;

/** A count that takes longer than this many milliseconds is reused, for a multiple of the time that it took. */
const SLOW_COUNT = 100;
const REUSE_FACTOR = { shown: 10, past: 1000 };

interface Tally {
  state: InstanceState;
  /** For scheduled instances that succeeded: the first step of the day by which they had. */
  step: number | null;
  count: number;
}

interface Day {
  project: Project;
  date: string;
  reuseFactor: number;
}

@Injectable()
export class DaySummaries {
  // Screens ask again at every change. Those that ask during a count share it.
  private readonly tallies = new LRUCache<string, Tally[], Day>({
    max: 500,
    ttl: 1,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context, options }) => {
      const start = performance.now();
      const tallies = await this.count(context);
      const took = Math.ceil(performance.now() - start);
      if (took > SLOW_COUNT) options.ttl = took * context.reuseFactor;
      return tallies;
    },
  });

  constructor(private readonly engine: Engine) {}

  async of(project: Project, date = this.today(project)): Promise<DaySummary> {
    const tallies = await this.tally({ project, date, reuseFactor: REUSE_FACTOR.shown });
    const states: StateCounts = {};
    for (const { state, count } of tallies) states[state] = (states[state] ?? 0) + count;
    const completions = accumulate(tallies, project, date, this.engine.clock.now() + STEP - 1);
    return { date, timezone: project.timezone, total: sum(tallies), states, completions };
  }

  async usualFor(project: Project, date = this.today(project)): Promise<Completions> {
    const days: Tally[][] = [];
    for (let back = 1; back <= USUAL_DAYS; back++) {
      const tallies = await this.tally({
        project,
        date: addDays(date, -back),
        reuseFactor: REUSE_FACTOR.past,
      });
      if (tallies.some(({ step }) => step !== null)) days.push(tallies);
    }
    if (days.length === 0) return [];
    const totals = accumulate(days.flat(), project, date, Infinity);
    return totals.map(({ at, count }) => ({ at, count: Math.round((count / days.length) * 10) / 10 }));
  }

  private today({ timezone }: Project): string {
    return localDate(this.engine.clock.now(), timezone);
  }

  private tally(day: Day): Promise<Tally[]> {
    const key = [day.project.id, day.project.timezone, day.date, day.reuseFactor].join();
    return this.tallies.forceFetch(key, { context: day });
  }

  private count({ project, date }: Day): Promise<Tally[]> {
    return this.engine.query<Tally>(
      `SELECT state, count(*),
         CASE WHEN state = 'succeeded' AND kind = 'scheduled' THEN (ended_at - $3 + ${STEP - 1}) / ${STEP} END AS step
       FROM instance WHERE project_id = $1 AND plan_date = $2 AND parent_id IS NULL GROUP BY state, step`,
      [project.id, date, startOfDay(date, project.timezone)],
    );
  }
}

function accumulate(tallies: Tally[], { timezone }: Project, date: string, until: number): Completions {
  const start = startOfDay(date, timezone);
  const end = Math.min(until, startOfDay(addDays(date, 1), timezone));
  return Array.from({ length: Math.floor((end - start) / STEP) + 1 }, (_, index) => ({
    at: formatTime(start + index * STEP, timezone),
    count: sum(tallies.filter(({ step }) => step !== null && step <= index)),
  }));
}

function sum(tallies: Tally[]): number {
  return tallies.reduce((total, { count }) => total + count, 0);
}
