import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import { redisSocket } from '@daywheel/cli/launcher/redis';
import { RECENT_RUNS } from '@daywheel/core/forecast/duration';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { openEngine } from '@daywheel/engine/assembly';
import { ForecastThread } from '@daywheel/engine/features/forecast/thread';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { serveWorkers } from '@daywheel/server/workers/serve-workers';
import { startWorker } from '@daywheel/worker/start';
import { simulateMonth } from '../../packages/core/test/support/month';
import { duration, type Figure, median, repeated, spread, timed, times, whole } from '../support/figures';
import { layers, tasksOf } from '../support/graphs';
import { handOffsOf } from '../support/races';
import { Rig, taskFile } from '../support/rig';
import { Stamps } from '../support/stamps';
import { LARGE_PROJECT } from './generation';

/** Served by a worker that joins the benchmark's own process. */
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

const THREAD_SCRIPT = resolve('dist/node/forecast.mjs');

/** On a new thread, as after a start: nothing is cached or compiled yet. */
async function forecastAfresh(engine: Engine): Promise<void> {
  const thread = new ForecastThread(engine, THREAD_SCRIPT);
  await thread.forecasts.madeAt().finally(() => thread.close());
}

async function timeForecasts(rig: Rig, engine: Engine): Promise<Figure> {
  const { counts } = await rig.api.call('GET /projects/:project/forecast', {
    params: { project: LARGE_PROJECT },
  });
  const took = await repeated(5, () => timed(() => forecastAfresh(engine)));
  return {
    what: `A forecast of ${whole(counts.expected)} unfinished instances`,
    result: duration(median(took)),
  };
}

/** Runs a chain in the pool, doing `meanwhile` over and over until it ends. */
async function handOffs(rig: Rig, meanwhile: () => Promise<unknown>): Promise<number[]> {
  const stamps = new Stamps();
  const graph = layers(500, 1, 1);
  const start = await rig.schedule(
    `chain_${randomBytes(4).toString('hex')}`,
    tasksOf(graph, { shell: stamps.command, pool: POOL }),
  );
  let isOver = false;
  const reading = stamps.read(graph.size).finally(() => (isOver = true));
  while (!isOver) await meanwhile();
  return handOffsOf({ start, stamps: await reading });
}

/** Takes a core for a second, and has nothing to do with Daywheel. */
async function keepBusy(): Promise<void> {
  await once(spawn('sh', ['-c', 'while :; do :; done'], { timeout: 1000 }), 'exit');
}

/** The worst case: the worker and its server share a process with forecasts that never rest. */
async function dispatchBeside(rig: Rig, engine: Engine): Promise<Figure> {
  const rounds = await repeated(3, async () => ({
    beside: await handOffs(rig, () => forecastAfresh(engine)),
    busy: await handOffs(rig, keepBusy),
    alone: await handOffs(rig, () => delay(100)),
  }));
  const all = (side: keyof (typeof rounds)[number]): number[] => rounds.flatMap((round) => round[side]);
  return {
    what: 'Chain of 500, while its process makes one such forecast after another',
    result: spread(all('beside')),
    baseline: `beside any busy program: ${spread(all('busy'))}; alone: ${spread(all('alone'))}`,
    ratio: times(median(all('beside')) / median(all('busy'))),
  };
}

export async function forecast(): Promise<Figure[]> {
  const rig = await Rig.start();
  await prepareTomorrow(rig);
  const sockets = { socketRoot: rig.product.dataDir };
  const engine = await openEngine({ databaseUrl: postgresUrl(sockets), redisUrl: redisSocket(sockets) });
  const socket = resolve(rig.product.dataDir, 'beside/socket');
  const localWorkers = { socket, hidden: [] };
  const dismiss = await serveWorkers(createServer(), { engine, secretKey: randomBytes(32), localWorkers });
  const worker = await startWorker({
    servers: { urls: [socket] },
    log: engine.log,
    pool: POOL,
    concurrency: 16,
  });
  try {
    return [await timeForecasts(rig, engine), await dispatchBeside(rig, engine)];
  } finally {
    await worker.close();
    await dismiss();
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
