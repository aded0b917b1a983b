import { daily, operate, operateTask } from '../support/operator';
import { useWorlds } from '../support/world';

const start = useWorlds();
const RETRYING = { ...daily('01:00'), rerun: { times: 50, interval: '1m' } };

async function due(tasks: Record<string, object>) {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  await world.at('2027-03-01 02:00');
  return world;
}

test.each([
  ['pause', 'running', 'paused'],
  ['pause', 'retrying', 'paused'],
  ['offline', 'running', 'failed exit_code'],
  ['offline', 'retrying', 'skipped offline'],
] as const)('after %s of its task, a %s instance is not tried again', async (operation, state, outcome) => {
  const world = await due({ a: RETRYING });
  await world.claim();
  if (state === 'retrying') await world.finish('a', 'exit_code');
  await operateTask(world, operation, 'a');
  await world.finish('a', 'exit_code');
  await world.at('2027-03-01 03:00');
  expect(await world.drain()).toEqual([]);
  expect(await world.states('a')).toEqual([`03-01 01:00 ${outcome}`]);
  if (operation === 'offline') return;
  await operateTask(world, 'start', 'a');
  expect(await world.drain()).toEqual(['a 03-01 01:00']);
});

test('a rerun from above leaves the instance of a paused task paused until it is started, and says so', async () => {
  const world = await due({ up: daily('01:00'), down: daily('01:00', 'up') });
  await world.drain();
  await operateTask(world, 'pause', 'down');
  const { stayPaused } = await operate(world, 'rerun', await world.instance('up', '03-01 01:00'), {
    scope: 'both',
  });
  expect(stayPaused.first).toMatchObject([{ task: 'down', pausedFor: ['task'] }]);
  expect(await world.drain()).toEqual(['up 03-01 01:00']);
  await operateTask(world, 'start', 'down');
  expect(await world.drain()).toEqual(['down 03-01 01:00']);
});

test('an instance that is being killed for a rerun does not start again once its task is offline', async () => {
  const world = await due({ up: daily('01:00'), down: daily('01:00', 'up') });
  await world.finish(await world.claim());
  await world.claim();
  await operate(world, 'rerun', await world.instance('up', '03-01 01:00'), { scope: 'both' });
  await operateTask(world, 'offline', 'down');
  await world.finish('down', 'killed');
  expect(await world.drain()).toEqual(['up 03-01 01:00']);
});

test('a rerun of a paused instance says that it stays paused, or resumes it if asked', async () => {
  const world = await due({ a: daily('01:00'), b: daily('01:00') });
  await world.drain();
  const [a, b] = await world.instances();
  await operate(world, 'pause', [a, b]);
  expect((await operate(world, 'rerun', a)).stayPaused.first).toMatchObject([{ pausedFor: ['operator'] }]);
  expect((await operate(world, 'rerun', b, { resume: true })).stayPaused.total).toBe(0);
  expect(await world.drain()).toEqual(['b 03-01 01:00']);
});

test('start names who paused an instance and why, and can leave it paused, also when dropping the backlog', async () => {
  const world = await due({ a: { schedule: { cron: '0 1,2 * * *' } } });
  await operate(world, 'pause', await world.instance('a', '03-01 01:00'), { comment: 'do not run' });
  await operateTask(world, 'pause', 'a');
  expect(await operateTask(world, 'start', 'a', { keepPaused: true, dropBacklog: true })).toMatchObject({
    backlog: 1,
    pausedByHand: {
      first: [{ planTime: '2027-03-01T01:00:00+08:00', actor: 'admin', comment: 'do not run' }],
    },
  });
  expect(await world.states('a')).toEqual(['03-01 01:00 paused', '03-01 02:00 skipped dropped']);
});

test('a confirmed start does not release a pause that its preview did not show', async () => {
  const world = await due({ a: daily('01:00') });
  const instance = await world.instance('a', '03-01 01:00');
  await operateTask(world, 'pause', 'a');
  const { fingerprint } = await operateTask(world, 'start', 'a', { dryRun: true });
  await operate(world, 'resume', instance);
  await operate(world, 'pause', instance, { comment: 'do not run' });
  await expect(operateTask(world, 'start', 'a', { fingerprint })).rejects.toMatchObject({ kind: 'outdated' });
});

test('a pause by hand outlasts going offline and being published again', async () => {
  const world = await due({ a: daily('09:00') });
  await operate(world, 'pause', await world.instance('a', '03-01 09:00'));
  await operateTask(world, 'offline', 'a');
  await world.publish({ a: daily('09:00') });
  expect(await world.states('a')).toEqual(['03-01 09:00 paused']);
});
