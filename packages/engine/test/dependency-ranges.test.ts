import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { startBackfill } from '../src/features/backfill/start';
import { why } from '../src/features/diagnosis/why';
import { judgeRanges } from '../src/scheduling/scheduler/judge-ranges';
import { causesOn } from './support/attention';
import { admin } from './support/engine';
import { operate, projectId } from './support/operator';
import { sweep } from './support/sweep';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const MARCH = Date.parse('2027-03-01T00:00Z');
const SLOTS_IN_MARCH = 31 * 1440;
const everyMinute = { schedule: { cron: '* * * * *' } };
const monthly = { schedule: { monthly: '1,02:00' }, depends_on: [{ task: 'tick', match: 'since_previous' }] };

async function storedRows({ engine }: World) {
  const [{ rows }] = await engine.query<{ rows: number }>(
    'SELECT (SELECT count(*) FROM dependency) + (SELECT count(*) FROM dependency_range) AS rows',
  );
  return rows;
}

async function backfill(world: World, task: string, from: string, to: string, more = {}) {
  const request = backfillRequestSchema.parse({ task, ranges: [{ from, to }], ...more });
  await startBackfill(world.engine, await projectId(world), request, admin);
}

async function judgeAll({ engine }: World) {
  let turns = 0;
  while ((await judgeRanges(engine)) === 0) turns++;
  return turns;
}

test('a month of missing minute slots is one row, which is counted in full and can be waived', async () => {
  const world = await start('2027-04-01 01:00', 'UTC');
  await world.publish({ tick: { ...everyMinute, effective: 'next_day' }, report: monthly });
  await world.at('2027-04-01 02:00');
  const report = await world.instance('report', '04-01 02:00');
  expect([report.unmet, await storedRows(world)]).toEqual([SLOTS_IN_MARCH, 1]);

  const { roots, truncated } = await why(world.engine, report.id, admin);
  const month = { from: '2027-03-01T00:00:00+00:00', to: '2027-03-31T23:59:00+00:00' };
  const cause = { kind: 'missing', count: SLOTS_IN_MARCH, planTime: month.from, lastPlanTime: month.to };
  expect([roots, truncated]).toMatchObject([[cause], false]);
  expect(roots[0].remedies[0]).toMatchObject({ type: 'backfill', ranges: [month] });
  expect(await causesOn(world, '2027-04-01')).toMatchObject([cause]);

  await operate(world, 'waive', report);
  expect(await world.drain()).toEqual(['report 04-01 02:00']);
});

test('a month that has run is judged over several turns, and holds its downstream back by its one failure', async () => {
  const world = await start('2027-03-31 23:59', 'UTC');
  await world.publish({ tick: { schedule: { cron: '* * * 3 *' } } });
  // As if it had run since the first of March.
  await world.engine.query(
    "UPDATE task SET timeline = jsonb_set(timeline, '{0,from}', to_jsonb($1::bigint))",
    [MARCH],
  );
  await world.engine.query(
    `INSERT INTO instance SELECT (jsonb_populate_record(i::instance, jsonb_build_object(
       'id', -n - 1, 'plan_time', $1::bigint + n * ${MINUTE}::bigint, 'state', 'succeeded', 'ended_at', $1, 'due_at', NULL))).*
     FROM (SELECT * FROM instance ORDER BY plan_time LIMIT 1) i, generate_series(0, ${SLOTS_IN_MARCH - 2}) n`,
    [MARCH],
  );
  await world.at('2027-04-01 01:00');
  await world.drain(['tick']);
  await world.publish({ report: monthly });
  const unmet = async () => (await world.instance('report', '04-01 02:00')).unmet;
  expect([await unmet(), await judgeAll(world), await unmet()]).toEqual([SLOTS_IN_MARCH, 3, 1]);
  expect(await storedRows(world)).toBe(1);

  await world.at('2027-04-01 02:00');
  await operate(world, 'mark-success', await world.instance('tick', '03-31 23:59'));
  expect(await world.drain()).toEqual(['report 04-01 02:00']);
  await operate(world, 'rerun', await world.instance('report', '04-01 02:00'));
  expect(await world.drain()).toEqual([]);
  await judgeAll(world);
  expect(await world.drain()).toEqual(['report 04-01 02:00']);
});

