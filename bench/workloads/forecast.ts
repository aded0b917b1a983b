import { randomBytes } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import { redisSocket } from '@daywheel/cli/launcher/redis';
import { RECENT_RUNS } from '@daywheel/core/forecast/duration';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { type Engine, openEngine } from '@daywheel/engine/engine';
import { Durations } from '@daywheel/engine/forecast/durations';
import { makeForecast } from '@daywheel/engine/forecast/forecast';
import { startWorker } from '@daywheel/worker/start';
import { simulateMonth } from '../../packages/core/test/support/month';
import { duration, type Figure, median, percentile, repeated, timed, times, whole } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { handOffsOf } from '../support/races';
import { Rig, taskFile } from '../support/rig';
import { Stamps } from '../support/stamps';
import { LARGE_PROJECT } from './generation';

/** Served by a worker in the benchmark's own process. */
const POOL = 'beside';

/** 10,000 tasks of ten slots a day, each with a week of successes. */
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

/** Nothing is cached from one to the next. Gives how many instances have an expected time. */
async function forecastAfresh(engine: Engine): Promise<number> {
  const { jobs } = await makeForecast(engine, new Durations(engine));
  return jobs.filter(({ cause }) => cause === null).length;
}

async function timeForecasts(engine: Engine): Promise<Figure> {
  const covered = await forecastAfresh(engine);
  const took = await repeated(5, () => timed(() => forecastAfresh(engine)));
  return { what: `A forecast of ${whole(covered)} unfinished instances`, result: duration(median(took)) };
}

/** Runs a chain in the pool, doing `meanwhile` over and over until it ends. */
async function handOffs(rig: Rig, project: string, meanwhile: () => Promise<unknown>): Promise<number[]> {
  const stamps = new Stamps();
  const graph = layers(500, 1, 1);
  const start = await rig.schedule(project, tasksOf(graph, { shell: stamps.command, pool: POOL }));
  let isOver = false;
  const reading = stamps.read(graph.size).finally(() => (isOver = true));
  while (!isOver) await meanwhile();
  return handOffsOf({ start, stamps: await reading });
}

/** The worst case: the worker shares its process with forecasts that never rest. */
async function dispatchBeside(rig: Rig, engine: Engine): Promise<Figure> {
  const alone = await handOffs(rig, 'alone', () => delay(100));
  const beside = await handOffs(rig, 'beside', () => forecastAfresh(engine));
  const describe = (spans: number[]): string =>
    `median ${duration(median(spans))}, p99 ${duration(percentile(spans, 0.99))}`;
  return {
    what: 'Chain of 500, while its process makes one such forecast after another',
    result: describe(beside),
    baseline: `with none: ${describe(alone)}`,
    ratio: times(median(beside) / median(alone)),
  };
}

export async function forecast(): Promise<Figure[]> {
  const rig = await Rig.start();
  await prepareTomorrow(rig);
  const sockets = { socketRoot: rig.product.dataDir };
  const engine = await openEngine({ databaseUrl: postgresUrl(sockets), redisUrl: redisSocket(sockets) });
  const worker = await startWorker({ engine, pool: POOL, concurrency: 16, secretKey: randomBytes(32) });
  try {
    return [await timeForecasts(engine), await dispatchBeside(rig, engine)];
  } finally {
    await worker.close();
    await engine.close();
  }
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
