import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { MINUTE } from '@daywheel/core/time/duration';
import { startBackfill } from '../src/features/backfill/start';
import { attention } from '../src/features/diagnosis/attention';
import { dayOf } from '../src/features/diagnosis/day';
import { holdSinceBackup } from '../src/lifecycle/transitions/restore-hold';
import { causesOn } from './support/attention';
import { admin } from './support/engine';
import { daily, operate, projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();

async function listedOn(world: World, date: string) {
  return (await causesOn(world, date)).map(({ task, kind, reason }) => [task, kind, reason].join(' ').trim());
}

/** At 01:00 `load` starts, and goes on running. */
async function behindLoad(tasks: Record<string, object>) {
  const world = await start('2027-03-01 00:00');
  await world.publish({ load: { schedule: { daily: '01:00', end: '2027-03-01' } }, ...tasks });
  await world.at('2027-03-01 01:00');
  await world.claim();
  return world;
}

test('a missed deadline needs attention until there is a success, through a rerun and past midnight', async () => {
  const world = await behindLoad({
    report: {
      ...daily('02:00', 'load'),
      schedule: { daily: '02:00', end: '2027-03-01' },
      sla: { time: '09:00' },
    },
  });
  await world.at('2027-03-01 08:59');
  expect(await listedOn(world, '2027-03-01')).toEqual([]);
  await world.at('2027-03-01 09:01');
  expect((await causesOn(world, '2027-03-01')).map(({ text }) => text.replace(/#\d+/g, '#'))).toEqual([
    'default/report # at 2027-03-01T02:00:00+08:00 has missed its deadline of 2027-03-01T09:00:00+08:00, and is still waiting, behind load # (running).',
  ]);

  await world.finish('load', 'exit_code');
  expect(await causesOn(world, '2027-03-01')).toMatchObject([{ task: 'load', blocks: { late: 1 } }]);
  await operate(world, 'rerun', await world.instance('load', '03-01 01:00'));
  await world.drain(['report']);
  expect(await causesOn(world, '2027-03-01')).toMatchObject([
    { kind: 'failed', missedDeadline: '2027-03-01T09:00:00+08:00' },
  ]);
  const report = await world.instance('report', '03-01 02:00');
  await operate(world, 'rerun', report);
  await world.claim();
  await world.at('2027-03-02 00:30');
  expect(await listedOn(world, '2027-03-02')).toEqual(['report late']);
  await world.finish('report');
  await operate(world, 'rerun', report);
  expect(await listedOn(world, '2027-03-02')).toEqual([]);
});

test('a task with retries left needs attention between its tries, and during them', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({
    a: { ...daily('01:00'), rerun: { times: 100, interval: '20s' } },
    b: daily('02:00', 'a'),
  });
  for (const time of ['01:00:00', '01:00:20']) {
    await world.at(`2027-03-01 ${time}`);
    await world.drain(['a']);
  }
  const failing = { kind: 'failing', failures: 2, message: 'exit code 1', blocks: { instances: 1 } };
  expect(await causesOn(world, '2027-03-01')).toMatchObject([
    { ...failing, until: '2027-03-01T01:00:40+08:00' },
  ]);
  await world.at('2027-03-01 01:00:40');
  await world.claim();
  expect(await causesOn(world, '2027-03-01')).toMatchObject([
    { ...failing, text: expect.stringContaining('has failed 2 times, and is being tried again') },
  ]);
  await world.finish('a');
  expect(await listedOn(world, '2027-03-01')).toEqual([]);
});

test('of those that gave up behind a running upstream, the first is the cause', async () => {
  const world = await behindLoad({
    clean: { ...daily('02:00', 'load'), wait_timeout: '1h' },
    report: { ...daily('02:00', 'clean'), wait_timeout: '2h' },
  });
  await world.at('2027-03-01 05:00');
  expect(await causesOn(world, '2027-03-01')).toMatchObject([
    {
      task: 'clean',
      reason: 'wait_timeout',
      awaits: [{ task: 'load', state: 'running' }],
      blocks: { timedOut: 1 },
    },
  ]);
  await world.finish('load', 'exit_code');
  expect(await causesOn(world, '2027-03-01')).toMatchObject([{ task: 'load', blocks: { timedOut: 2 } }]);
});

test('one that gave up yesterday behind a running upstream needs attention while it holds up today', async () => {
  const world = await behindLoad({
    clean: { schedule: { daily: '02:00', end: '2027-03-01' }, depends_on: ['load'], wait_timeout: '1h' },
    report: { ...daily('09:00', { task: 'clean', offset: '-1d' }), effective: 'next_day' },
  });
  await world.at('2027-03-01 05:00');
  await world.at('2027-03-02 08:00');
  expect(await listedOn(world, '2027-03-02')).toEqual(['clean failed wait_timeout']);
});

test.each([
  ['filed under tomorrow', { ...daily('04:00'), timezone: 'Asia/Shanghai' }, '03-01 20:00', '03-01 20:00'],
  [
    'filed under yesterday',
    { ...daily('20:00'), timezone: 'America/New_York' },
    '03-02 01:00',
    '03-02 01:00',
  ],
  ['begun before midnight', daily('23:50'), '03-01 23:50', '03-02 00:10'],
])('a failure needs attention on the day that it happens, although %s', async (_, task, starts, fails) => {
  const world = await start('2027-03-01 12:00', 'UTC');
  await world.publish({ a: task });
  await world.at(`2027-${starts}`);
  await world.claim();
  await world.at(`2027-${fails}`);
  await world.finish('a', 'exit_code');
  expect(await listedOn(world, `2027-${fails.slice(0, 5)}`)).toEqual(['a failed exit_code']);
  expect(await listedOn(world, '2027-03-04')).toEqual([]);
});

test("a backfill's failure needs attention today, and for as long as it blocks the backfill", async () => {
  const world = await start('2027-03-01 12:00');
  await world.publish({ a: daily('01:00'), b: daily('02:00', 'a') });
  const ranges = [{ from: '2026-06-01', to: '2026-06-01' }];
  const request = backfillRequestSchema.parse({ task: 'a', ranges, downstream: 'all' });
  await startBackfill(world.engine, await projectId(world), request, admin);
  await world.drain(['a']);
  expect(await listedOn(world, '2027-03-01')).toEqual(['a failed exit_code']);
  await world.at('2027-03-02 00:30');
  expect(await listedOn(world, '2027-03-02')).toEqual(['a failed exit_code']);
});

test("yesterday's instance needs attention while it still has no worker", async () => {
  const world = await start('2027-03-01 12:00');
  await world.publish({ a: daily('23:00') });
  await world.at('2027-03-02 00:30');
  expect(await listedOn(world, '2027-03-02')).toEqual(['a no_worker']);
});

test('an instance that the scheduler or a free worker leaves lying needs attention', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ a: daily('01:00') });
  await world.worker();
  const listedAfter = (minutes: number) => {
    world.clock.set(world.clock.now() + minutes * MINUTE);
    return listedOn(world, '2027-03-01');
  };
  expect([await listedAfter(64), await listedAfter(2)]).toEqual([[], ['a stalled']]);
  await world.at(world.clock.now());
  expect([await listedAfter(4), await listedAfter(2)]).toEqual([[], ['a stalled']]);
  await world.claim();
  expect(await listedAfter(10)).toEqual([]);
});

