import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { generateDue } from '../src/scheduling/generation/generate';
import { planNextDay, storeNextDay } from '../src/scheduling/generation/next-day';
import { foldTally } from '../src/scheduling/scheduler/fold-tally';
import { fireTimers } from '../src/scheduling/scheduler/timers';
import { daily, useWorlds } from './support/world';

const start = useWorlds();

test("tomorrow's instances appear at 22:00, and run after midnight", async () => {
  const world = await start('2027-03-01 10:00');
  await world.publish({ load: daily('00:00', { effective: 'next_day' }) });
  await world.at('2027-03-01 21:59:59');
  expect(await world.states('load')).toEqual([]);
  await world.at('2027-03-01 22:01');
  expect(await world.states('load')).toEqual(['03-02 00:00 waiting']);
  await world.at('2027-03-01 23:59:59');
  expect(await world.drain()).toEqual([]);
  await world.at('2027-03-02 00:00');
  expect(await world.drain()).toEqual(['load 03-02 00:00']);
});

test("22:00 is in the task's own zone, and the project can move it", async () => {
  const world = await start('2027-03-01 10:00');
  await world.publish({});
  await world.engine.query("UPDATE project SET generate_at = '20:00'");
  await world.publish({ tokyo: daily('07:00', { timezone: 'Asia/Tokyo' }), here: daily('07:00') });
  await world.at('2027-03-01 19:00');
  expect(await world.states('tokyo')).toEqual(['03-02 06:00 waiting']);
  expect(await world.states('here')).toEqual([]);
});

test('after a two-day outage every missed day is generated, and runs in order', async () => {
  const world = await start('2027-03-01 10:00');
  await world.publish({
    load: daily('12:00', { depends_on_previous: true }),
    report: daily('13:00', { depends_on: ['load'] }),
  });
  await world.at('2027-03-03 15:00');
  expect(await world.drain()).toEqual([
    'load 03-01 12:00',
    'load 03-02 12:00',
    'report 03-01 13:00',
    'load 03-03 12:00',
    'report 03-02 13:00',
    'report 03-03 13:00',
  ]);
});

test('three generators at once make one instance for each slot', async () => {
  const world = await start('2027-03-01 23:59:30');
  await world.publish({ load: { schedule: { hourly: '00:00' } } });
  world.clock.set('2027-03-02T22:00:00+08:00');
  await Promise.all([1, 2, 3].map(() => generateDue(world.engine)));
  expect(await world.instances('load')).toHaveLength(48);
});

test('a clock that steps back neither repeats a slot nor loses one', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ load: daily('07:00') });
  await world.at('2027-03-01 22:30');
  expect(await world.drain()).toEqual(['load 03-01 07:00']);
  await world.at('2027-03-01 06:30');
  await world.publish({ report: daily('08:00', { depends_on: ['load'] }) });
  await world.at('2027-03-02 07:00');
  expect(await world.drain()).toEqual(['load 03-02 07:00', 'report 03-01 08:00']);
});

test('a daylight-saving night has 23 hourly instances', async () => {
  const world = await start('2027-03-13 12:00', 'America/New_York');
  await world.publish({ load: { schedule: { hourly: '30:00' }, effective: 'next_day' } });
  await world.at('2027-03-13 22:00');
  expect(await world.instances('load')).toHaveLength(23);
});

test('nothing is generated past the end date', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ load: { schedule: { daily: '07:00', end: '2027-03-02' } } });
  await world.at('2027-03-03 23:00');
  expect((await world.instances('load')).map(({ at }) => at)).toEqual(['03-01 07:00', '03-02 07:00']);
});

test('a task that cannot be generated shows its error, holds up no other, and catches up once mended', async () => {
  const world = await start('2027-03-01 10:00');
  await world.publish({ a: daily('07:00'), broken: daily('07:00'), z: daily('07:00') });
  const errors = () =>
    world.engine.query('SELECT name, generation_error AS error FROM task WHERE generation_error IS NOT NULL');
  const renumber = async (by: number) =>
    world.engine.query('UPDATE version SET number = number + $2 WHERE task_id = $1', [
      await world.taskId('broken'),
      by,
    ]);
  await renumber(1);
  world.engine.log.level = 'silent';
  await world.at('2027-03-01 22:00');
  expect((await world.instances()).map(({ task }) => task)).toEqual(['a', 'z']);
  expect(await errors()).toEqual([
    { name: 'broken', error: serializeMessage(msg('version_gone', { version: 1 })) },
  ]);
  await renumber(-1);
  await world.at('2027-03-01 22:10');
  expect(await world.states('broken')).toEqual(['03-02 07:00 waiting']);
  expect(await errors()).toEqual([]);
});

