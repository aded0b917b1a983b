import type { World } from '../../packages/engine/test/support/world';
import { eventually } from '../../packages/engine/test/support/engine';
import { startWorker } from '../../apps/worker/src/start';
import { serveOnLoopback } from '../../apps/worker/test/support/server';
import { SECRET_KEY } from './fixture';

/** Moves the clock to that time, and lets a real worker run all that can run. */
export async function runUntilIdle(world: World, time: string) {
  const { engine } = world;
  await world.at(time);
  const server = await serveOnLoopback(engine, SECRET_KEY);
  const worker = await startWorker({ ...server.forWorker, concurrency: 1 });
  await eventually(async () =>
    expect(await engine.query("SELECT id FROM instance WHERE state IN ('queued', 'running')")).toEqual([]),
  ).finally(() => worker.drain().then(() => server.close()));
}
