import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ForecastThread } from '@daywheel/engine/forecast/thread';
import { eventually } from '../packages/engine/test/support/engine';
import { daily, projectId } from '../packages/engine/test/support/operator';
import { useWorlds } from '../packages/engine/test/support/world';
import { removeTemporaryFolders, temporaryFolder } from './support/folders';

const BUILT = join(__dirname, '../dist/node/forecast.mjs');
const start = useWorlds();
afterAll(removeTemporaryFolders);

test('a thread that dies fails its questions, and the next question starts another, which follows changes', async () => {
  const world = await start('2027-03-01 00:30');
  await world.publish({ first: daily('01:00') });
  const selection = { project: { id: await projectId(world), timezone: world.zone }, limit: 10 };
  const script = join(temporaryFolder({ 'thread.mjs': 'process.exit(1)' }), 'thread.mjs');
  const thread = new ForecastThread(world.engine, script);
  const tasks = async () => (await thread.forecasts.ofProject(selection, null)).items.map(({ task }) => task);
  try {
    await expect(tasks()).rejects.toThrow('The forecasting thread has ended.');

    rmSync(script);
    symlinkSync(BUILT, script);
    expect(await tasks()).toEqual(['first']);
    const madeAt = await thread.forecasts.madeAt();
    await world.publish({ second: daily('02:00') });
    await eventually(async () => expect(await thread.forecasts.madeAt()).toBeGreaterThan(madeAt));
    await eventually(async () => expect(await tasks()).toContain('second'));
  } finally {
    await thread.close();
  }
});