test.each([
  ['an upstream', { load: daily('09:00', { effective: 'next_day' }) }, '08:00', 'load 03-02 09:00'],
  [
    'the task',
    { report: daily('10:00', { depends_on: ['load'], effective: 'next_day' }) },
    '10:00',
    'load 03-02 07:00',
  ],
])('a day is planned again if %s was published before it is stored', async (_, tasks, time, awaited) => {
  const world = await start('2027-03-01 12:00');
  await world.publish({ load: daily('07:00'), report: daily('08:00', { depends_on: ['load'] }) });
  const tonight = Date.parse('2027-03-01T22:00+08:00');
  const plan = await planNextDay(world.engine, tonight, [await world.taskId('report')]);
  await world.publish(tasks);
  world.clock.set(tonight);
  await world.engine.transact((tx) => storeNextDay(tx, plan));
  expect(await world.states('report')).toEqual([`03-02 ${time} waiting`]);
  expect(await world.upstreams('report', `03-02 ${time}`)).toEqual([awaited]);
});

test.each([
  ['an upstream', { depends_on: [{ task: 'load', offset: '-1d' }] }, 'load', true],
  ['an upstream', { depends_on: [{ task: 'load', offset: '-1d' }] }, 'load', false],
  ['its previous run', { depends_on_previous: true }, 'report', true],
])(
  '%s is met if it succeeded after the plan, even at a time still to come',
  async (_, settings, task, folded) => {
    const world = await start('2027-03-01 12:00');
    await world.publish({ [task]: daily('23:59'), report: daily('23:59', settings) });
    const tonight = Date.parse('2027-03-01T22:00+08:00');
    const plan = await planNextDay(world.engine, tonight, [await world.taskId('report')]);
    world.clock.set(Date.parse('2027-03-01T23:59+08:00'));
    await fireTimers(world.engine);
    await world.drain();
    if (folded) await foldTally(world.engine);
    world.clock.set(tonight);
    await world.engine.transact((tx) => storeNextDay(tx, plan));
    expect(await world.upstreams('report', '03-02 23:59')).toEqual([`${task} 03-01 23:59 met`]);
  },
);

test('tasks that share a schedule and an upstream are each matched by their own rule', async () => {
  const world = await start('2027-03-01 01:00');
  const after = (rule: object) => daily('06:00', { depends_on: [{ task: 'load', ...rule }] });
  await world.publish({
    load: daily('07:00'),
    same: after({}),
    nearest: after({ match: 'nearest' }),
    again: after({}),
    shifted: after({ offset: '-1d' }),
  });
  await world.at('2027-03-01 22:00');
  const awaited = ['same', 'nearest', 'again', 'shifted'].map((task) => world.upstreams(task, '03-02 06:00'));
  expect((await Promise.all(awaited)).flat()).toEqual([
    'load 03-02 07:00',
    'load 03-01 07:00',
    'load 03-02 07:00',
    'load 03-01 07:00',
  ]);
});

describe('after downtime, a slot that was generated before it goes ahead of a newer one', () => {
  test.each([
    ['max_active', { max_active: 1 }, {}, 'waiting'],
    ['skip_on_overtime', { max_active: 5 }, { skip_on_overtime: true }, 'skipped overtime'],
  ])('under %s', async (_, settings, schedule, newer) => {
    const world = await start('2027-03-01 10:00');
    await world.publish({ load: { ...settings, schedule: { daily: '21:00', ...schedule } } });
    await world.at('2027-03-02 21:30');
    expect(await world.states('load')).toEqual(['03-01 21:00 queued', `03-02 21:00 ${newer}`]);
  });

  test('if it is due to be tried again', async () => {
    const world = await start('2027-03-01 10:00');
    await world.publish({ load: daily('21:00', { max_active: 1, rerun: { times: 1, interval: '10m' } }) });
    await world.at('2027-03-01 21:00');
    await world.drain(['load']);
    await world.at('2027-03-02 21:30');
    expect(await world.states('load')).toEqual(['03-01 21:00 queued', '03-02 21:00 waiting']);
  });

  test('if a publish generates the newer one', async () => {
    const world = await start('2027-03-01 10:00');
    await world.publish({ load: daily('21:00', { max_active: 1 }) });
    world.clock.set('2027-03-02T21:30+08:00');
    await world.publish({ load: daily('21:00', { max_active: 1, shell: 'echo new' }) });
    await world.at('2027-03-02 21:30');
    expect(await world.states('load')).toEqual(['03-01 21:00 queued', '03-02 21:00 waiting']);
  });
});
