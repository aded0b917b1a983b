import { useWorlds, type World } from './support/world';

const start = useWorlds();

async function misses(world: World) {
  const rows = await world.engine.query<{ at: number }>(
    "SELECT at FROM instance_event WHERE cause = 'sla' ORDER BY id",
  );
  return rows.map(({ at }) => world.short(at));
}

async function oneDay(settings: object) {
  const world = await start('2027-03-01 06:00');
  await world.publish({ a: { schedule: { daily: '07:00', end: '2027-03-01' }, ...settings } });
  await world.at('2027-03-01 07:00');
  return world;
}

test('a 07:00 task with sla.time 02:00 is late at 02:00 the next day, once, started or not', async () => {
  const world = await oneDay({ sla: { time: '02:00' } });
  for (const time of ['03-02 01:59:59', '03-02 02:00:01', '03-02 03:00']) await world.at(`2027-${time}`);
  expect(await misses(world)).toEqual(['03-02 02:00']);
  await world.drain();
  expect(await world.states('a')).toEqual(['03-01 07:00 succeeded']);
});

test('a success in time misses nothing, and a failure still misses its deadline', async () => {
  for (const [failing, expected] of [
    [[], []],
    [['a'], ['03-01 09:00']],
  ]) {
    const world = await oneDay({ sla: { duration: '1h' } });
    await world.drain(failing);
    await world.at('2027-03-01 09:00');
    expect(await misses(world)).toEqual(expected);
  }
});

test('sla.fail lets the run go on, then fails it with no automatic rerun', async () => {
  const world = await oneDay({ sla: { duration: '1h', fail: true }, rerun: { times: 3 } });
  await world.claim();
  await world.at('2027-03-01 08:30');
  expect(await world.states('a')).toEqual(['03-01 07:00 running']);
  await world.finish('a');
  expect(await world.states('a')).toEqual(['03-01 07:00 failed sla']);
});

test('a late success is a miss even if it arrives before the timer fires', async () => {
  const world = await oneDay({ sla: { duration: '1h', fail: true } });
  await world.claim();
  world.clock.set('2027-03-01T08:30+08:00');
  await world.finish('a');
  await world.at('2027-03-01 08:30');
  expect([await world.states('a'), await misses(world)]).toEqual([
    ['03-01 07:00 failed sla'],
    ['03-01 08:30'],
  ]);
});

test('a skipped instance has no deadline', async () => {
  const world = await oneDay({
    sla: { duration: '1h' },
    schedule: { daily: '07:00', skip_delayed_by: '10m' },
  });
  await world.at('2027-03-01 07:11');
  await world.at('2027-03-01 09:00');
  expect([await world.states('a'), await misses(world)]).toEqual([['03-01 07:00 skipped delayed'], []]);
});
