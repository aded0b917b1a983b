import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { showBackfill } from '../src/features/backfill/progress';
import { startBackfill } from '../src/features/backfill/start';
import { openAlerts } from './support/alerts';
import { causesOn } from './support/attention';
import { admin } from './support/engine';
import { daily, operate, projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const SLOT = '2027-03-01 07:00';

async function backfill(world: World, task: string, time: string, more = {}) {
  const request = backfillRequestSchema.parse({ task, ranges: [{ from: time, to: time }], ...more });
  return startBackfill(world.engine, await projectId(world), request, admin);
}

/** `load` has failed, and `report` waits for it. */
async function afterFailure() {
  const world = await start('2027-03-01 06:00');
  await world.publish({ load: daily('07:00'), report: daily('23:00', 'load') });
  await world.at('2027-03-01 09:00');
  await world.drain(['load']);
  return world;
}

const reschedule = (world: World, schedule: object) =>
  world.publish({ load: { schedule, effective: 'next_day' } });

/** Whether each part of the engine takes the slot of `load` as met. */
async function opinions(world: World) {
  const onlyMissing = await backfill(world, 'load', SLOT, { onlyMissing: true, dryRun: true });
  const below = await backfill(world, 'report', '2027-03-01 23:00', { dryRun: true });
  return {
    dispatch: (await world.instance('report', '03-01 23:00')).unmet === 0,
    alerts: (await openAlerts(world)).length === 0,
    attention: (await causesOn(world, '2027-03-01')).length === 0,
    onlyMissing: onlyMissing.total === 0,
    backfillBelow: below.awaitedUpstreams.length === 0,
  };
}

const all = (met: boolean) => ({
  dispatch: met,
  alerts: met,
  attention: met,
  onlyMissing: met,
  backfillBelow: met,
});

test('a backfill of a failed slot meets it for dispatch, alerts, attention and other backfills alike', async () => {
  const world = await afterFailure();
  expect(await opinions(world)).toEqual(all(false));
  await backfill(world, 'load', SLOT);
  await world.drain();
  expect(await opinions(world)).toEqual(all(true));
});

test('a backfill of part of a slot leaves its alert open, as it leaves its downstream blocked', async () => {
  const world = await afterFailure();
  await reschedule(world, { hourly: '00:00' });
  await backfill(world, 'load', SLOT);
  expect(await world.drain()).toEqual(['load 03-01 07:00']);
  // Backfills go by the present schedule, in which that hour is a whole slot.
  expect(await opinions(world)).toEqual({ ...all(false), onlyMissing: true, backfillBelow: true });

  await reschedule(world, { daily: '07:00' });
  expect(await opinions(world)).toEqual(all(false));
  await backfill(world, 'load', SLOT, { onlyMissing: true });
  await world.drain();
  expect(await opinions(world)).toEqual(all(true));
});

test("a failure after a backfill's success leaves the slot unmet everywhere", async () => {
  const world = await afterFailure();
  await backfill(world, 'load', SLOT);
  await world.drain();
  await operate(world, 'rerun', await world.instance('load', '03-01 07:00'));
  await world.drain(['load']);
  expect(await opinions(world)).toEqual(all(false));
});

test("a backfill's failure is made good by a later success of the same part of a slot", async () => {
  const world = await afterFailure();
  await reschedule(world, { hourly: '00:00' });
  await backfill(world, 'load', SLOT);
  await world.drain(['load']);
  expect(await openAlerts(world)).toHaveLength(2);
  await backfill(world, 'load', SLOT);
  await world.drain();
  const { id } = await world.instance('load', '03-01 07:00');
  expect(await openAlerts(world)).toMatchObject([{ instanceId: id }]);
  expect(await causesOn(world, '2027-03-01')).toMatchObject([{ count: 1 }]);
});

test('a backfill that waits for a slot is blocked, although a part of that slot is being run', async () => {
  const world = await afterFailure();
  const { id } = await backfill(world, 'report', '2027-03-01 23:00', { runFuture: true });
  await reschedule(world, { hourly: '00:00' });
  await backfill(world, 'load', SLOT);
  expect(await showBackfill(world.engine, await projectId(world), id!)).toMatchObject({ state: 'blocked' });
});
