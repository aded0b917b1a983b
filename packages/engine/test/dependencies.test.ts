import { daily, useWorlds } from './support/world';

const start = useWorlds();

test('the bottom of a diamond starts once, after both sides', async () => {
  const world = await start('2027-03-01 06:00');
  const after = (...depends_on: string[]) => daily('07:00', { depends_on });
  await world.publish({
    top: after(),
    left: after('top'),
    right: after('top'),
    bottom: after('left', 'right', 'left'),
  });
  await world.at('2027-03-01 07:00');
  await world.finish(await world.claim());
  const [left, right] = await world.claim();
  expect(await world.states('bottom')).toEqual(['03-01 07:00 waiting']);
  await Promise.all([world.finish([left]), world.finish([right])]);
  expect(await world.drain()).toEqual(['bottom 03-01 07:00']);
});

test('a report on part of a day waits for the missing hours, and the next one does not', async () => {
  const world = await start('2027-03-01 15:00');
  await world.publish({
    load: { schedule: { hourly: '30:00' } },
    report: daily('07:00', { depends_on: [{ task: 'load', offset: '-1d' }] }),
  });
  await world.at('2027-03-03 07:00');
  expect((await world.drain()).filter((run) => run.startsWith('report'))).toEqual(['report 03-03 07:00']);
  const upstreams = await world.upstreams('report', '03-02 07:00');
  expect(upstreams.filter((line) => line.endsWith('missing'))).toHaveLength(15);
  expect(upstreams.filter((line) => line.endsWith('met'))).toHaveLength(9);
});

test('an upstream slot that is not generated yet is waited for', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({
    a: daily('07:00'),
    b: daily('08:00', { depends_on: [{ task: 'a', offset: '+1d' }] }),
  });
  await world.at('2027-03-01 08:00');
  expect(await world.drain()).toEqual(['a 03-01 07:00']);
  await world.at('2027-03-02 07:00');
  expect(await world.drain()).toEqual(['a 03-02 07:00', 'b 03-01 08:00']);
});

test('an upstream that succeeded before its downstream was published counts', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ a: daily('07:00') });
  await world.at('2027-03-01 07:00');
  await world.drain();
  await world.publish({ b: daily('08:00', { depends_on: ['a'] }) });
  await world.at('2027-03-01 08:00');
  expect(await world.drain()).toEqual(['b 03-01 08:00']);
});

test('removing a dependency frees what is not yet due, and adding one blocks it', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ a: daily('23:00'), b: daily('08:00', { depends_on: ['a'] }), c: daily('08:00') });
  await world.publish({ b: daily('08:00'), c: daily('08:00', { depends_on: ['a'] }) });
  await world.at('2027-03-01 08:00');
  expect(await world.drain()).toEqual(['b 03-01 08:00']);
});

test('a failed upstream leaves its downstream waiting for three days, and no longer', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ a: daily('07:00'), b: daily('08:00', { depends_on: ['a'] }) });
  await world.at('2027-03-01 07:00');
  await world.drain(['a']);
  await world.at('2027-03-04 07:59:59');
  expect(await world.instance('b', '03-01 08:00')).toMatchObject({ state: 'waiting' });
  await world.at('2027-03-04 08:00');
  expect(await world.instance('b', '03-01 08:00')).toMatchObject({ state: 'failed', reason: 'wait_timeout' });
});

test('depends_on_previous passes over a skipped instance', async () => {
  const world = await start('2027-03-01 00:30');
  await world.publish({
    a: { schedule: { cron: '0 1-3 * * *', skip_delayed_by: '10m' }, depends_on_previous: true },
  });
  await world.at('2027-03-01 01:00');
  await world.claim();
  await world.at('2027-03-01 03:00');
  expect(await world.states('a')).toEqual([
    '03-01 01:00 running',
    '03-01 02:00 skipped delayed',
    '03-01 03:00 waiting',
  ]);
  expect(await world.upstreams('a', '03-01 03:00')).toEqual(['a 03-01 01:00']);
  await world.finish('a');
  expect(await world.drain()).toEqual(['a 03-01 03:00']);
});

test('the next run stands in for one skipped for overtime, even if it is generated later', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({
    a: { schedule: { daily: '07:00', skip_on_overtime: true } },
    b: daily('08:00', { depends_on: ['a'] }),
  });
  await world.at('2027-03-01 07:00');
  await world.claim();
  await world.at('2027-03-02 08:00');
  await world.finish('a');
  expect(await world.drain()).toEqual(['b 03-01 08:00']);
  await world.at('2027-03-03 07:00');
  expect(await world.drain()).toEqual(['a 03-03 07:00', 'b 03-02 08:00']);
});

test('a long chain of virtual tasks succeeds with no worker', async () => {
  const world = await start('2027-03-01 06:00');
  const chain = Array.from({ length: 250 }, (_, n) => [
    `v${n}`,
    daily('07:00', { virtual: true, depends_on: n ? [`v${n - 1}`] : [] }),
  ]);
  await world.publish(Object.fromEntries(chain));
  await world.at('2027-03-01 07:00');
  expect(new Set((await world.instances()).map(({ state }) => state))).toEqual(new Set(['succeeded']));
});

test('the next run stands in for a skipped one also when the task has stopped skipping by then', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({
    a: { schedule: { daily: '07:00', skip_on_overtime: true } },
    b: daily('08:00', { depends_on: ['a'] }),
  });
  await world.at('2027-03-01 07:00');
  await world.claim();
  await world.at('2027-03-02 08:00');
  await world.finish('a');
  await world.drain();
  await world.publish({ a: daily('07:00', { effective: 'next_day' }) });
  await world.at('2027-03-03 07:00');
  expect(await world.drain()).toEqual(['a 03-03 07:00', 'b 03-02 08:00']);
});

test('an instance that looks far ahead is matched again when its upstream gains a slot there', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({
    gate: daily('07:00'),
    weekly: { schedule: { weekly: 'tue,09:00' } },
    ahead: daily('07:00', { depends_on: ['gate', { task: 'weekly', offset: '+4d' }], wait_timeout: '30d' }),
  });
  await world.at('2027-03-04 12:00');
  await world.publish({ weekly: daily('09:00') });
  expect(await world.upstreams('ahead', '03-01 07:00')).toEqual(['gate 03-01 07:00', 'weekly 03-05 09:00']);
});

test("a task that is published with its upstream's new schedule is matched again, on its old code and its new", async () => {
  const world = await start('2027-03-01 00:00');
  const report = daily('23:00', { depends_on: ['load'] });
  await world.publish({ load: daily('22:30'), report });
  await world.at('2027-03-01 22:00');
  await world.publish({
    load: daily('22:45', { effective: 'immediate' }),
    report: { ...report, shell: 'echo new', effective: 'next_day' },
  });
  expect(await world.upstreams('report', '03-01 23:00')).toEqual(['load 03-01 22:45']);
  expect(await world.upstreams('report', '03-02 23:00')).toEqual(['load 03-02 22:45']);
});
