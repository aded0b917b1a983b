import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { MINUTE } from '@daywheel/core/time/duration';
import { reportAtRisk, warnedInstances } from '../src/features/alerts/at-risk';
import { startBackfill } from '../src/features/backfill/start';
import { Durations } from '../src/features/forecast/durations';
import { makeForecast } from '../src/features/forecast/forecast';
import { forecastsFrom } from '../src/features/forecast/forecasts';
import { backfillOutlooks, projectForecast } from '../src/features/forecast/outlooks';
import { Risks } from '../src/features/forecast/risks';
import { dayTimeline } from '../src/features/forecast/timeline';
import { VersionFacts } from '../src/features/forecast/version-facts';
import type { Visible } from '../src/features/forecast/views';
import { watchDeadlines } from '../src/features/forecast/warnings';
import { runNow } from '../src/features/publishing/run-now';
import { setPoolLimit } from '../src/scheduling/dispatch/pools';
import { openAlerts } from './support/alerts';
import { admin, eventually } from './support/engine';
import { daily, operate, operateTask, projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();

type Minutes = Record<string, number>;

const forecastOf = (world: World) => makeForecast(world.engine, new Durations(world.engine));
const projectOf = async (world: World) => ({ id: await projectId(world), timezone: world.zone });
const clockOf = (time: string | null) => time?.slice(11, 16);

/** Runs the real engine for as long as anything is running or a timer is near, each task taking its minutes. */
async function play(world: World, minutes: Minutes, until = Infinity) {
  const ends = new Map<number, number>();
  for (;;) {
    for (const { attemptId, task } of await world.claim())
      ends.set(attemptId, world.clock.now() + minutes[task] * MINUTE);
    const [{ due }] = await world.engine.query<{ due: number | null }>(
      'SELECT min(due_at) AS due FROM instance',
    );
    const next = Math.min(...world.running.map(({ attemptId }) => ends.get(attemptId)!), due ?? Infinity);
    if (next > Math.min(until, world.clock.now() + 12 * 60 * MINUTE)) return;
    await world.at(next);
    await world.finish(world.running.filter(({ attemptId }) => ends.get(attemptId) === next));
  }
}

/** At 22:00 on 1 March, with one manual run behind each task that `minutes` names. */
async function evening(tasks: Record<string, object>, minutes: Minutes) {
  const world = await start('2027-03-01 12:00');
  const nextDay = Object.entries(tasks).map(([name, task]) => [name, { ...task, effective: 'next_day' }]);
  await world.publish(Object.fromEntries(nextDay));
  for (const task of Object.keys(minutes))
    await runNow(world.engine, { taskId: await world.taskId(task), actor: admin });
  await play(world, minutes);
  await world.at('2027-03-01 22:00');
  return world;
}

async function outlooks(world: World, visible: Visible = null) {
  const selection = { project: await projectOf(world), limit: 100 };
  const { items } = await projectForecast(world.engine, await forecastOf(world), selection, visible);
  return Object.fromEntries(items.map((item) => [item.task, item]));
}

async function expectToComeTrue(world: World, minutes: Minutes) {
  const { jobs } = await forecastOf(world);
  await play(world, minutes);
  const real = await world.engine.query(
    'SELECT id, started_at AS start, ended_at AS end FROM instance WHERE id = ANY($1::bigint[]) ORDER BY id',
    [jobs.map(({ id }) => id)],
  );
  expect(jobs.map(({ id, start, end }) => ({ id, start, end })).sort((a, b) => a.id! - b.id!)).toEqual(real);
  return jobs.length;
}

async function backfill(world: World, task: string, more = {}) {
  const ranges = [{ from: '2027-02-01', to: '2027-02-04' }];
  const request = backfillRequestSchema.parse({ task, ranges, downstream: 'all', ...more });
  return (await startBackfill(world.engine, await projectId(world), request, admin)).id;
}

const CHAIN = {
  extract: daily('01:00'),
  load: daily('01:00', 'extract'),
  report: { ...daily('01:00', 'load'), sla: { time: '03:00', margin: '10m' } },
};
const USUAL = { extract: 20, load: 40, report: 20 };

test('where tasks take their usual time, the 22:00 forecast is exactly what the engine then does', async () => {
  const minutes = { often: 47, a: 31, urgent: 13, b: 7, last: 5 };
  const world = await evening(
    {
      often: { schedule: { cron: '0,30 0-1 * * *' }, max_active: 1 },
      a: daily('00:10'),
      b: daily('00:20'),
      urgent: { ...daily('00:25'), priority: 9 },
      gather: { ...daily('00:00', 'often', 'b'), virtual: true },
      last: daily('00:00', 'gather', 'a'),
    },
    minutes,
  );
  await setPoolLimit(world.engine, 'default', 2);
  expect(await expectToComeTrue(world, minutes)).toBe(9);
});

test.each([{ daysAtOnce: 1 }, { daysAtOnce: 2, order: 'newest' }, { daysAtOnce: 3, maxInstances: 2 }])(
  'a backfill with %j ends as forecast',
  async (limits) => {
    const minutes = { a: 11, b: 17, c: 5 };
    const world = await evening(
      { a: daily('07:00'), b: daily('07:00', 'a'), c: daily('07:00', 'a') },
      minutes,
    );
    const id = await backfill(world, 'a', limits);
    const [outlook] = await backfillOutlooks(
      world.engine,
      await forecastOf(world),
      await projectId(world),
      null,
    );
    expect(await expectToComeTrue(world, minutes)).toBe(15);
    const [{ end }] = await world.engine.query<{ end: number }>(
      "SELECT max(ended_at) AS end FROM instance WHERE kind = 'backfill'",
    );
    expect([outlook.backfill, Date.parse(outlook.end!)]).toEqual([id, end]);
  },
);

test('with no history it says so, and a marked success is no history', async () => {
  const world = await evening(CHAIN, { load: 40, report: 20 });
  await runNow(world.engine, { taskId: await world.taskId('extract'), actor: admin });
  const failed = await world.claim();
  await world.finish(failed, 'exit_code');
  await world.at('2027-03-01 22:05');
  await operate(world, 'mark-success', failed[0]);
  expect((await outlooks(world)).report).toMatchObject({
    status: 'unknown',
    end: null,
    earliestEnd: '2027-03-02T02:00:00+08:00',
    cause: { kind: 'no_history', task: 'extract' },
    atRisk: false,
  });
});

test('behind a failure, a pause, a missing slot or a pool with no worker it is blocked, with no time', async () => {
  const world = await evening(
    {
      ...CHAIN,
      held: daily('05:00'),
      after_held: daily('05:00', 'held'),
      after_missing: daily('05:00', { task: 'held', offset: '-1d' }),
      train: { ...daily('05:00'), pool: 'gpu' },
    },
    USUAL,
  );
  await operateTask(world, 'pause', 'held');
  await world.at('2027-03-02 01:00');
  await world.drain(['extract']);
  const blocked = (kind: string, task: string) => ({
    status: 'blocked',
    end: null,
    start: null,
    cause: { kind, task },
  });
  expect(await outlooks(world)).toMatchObject({
    report: { ...blocked('failed', 'extract'), atRisk: true, responsible: { task: 'extract' } },
    after_held: blocked('paused', 'held'),
    after_missing: blocked('missing', 'held'),
    train: blocked('no_worker', 'train'),
  });
});

function watching(world: World) {
  const risks = new Risks();
  return async (time: string) => {
    await world.at(time);
    await reportAtRisk(world.engine, risks.of(await forecastOf(world), await warnedInstances(world.engine)));
    return (await openAlerts(world)).filter(({ kind }) => kind === 'sla_at_risk');
  };
}

test('a slow upstream is named in one alert long before the deadline, which holds steady and then closes', async () => {
  const world = await evening(CHAIN, USUAL);
  const alertsAt = watching(world);
  expect(await alertsAt('2027-03-02 01:00')).toEqual([]);
  await world.claim();
  expect(await alertsAt('2027-03-02 01:44')).toEqual([]);
  const [alert, ...others] = await alertsAt('2027-03-02 01:45');
  expect([alert.text, clockOf(alert.facts.expectedAt!), others]).toEqual([
    'report at 2027-03-02T01:00:00+08:00 is likely to miss its SLA of 2027-03-02T03:00:00+08:00, mainly because of extract',
    '02:51',
    [],
  ]);

  // Now forecast for 02:47, which is inside the margin by too little.
  await world.at('2027-03-02 01:47');
  await world.finish('extract');
  await world.claim();
  expect(await alertsAt('2027-03-02 01:48')).toMatchObject([{ id: alert.id }]);
  await world.at('2027-03-02 02:10');
  await world.finish('load');
  expect(await alertsAt('2027-03-02 02:10')).toEqual([]);
});

test('an upstream that has already ended late is the one responsible', async () => {
  const world = await evening(CHAIN, USUAL);
  // A second ordinary run, so that the slow one does not move the median.
  await runNow(world.engine, { taskId: await world.taskId('extract'), actor: admin });
  await play(world, USUAL, Date.parse('2027-03-01T23:00+08:00'));
  await play(world, { ...USUAL, extract: 55 }, Date.parse('2027-03-02T02:00+08:00'));
  expect((await outlooks(world)).report).toMatchObject({
    atRisk: true,
    responsible: { task: 'extract', state: 'succeeded', delay: 35 * MINUTE },
  });
});

test("tomorrow's deadlines that one task puts out of reach share an alert at 22:00", async () => {
  const tight = (more = {}) => ({
    ...daily('01:00', 'load'),
    virtual: true,
    sla: { time: '01:30', ...more },
  });
  const tasks = { ...CHAIN, first: tight(), second: tight(), silent: tight({ alert: false }) };
  const world = await evening(tasks, USUAL);
  await eventually(async () => {
    await watchDeadlines(forecastsFrom(world.engine)).run(world.engine);
    expect(await openAlerts(world)).toMatchObject([{ instances: 2, facts: { upstream: 'load' } }]);
  });
});

test('a worker has a minute to come back before deadlines are warned of', async () => {
  const alertsAt = watching(
    await evening({ train: { ...daily('05:00'), pool: 'gpu', sla: { time: '09:00' } } }, {}),
  );
  expect(await alertsAt('2027-03-01 22:00:30')).toEqual([]);
  expect(await alertsAt('2027-03-01 22:01:31')).toHaveLength(1);
});

async function pathOf(world: World, task: string, visible: Visible = null) {
  const { id } = await world.instance(task, '03-02 01:00');
  const { legs } = (await forecastsFrom(world.engine).criticalPath(id, visible))!;
  const minutes = (span: number | null) => span && span / MINUTE;
  return legs.map((leg) => [
    leg.task,
    ...[leg.upstreams, leg.queueing, leg.running].map(minutes),
    leg.isForecast,
  ]);
}

test('a past critical path is what was really waited for, whatever is rerun later', async () => {
  const world = await evening(
    { ...CHAIN, quick: daily('00:30'), load: daily('01:00', 'extract', 'quick') },
    {},
  );
  await world.at('2027-03-02 01:05');
  await play(world, { ...USUAL, quick: 3 });
  const path = [
    ['extract', 0, 5, 20, false],
    ['load', 25, 0, 40, false],
    ['report', 65, 0, 20, false],
  ];
  expect(await pathOf(world, 'report')).toEqual(path);

  await world.at('2027-03-02 09:00');
  await operate(world, 'rerun', await world.instance('extract', '03-02 01:00'));
  await play(world, { extract: 2 });
  expect(await pathOf(world, 'report')).toEqual(path);
  expect(await pathOf(world, 'extract')).toEqual([['extract', 0, 0, 2, false]]);
});

test('halfway through a day, the path and the timeline are part history and part forecast', async () => {
  const world = await evening(CHAIN, USUAL);
  await play(world, { ...USUAL, extract: 25 }, Date.parse('2027-03-02T01:30+08:00'));
  await eventually(async () =>
    expect(await pathOf(world, 'report')).toEqual([
      ['extract', 0, 0, 25, false],
      ['load', 25, 0, 40, true],
      ['report', 65, 0, 20, true],
    ]),
  );
  const day = { project: await projectOf(world), date: '2027-03-02' };
  const { rows, focus } = await dayTimeline(
    world.engine,
    new VersionFacts(world.engine),
    await forecastOf(world),
    day,
  );
  expect(rows).toMatchObject([
    { task: 'extract', bars: [{ state: 'succeeded', start: 60 * MINUTE, end: 85 * MINUTE }] },
    { task: 'load', bars: [{ state: 'running', status: 'expected', end: 125 * MINUTE }] },
    { task: 'report', bars: [{ id: focus, start: 125 * MINUTE, end: 145 * MINUTE, deadline: 180 * MINUTE }] },
  ]);
});

test('of an instance in a project that the caller may not see, only the name and the state are shown', async () => {
  const world = await start('2027-03-02 00:00');
  await world.publish({ secret: daily('01:00') }, { project: 'crm' });
  await world.publish({ report: { ...daily('01:00', 'crm/secret'), sla: { time: '09:00' } } });
  const visible = [await projectId(world)];
  await world.at('2027-03-02 01:00');
  await world.drain(['secret']);
  const hidden = { id: null, project: 'crm', task: 'secret', state: 'failed', planTime: null };
  const { report } = await outlooks(world, visible);
  expect([report.cause, report.responsible]).toEqual([
    { ...hidden, kind: 'hidden' },
    { ...hidden, delay: null },
  ]);

  await operate(world, 'rerun', await world.instance('secret', '03-02 01:00'), {
    projectId: await projectId(world, 'crm'),
  });
  await play(world, { secret: 10, report: 5 });
  expect(await pathOf(world, 'report', visible)).toEqual([
    ['secret', null, null, null, false],
    ['report', 10, 0, 5, false],
  ]);
});

test('with no deadline pending, a round of the early warning is one query', async () => {
  const world = await evening({ load: daily('01:00') }, {});
  const duty = watchDeadlines(forecastsFrom(world.engine));
  await duty.run(world.engine);
  const query = jest.spyOn(world.engine, 'query');
  await duty.run(world.engine);
  expect(query).toHaveBeenCalledTimes(1);
  query.mockRestore();
});