test('each slot of a range is judged by itself: missing, backfilled, failed or succeeded, also after retention', async () => {
  const world = await start('2027-03-01 07:00', 'UTC');
  await world.publish({ load: { schedule: { cron: '0 */3 * * *' } } });
  await backfill(world, 'load', '2027-03-01 03:00', '2027-03-01 03:00');
  await world.at('2027-03-01 10:00');
  await world.drain();
  await world.at('2027-03-01 16:00');
  await world.drain(['load']);
  await backfill(world, 'load', '2027-03-01 15:00', '2027-03-01 15:00');
  await world.at('2027-03-03 12:00');
  await world.drain();

  const awaited = async (name: string) => {
    await world.publish({
      [name]: { schedule: { daily: '23:00' }, depends_on: [{ task: 'load', offset: '-2d' }] },
    });
    return (await world.upstreams(name, '03-03 23:00')).map((slot) => slot.slice('load 03-01 '.length));
  };
  const verdicts = [
    '00:00 missing',
    '03:00 met',
    '06:00 missing',
    '09:00 met',
    '12:00',
    '15:00 met',
    '18:00 met',
    '21:00 met',
  ];
  expect(await awaited('before')).toEqual(verdicts);
  await world.publish({ before: { schedule: { daily: '23:00' } } });
  await world.engine.query('UPDATE instance SET changed_at = changed_at - $1::bigint WHERE plan_time < $2', [
    2 * DAY,
    MARCH + DAY,
  ]);
  await sweep(world, { instances: DAY });
  expect(
    (await world.instances('load')).filter(({ at, kind }) => at < '03-01 20:00' && kind === 'scheduled'),
  ).toEqual([]);
  expect(await awaited('after')).toEqual(verdicts);
});

test('instances that follow an upstream slot by slot share a row, which goes with the last of them', async () => {
  const world = await start('2027-03-01 00:00', 'UTC');
  const schedule = { cron: '0 1-21/4 * * *', end: '2027-03-01' };
  await world.publish({ load: { schedule }, report: { schedule, depends_on: ['load'] } });
  expect(await storedRows(world)).toBe(1);
  await world.at('2027-03-01 02:00');
  await world.drain(['load']);
  await operate(world, 'waive', await world.instance('report', '03-01 13:00'));
  await world.at('2027-03-01 06:00');
  expect(await world.drain()).toEqual(['load 03-01 05:00', 'report 03-01 05:00']);
  expect((await world.instances('report')).map(({ unmet }) => unmet)).toEqual([1, 0, 1, 0, 1, 1]);

  await world.publish({ report: { schedule } });
  expect(await world.upstreams('report', '03-01 05:00')).toEqual(['load 03-01 05:00 met']);
  expect(await world.upstreams('report', '03-01 09:00')).toEqual([]);
  await world.engine.query(
    "UPDATE instance SET state = 'failed', due_at = NULL, attempts = 0, ended_at = changed_at",
  );
  await world.at('2027-03-09 00:00');
  await sweep(world, { instances: DAY });
  expect(await storedRows(world)).toBe(0);
});

test("a backfill's instance waits for a day of its upstream as one row", async () => {
  const world = await start('2027-03-05 12:00', 'UTC');
  const later = { effective: 'next_day' };
  await world.publish({
    load: { schedule: { hourly: '00:00' }, ...later },
    report: { schedule: { daily: '23:30' }, depends_on: ['load'], ...later },
  });
  await backfill(world, 'load', '2027-03-01', '2027-03-01', { downstream: 'all' });
  expect(await storedRows(world)).toBe(1);
  expect((await world.drain()).indexOf('report 03-01 23:30')).toBe(24);
});