test('what a restore holds needs attention until someone decides, whatever its date', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ a: { schedule: { daily: '01:00', end: '2027-03-01' } } });
  await world.at('2027-03-01 01:00');
  await world.engine.transact(holdSinceBackup);
  await world.at('2027-05-01 12:00');
  expect(await listedOn(world, '2027-05-01')).toEqual(['a held']);
  await operate(world, 'drop', await world.instance('a', '03-01 01:00'));
  expect(await listedOn(world, '2027-05-01')).toEqual([]);
});

test('a task that cannot be generated needs attention, although it has no instance', async () => {
  const world = await start('2027-03-01 10:00');
  await world.publish({ broken: daily('07:00') });
  await world.engine.query('UPDATE version SET number = 2');
  world.engine.log.level = 'silent';
  await world.at('2027-03-01 22:00');
  const cause = { task: 'broken', kind: 'generation_failed', message: 'Version 1 of the task is gone.' };
  for (const date of ['2027-03-01', '2027-03-02']) expect(await causesOn(world, date)).toMatchObject([cause]);
  expect(await causesOn(world, '2027-02-28')).toEqual([]);
});

test('what a healthy day costs does not grow with the instances that went well', async () => {
  const world = await start('2027-03-01 00:00');
  const tasks = Array.from({ length: 5 }, (_, n) => [`t${n}`, { schedule: { minutes_interval: 1 } }]);
  await world.publish(Object.fromEntries(tasks));
  await world.engine.query(
    "UPDATE instance SET state = 'succeeded', ended_at = plan_time, auto_reruns = 1, missed_deadline = 1 WHERE id % 2 = 0",
  );
  await world.engine.query('ANALYZE instance');
  const day = dayOf({ id: await projectId(world), timezone: world.zone }, '2027-03-01');
  const query = jest.spyOn(world.engine, 'query');
  await attention(world.engine, day, admin);
  const calls = [...query.mock.calls];
  query.mockRestore();

  const plans = [];
  for (const [text, values] of calls)
    plans.push(...(await world.engine.query(`EXPLAIN ${text}`, values)).map((row) => row['QUERY PLAN']));
  expect(plans.filter((line) => /Seq Scan on instance\b|instance_by_day/.test(line))).toEqual([]);
  expect(plans.join()).toMatch(/instance_unusual.*instance_failure.*instance_behind/);
});
