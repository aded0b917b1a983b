import { parseTime } from '@daywheel/core/time/zone';
import { daily, insider, operate, operateTask } from '../support/operator';
import { useWorlds } from '../support/world';

const start = useWorlds();

test('the downstream of a paused task times out, and is revived when the task is started', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({
    load: { ...daily('01:00'), wait_timeout: '1h' },
    clean: { ...daily('02:00', 'load'), wait_timeout: '2h' },
    report: { ...daily('03:00', 'clean'), wait_timeout: '2h' },
  });
  expect((await operateTask(world, 'pause', 'load')).downstream.total).toBe(2);
  await world.at('2027-03-01 23:00');
  expect(await world.states('load')).toEqual(['03-01 01:00 paused', '03-02 01:00 paused']);
  expect(await world.states('report')).toEqual(['03-01 03:00 failed wait_timeout', '03-02 03:00 waiting']);

  const preview = await operateTask(world, 'start', 'load', { dryRun: true });
  expect(preview.backlog).toBe(1);
  expect(preview.timedOut.first.map(({ task }) => task)).toEqual(['clean', 'report']);
  await operateTask(world, 'start', 'load', { reviveTimedOut: true });
  expect(await world.drain()).toEqual(['load 03-01 01:00', 'clean 03-01 02:00', 'report 03-01 03:00']);
});

test('starting a task runs its backlog oldest first, or drops it', async () => {
  const world = await start('2027-03-01 00:00');
  const hourly = { schedule: { hourly: '30:00' }, max_active: 1 };
  await world.publish({ kept: hourly, dropped: hourly });
  await operateTask(world, 'pause', undefined, { filter: {} });
  await world.at('2027-03-01 03:00');
  await operateTask(world, 'start', 'kept');
  expect((await operateTask(world, 'start', 'dropped', { dropBacklog: true })).backlog).toBe(3);
  expect(await world.drain()).toEqual(['kept 03-01 00:30', 'kept 03-01 01:30', 'kept 03-01 02:30']);
  expect((await world.states('dropped')).slice(2, 4)).toEqual([
    '03-01 02:30 skipped dropped',
    '03-01 03:30 waiting',
  ]);

  await operate(world, 'rerun', await world.instance('dropped', '03-01 02:30'));
  expect(await world.drain()).toEqual(['dropped 03-01 02:30']);
});

test('a task goes offline only with, or after, its downstream; a running instance finishes', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ a: daily('01:00'), b: daily('02:00', 'a'), c: daily('03:00', 'b') });
  await world.at('2027-03-01 01:00');
  await world.claim();
  const { results } = await operateTask(world, 'offline', ['a', 'b', 'nobody']);
  expect(results.map(({ refusal }) => refusal)).toEqual(['has_downstream', 'has_downstream', 'not_found']);

  expect((await operateTask(world, 'offline', 'a', { downstream: true })).touched.total).toBe(2);
  await world.finish('a');
  await world.at('2027-03-02 04:00');
  expect(await world.states('a')).toEqual(['03-01 01:00 succeeded']);
  expect(await world.states('c')).toEqual(['03-01 03:00 skipped offline']);
});

test("a task's pause does not outlive its going offline", async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ a: daily('01:00') });
  await operateTask(world, 'pause', 'a');
  await world.at('2027-03-01 02:00');
  await operateTask(world, 'offline', 'a');
  await world.publish({ a: daily('01:00') });
  await operate(world, 'rerun', await world.instance('a', '03-01 01:00'));
  expect(await world.drain()).toEqual(['a 03-01 01:00']);
});

test("going offline with a downstream in another project needs the operator's role there", async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ a: daily('01:00') });
  await world.publish({ b: daily('02:00', 'default/a') }, { project: 'other' });
  const options = { downstream: true, actor: await insider(world) };
  await expect(operateTask(world, 'offline', 'a', options)).rejects.toMatchObject({ kind: 'forbidden' });
  expect(await world.states('a')).toEqual(['03-01 01:00 waiting']);
});

test('an hourly task that overruns is skipped, and the next run is told the last session that was executed', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ load: { schedule: { hourly: '10:00', skip_on_overtime: true } } });
  await world.at('2027-03-01 00:10');
  await world.claim();
  await world.at('2027-03-01 01:10');
  await world.finish('load');
  await world.at('2027-03-01 02:10');
  const [next] = await world.claim();
  expect((await world.states('load')).slice(0, 3)).toEqual([
    '03-01 00:10 succeeded',
    '03-01 01:10 skipped overtime',
    '03-01 02:10 running',
  ]);
  expect(next.params?.last_executed_session).toBe(String(parseTime('2027-03-01 00:00', world.zone)));
});

test('an instance is not skipped for one that gives up at the same moment', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({
    load: { schedule: { hourly: '10:00', skip_on_overtime: true }, wait_timeout: '1h' },
  });
  await world.at('2027-03-01 00:10');
  await world.at('2027-03-01 01:10');
  expect((await world.states('load')).slice(0, 2)).toEqual([
    '03-01 00:10 failed wait_timeout',
    '03-01 01:10 queued',
  ]);
});

test('extending an end that has passed runs the slots that were missed', async () => {
  const world = await start('2027-03-01 00:00');
  const until = (end: string) => ({ load: { schedule: { daily: '01:00', end }, effective: 'next_day' } });
  await world.publish(until('2027-03-01'), { effective: 'immediate' });
  await world.at('2027-03-01 02:00');
  await world.drain();
  await world.at('2027-03-08 00:30');
  expect(await world.drain()).toEqual([]);
  await world.publish(until('2027-12-31'));
  await world.at('2027-03-08 01:00');
  expect(await world.drain()).toEqual([2, 3, 4, 5, 6, 7, 8].map((day) => `load 03-0${day} 01:00`));
});

test("going offline names today's instances that still wait for the task on an older version", async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ old: daily('07:00'), report: daily('08:00', 'old') });
  await world.publish({ report: { ...daily('08:00'), effective: 'next_day' } });
  const { stranded } = await operateTask(world, 'offline', 'old');
  expect(stranded).toMatchObject({
    total: 1,
    first: [{ task: 'report', planTime: '2027-03-01T08:00:00+08:00' }],
  });
  expect(await world.upstreams('report', '03-01 08:00')).toEqual(['old 03-01 07:00 missing']);
});

test.each(['pause', 'offline'] as const)(
  '%s counts every instance, and lists the earliest',
  async (operation) => {
    const world = await start('2027-03-01 00:00');
    await world.publish({ often: { schedule: { cron: '5-59/10 * * * *' } } });
    const { touched } = await operateTask(world, operation, 'often');
    expect([touched.total, touched.first.length]).toEqual([144, 100]);
    expect(touched.first[0]!.planTime).toMatch(/^2027-03-01T00:05/);
    expect((await world.instances()).filter(({ state }) => state === 'waiting')).toEqual([]);
  },
);
