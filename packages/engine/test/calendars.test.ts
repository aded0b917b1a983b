import { readDays } from '@daywheel/core/calendar/read-days';
import { watchConditions } from '../src/features/alerts/conditions';
import { changeCalendar } from '../src/features/calendars/change';
import { calendarsRunningOut } from '../src/features/calendars/running-out';
import { deleteCalendar } from '../src/features/calendars/store';
import { openAlerts } from './support/alerts';
import { admin } from './support/engine';
import { useWorlds } from './support/world';

const startWorld = useWorlds();

async function worldWithCalendar(start: string, dates: string) {
  const world = await startWorld(start);
  await world.publish({});
  const [{ id: projectId }] = await world.engine.query<{ id: number }>('SELECT id FROM project');
  const setCalendar = (text: string, more = {}) =>
    changeCalendar(world.engine, {
      projectId,
      name: 'cn',
      actor: admin,
      weekend: [0, 6],
      days: readDays(text, 0).days,
      ...more,
    });
  await setCalendar(dates);
  return { world, setCalendar, projectId };
}

const onWorkingDays = (daily: string, more = {}) => ({ schedule: { daily, calendar: 'cn', ...more } });
const times = async (world, task) => (await world.instances(task)).map(({ at }) => at);

test('instances are generated on working days only', async () => {
  const { world } = await worldWithCalendar('2027-09-30 06:00', '2027-10-01..2027-10-07\n2027-10-09 working');
  await world.publish({
    load: onWorkingDays('07:00'),
    open: onWorkingDays('08:00', { working_day: 'first' }),
  });
  await world.at('2027-10-10 22:00');
  expect(await times(world, 'load')).toEqual(['09-30 07:00', '10-08 07:00', '10-09 07:00', '10-11 07:00']);
  expect(await times(world, 'open')).toEqual(['10-08 08:00']);
});

test("a new holiday is previewed, then removes tomorrow's instances and frees their downstreams", async () => {
  const { world, setCalendar } = await worldWithCalendar('2027-03-01 06:00', '2027-10-01');
  await world.publish({
    load: onWorkingDays('07:00'),
    report: { schedule: { daily: '08:00' }, depends_on: 'load' },
  });
  await world.at('2027-03-01 22:30');

  const dates = '2027-03-01..2027-03-02\n2027-10-01';
  expect(await setCalendar(dates, { dryRun: true })).toMatchObject({
    applied: false,
    becomeOff: ['2027-03-01', '2027-03-02'],
    followers: 1,
    removed: 1,
    tasks: [{ task: 'load', removed: { first: ['2027-03-02T07:00:00+08:00'] } }],
  });
  expect(await world.upstreams('report', '03-02 08:00')).toEqual(['load 03-02 07:00']);

  await setCalendar(dates);
  expect(await times(world, 'load')).toEqual(['03-01 07:00']);
  expect(await world.upstreams('report', '03-01 08:00')).toEqual(['load 03-01 07:00']);
  expect(await world.upstreams('report', '03-02 08:00')).toEqual([]);
});

test("a new working day adds today's coming instances, and names those that have passed", async () => {
  const { world, setCalendar } = await worldWithCalendar('2027-03-06 06:00', '2027-10-01');
  await world.publish({
    early: onWorkingDays('07:00'),
    late: onWorkingDays('18:00'),
    report: { schedule: { daily: '19:00' }, depends_on: 'late' },
  });
  await world.at('2027-03-06 10:00');
  expect((await setCalendar('2027-03-06 working')).tasks).toMatchObject([
    { task: 'early', added: { count: 0 }, passed: { first: ['2027-03-06T07:00:00+08:00'] } },
    { task: 'late', added: { count: 1 }, passed: { count: 0 } },
  ]);
  expect(await world.upstreams('report', '03-06 19:00')).toEqual(['late 03-06 18:00']);
});

test('a task that was offline comes back on the calendar as it is now', async () => {
  const { world, setCalendar } = await worldWithCalendar('2027-03-06 06:00', '2027-10-01');
  await world.publish({ load: onWorkingDays('18:00') });
  await world.publish({}, { prune: true });
  await setCalendar('2027-03-06 working');
  expect(await times(world, 'load')).toEqual([]);
  await world.publish({ load: onWorkingDays('18:00') }, { effective: 'next_day' });
  expect(await world.states('load')).toEqual(['03-06 18:00 waiting']);
});

test('an unknown calendar, a stale edit and deleting a calendar in use are refused', async () => {
  const { world, setCalendar, projectId } = await worldWithCalendar('2027-03-01 06:00', '2027-10-01');
  await expect(world.publish({ load: onWorkingDays('07:00', { calendar: 'CN' }) })).rejects.toMatchObject({
    problems: [{ task: 'load', message: 'The project has no calendar "CN". Did you mean "cn"?' }],
  });
  await setCalendar('2027-10-02', { revision: 1 });
  await expect(setCalendar('2027-10-03', { revision: 1 })).rejects.toThrow('changed by someone else');
  await world.publish({ load: onWorkingDays('07:00') });
  await expect(world.engine.transact((tx) => deleteCalendar(tx, projectId, 'cn'))).rejects.toThrow(
    'is followed by 1',
  );
});

test('a calendar in use is running out in its last 30 days, until the next year is added', async () => {
  const { world, setCalendar } = await worldWithCalendar('2027-12-01 06:00', '2027-10-01');
  const ending = (date: string) => calendarsRunningOut(world.engine, Date.parse(date));
  expect(await ending('2027-12-02')).toEqual([]);
  await world.publish({ load: onWorkingDays('07:00') });
  expect(await ending('2027-12-01')).toEqual([]);
  expect(await ending('2027-12-02')).toMatchObject([
    { name: 'cn', coveredUntil: '2027-12-31', followers: 1 },
  ]);
  await setCalendar('2027-10-01\n2028-10-02');
  expect(await ending('2027-12-02')).toEqual([]);
});

test('a calendar that is running out has an alert until it is extended', async () => {
  const { world, setCalendar } = await worldWithCalendar('2027-12-10 06:00', '2027-10-01');
  await world.publish({ load: onWorkingDays('07:00') });
  await watchConditions().run(world.engine);
  expect(await openAlerts(world)).toMatchObject([
    { text: 'The calendar cn lists no holidays after 2027-12-31' },
  ]);
  await setCalendar('2027-10-01\n2028-10-02');
  await watchConditions().run(world.engine);
  expect(await openAlerts(world)).toEqual([]);
});
