import type { World } from '../../packages/engine/test/support/world';
import { eventually } from '../../packages/engine/test/support/engine';
import { startWorker } from '../../apps/worker/src/start';
import { SECRET_KEY } from './fixture';

/** Moves the clock to that time, and lets a real worker run all that can run. */
export async function runUntilIdle(world: World, time: string) {
  const { engine } = world;
  await world.at(time);
  const worker = await startWorker({ engine, concurrency: 1, secretKey: SECRET_KEY });
  await eventually(async () =>
    expect(await engine.query("SELECT id FROM instance WHERE state IN ('queued', 'running')")).toEqual([]),
  ).finally(() => worker.drain());
}
