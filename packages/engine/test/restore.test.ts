import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { watchConditions } from '../src/features/alerts/conditions';
import { startBackfill } from '../src/features/backfill/start';
import { reapLostWorkers } from '../src/scheduling/dispatch/leases';
import { noticeRestore } from '../src/scheduling/notice-restore';
import { discountDowntime } from '../src/scheduling/scheduler/downtime';
import { admin } from './support/engine';
import { daily, operate, operateTask, projectId } from './support/operator';
import { joinAfresh, useWorlds, type World } from './support/world';

const start = useWorlds();
const HELD = { filter: { held: true } };

async function backedUp(tasks: Record<string, object>) {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  await world.at('2027-03-01 02:00');
  await noticeRestore(world.engine);
  return world;
}

async function restoreAt(world: World, time: string) {
  world.clock.set(`2027-${time}+08:00`);
  await noticeRestore(world.engine, true);
  // No worker is taken back after a restore.
  world.workers.clear();
  await reapLostWorkers(world.engine);
  await world.at(world.clock.now());
}

test('a restore holds all that fell due since the backup, generated or not, and nothing later', async () => {
  const world = await backedUp({
    early: { ...daily('01:00'), rerun: { times: 3, interval: '1s' } },
    late: { schedule: { daily: '09:00', skip_delayed_by: '1h' } },
    marker: { ...daily('03:00'), virtual: true },
  });
  await world.claim();
  await restoreAt(world, '03-02T08:00');
  expect(await world.engine.query('SELECT reason FROM attempt')).toEqual([{ reason: 'worker_lost' }]);
  await world.at('2027-03-02 09:00');
  expect(await world.drain()).toEqual(['late 03-02 09:00']);
  expect((await world.instances()).filter(({ state }) => state === 'paused')).toHaveLength(5);
  expect((await operate(world, 'resume', undefined, { ...HELD, dryRun: true })).touched.total).toBe(5);
});

test('what is held can be run, marked or dropped, and its alert closes once nothing is', async () => {
  const world = await backedUp({ up: daily('03:00'), down: daily('03:00', 'up') });
  const openAlerts = async () => {
    await watchConditions().run(world.engine);
    return world.engine.query('SELECT kind FROM alert WHERE closed_at IS NULL');
  };
  await restoreAt(world, '03-02T08:00');
  expect(await openAlerts()).toEqual([{ kind: 'restore' }]);
  await operate(world, 'mark-success', await world.instance('up', '03-01 03:00'));
  await operate(world, 'drop', undefined, { filter: { held: true, from: '2027-03-02' } });
  expect(await world.drain()).toEqual([]);
  await operate(world, 'resume', undefined, HELD);
  expect(await world.drain()).toEqual(['down 03-01 03:00']);
  expect(await world.states('up')).toEqual(['03-01 03:00 succeeded', '03-02 03:00 skipped dropped']);
  expect(await openAlerts()).toEqual([]);
});

test("a task's start does not lift the hold, and running what is held does not lift a task's pause", async () => {
  const world = await backedUp({ a: daily('03:00'), b: daily('03:00') });
  await operateTask(world, 'pause', ['a', 'b']);
  await restoreAt(world, '03-01T08:00');
  expect((await operateTask(world, 'start', 'a')).stayPaused.first).toMatchObject([
    { pausedFor: ['restore'] },
  ]);
  expect(await world.drain()).toEqual([]);
  expect((await operate(world, 'resume', undefined, HELD)).stayPaused.first).toMatchObject([{ task: 'b' }]);
  expect(await world.drain()).toEqual(['a 03-01 03:00']);
});

test('a backfill from before the restore is held with its later batches, and one from after it runs', async () => {
  const world = await backedUp({ a: { schedule: { minutes_interval: 1 }, effective: 'next_day' } });
  const backfill = async (from: string, to: string) =>
    startBackfill(
      world.engine,
      await projectId(world),
      backfillRequestSchema.parse({ task: 'a', ranges: [{ from, to }] }),
      admin,
    );
  await backfill('2027-02-01', '2027-02-02');
  await restoreAt(world, '03-01T08:00');
  await backfill('2027-02-10 00:00', '2027-02-10 00:00');
  expect(await world.drain()).toEqual(['a 02-10 00:00']);
});

test('a snapshot that is put back in place is noticed, because Redis has seen the database go further', async () => {
  const world = await backedUp({ a: daily('03:00') });
  await discountDowntime(world.engine);
  const [snapshot] = await world.engine.query<{ beats: number }>('SELECT beats FROM installation');
  for (let beat = 0; beat < 10; beat++) await discountDowntime(world.engine);
  await world.engine.query('UPDATE installation SET beats = $1', [snapshot.beats]);
  world.clock.set('2027-03-01T08:00+08:00');
  await discountDowntime(world.engine);
  await world.at('2027-03-01 08:00');
  expect(await world.states('a')).toEqual(['03-01 03:00 paused']);

  await operate(world, 'resume', undefined, HELD);
  await noticeRestore(world.engine);
  expect(await world.drain()).toEqual(['a 03-01 03:00']);
});

test.each([
  ['was down for a day', 'wal_timeline = wal_timeline', '03-02T02:00', 'queued'],
  ['was loaded from a dump a minute old', "home = 'elsewhere'", '03-01T02:01', 'paused'],
  ['was recovered to an hour ago', "wal_timeline = 'earlier'", '03-01T03:00', 'paused'],
  ['failed over within a minute', "wal_timeline = 'earlier'", '03-01T02:01', 'queued'],
])(
  'when a worker is first to a database that %s, it holds what was queued only if runs may have been lost',
  async (_, asStored, time, state) => {
    const world = await backedUp({ a: daily('01:00') });
    await discountDowntime(world.engine);
    await world.engine.query(`UPDATE installation SET ${asStored}`);
    world.clock.set(`2027-${time}+08:00`);
    await joinAfresh(world.engine);
    expect(await world.states('a')).toEqual([`03-01 01:00 ${state}`]);
  },
);
