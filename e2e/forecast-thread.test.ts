import { rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isConnectionFault } from '@daywheel/engine/database/connection-fault';
import { ForecastThread } from '@daywheel/engine/features/forecast/thread';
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

test('an error of the database keeps its meaning on the way from the thread', async () => {
  const world = await start('2027-03-01 00:30');
  const day = { project: { id: 1, timezone: world.zone }, date: '2027-03-01', search: '\0' };
  const { signals, log } = world.engine;
  const databaseUrl = `postgres:///none?host=${temporaryFolder({})}`;
  const [thread, cutOff] = [world.engine, { databaseUrl, signals, log }].map(
    (engine) => new ForecastThread(engine, BUILT),
  );
  try {
    const refused = await thread.forecasts.timeline(day).catch((error) => error);
    expect([refused.code, isConnectionFault(refused)]).toEqual(['22021', false]);
    expect(isConnectionFault(await cutOff.forecasts.timeline(day).catch((error) => error))).toBe(true);
  } finally {
    await Promise.all([thread.close(), cutOff.close()]);
  }
});
