import { monitorEventLoopDelay } from 'node:perf_hooks';
import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import { RECENT_RUNS } from '@daywheel/core/forecast/duration';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { openEngine } from '@daywheel/engine/engine';
import { Durations } from '@daywheel/engine/forecast/durations';
import { makeForecast } from '@daywheel/engine/forecast/forecast';
import { simulateMonth } from '../../packages/core/test/support/month';
import { duration, type Figure, median, repeated, timed, whole } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { raceChain } from '../support/races';
import { Rig, taskFile } from '../support/rig';
import { LARGE_PROJECT } from './generation';

/** 10,000 tasks of ten slots a day, each with a week of successes. The last thousand have an SLA. */
async function prepareTomorrow(rig: Rig): Promise<void> {
  const tasks = Object.entries(tasksOf(layers(10, 1000, 2), { shell: 'true' })).map(
    ([name, task], n): [string, object] => [
      name,
      {
        ...task,
        schedule: { cron: `${n % 60} 0-18/2 * * *` },
        ...(n >= 9000 && { sla: { duration: '3h' } }),
      },
    ],
  );
  await rig.push(LARGE_PROJECT, { 'tasks.yaml': taskFile(Object.fromEntries(tasks)) });
  await rig.sql(
    `INSERT INTO instance (plan_time, session_time, created_at, not_before, wait_since, started_at, changed_at, ended_at,
       project_id, task_id, version_id, plan_date, kind, state, attempts, priority, pool)
     SELECT at, at, at, at, at, at, at + took, at + took,
       project_id, id, version_id, to_timestamp(at / 1000)::date, 'scheduled', 'succeeded', 1, 5, 'default'
     FROM task, generate_series(1, $2::int) day, LATERAL (SELECT $1::bigint - day * ${DAY}::bigint AS at, 1000 + id % 4000 AS took) run`,
    [Date.now(), RECENT_RUNS],
  );
  await rig.generateTomorrow(LARGE_PROJECT);
  await rig.sql('VACUUM ANALYZE');
}

/** In this process, so that the pauses of its event loop can be watched. Nothing is cached between rounds. */
async function timeForecasts(rig: Rig): Promise<Figure> {
  const engine = await openEngine({ databaseUrl: postgresUrl({ socketRoot: rig.product.dataDir }) });
  const pauses = monitorEventLoopDelay({ resolution: 1 });
  let covered = 0;
  const once = async (): Promise<void> => {
    const { jobs } = await makeForecast(engine, new Durations(engine));
    covered = jobs.filter(({ cause }) => cause === null).length;
  };
  pauses.enable();
  const took = await repeated(5, () => timed(once)).finally(() => engine.close());
  pauses.disable();
  return {
    what: `A forecast of ${whole(covered)} unfinished instances`,
    result: `${duration(median(took))}; event loop held p99 ${duration(pauses.percentile(99) / 1e6)}, at most ${duration(pauses.max / 1e6)}`,
  };
}

export async function forecast(): Promise<Figure[]> {
  const rig = await Rig.start();
  await prepareTomorrow(rig);
  return [await timeForecasts(rig), await raceChain(rig, 'Chain, while their deadlines are watched')];
}

export function month(): Promise<Figure[]> {
  const share = (value: number): string => `${(value * 100).toFixed(1)}%`;
  const figures = [false, true].flatMap((slowdowns) => {
    const result = simulateMonth({ seed: 3, slowdowns });
    const { deadlines, misses, warned, medianNotice, falseAlarms } = result;
    const notice = warned > 0 ? `, a median of ${whole(medianNotice / MINUTE)} min ahead` : '';
    return [
      {
        what: `A simulated month ${slowdowns ? 'with' : 'without'} slowdowns: median error at 22:00`,
        result: `${share(result.medianError)}; of the last end ${share(result.medianErrorOfLastEnd)}`,
      },
      {
        what: `Its ${whole(deadlines)} deadlines`,
        result: `${warned} of ${misses} misses warned of${notice}; ${falseAlarms} false alarms; ${result.repeated} warned of twice`,
      },
    ];
  });
  return Promise.resolve(figures);
}
