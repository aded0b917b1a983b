import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { DAY } from '@daywheel/core/time/duration';
import { startBackfill } from '../src/features/backfill/start';
import { runNow } from '../src/features/publishing/run-now';
import { logSize, readLog } from '../src/runtime/logs/read';
import { appendLogs } from '../src/runtime/logs/write';
import { retireWorker } from '../src/scheduling/dispatch/leases';
import { admin } from './support/engine';
import { daily, operate, operateTask, projectId } from './support/operator';
import { sweep } from './support/sweep';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const day = (n: number) => `2027-03-${String(n).padStart(2, '0')}`;
const noon = (n: number) => `${day(n)} 12:00`;

async function published(tasks: Record<string, object>) {
  const world = await start(`${day(1)} 00:30`, 'UTC');
  await world.publish(tasks);
  return world;
}

/** Runs each of these days of March. `failing` names the tasks that fail on a day. */
async function live(world: World, first: number, last: number, failing: Record<number, string[]> = {}) {
  for (let n = first; n <= last; n++) {
    await world.at(noon(n));
    await world.drain(failing[n]);
  }
}

/** Keeps the last two days at noon: today's, yesterday's, and the day's before. */
const sweepInstances = (world: World) => sweep(world, { instances: 2 * DAY });

const daysOf = async (world: World, task: string) =>
  (await world.instances(task)).map(({ at }) => Number(at.slice(3, 5)));

const count = async (world: World, rows: string) =>
  (await world.engine.query<{ count: number }>(`SELECT count(*) FROM ${rows}`))[0].count;

async function backfill(world: World, task: string, from: string, to: string, more = {}) {
  const request = backfillRequestSchema.parse({ task, ranges: [{ from, to }], ...more });
  await startBackfill(world.engine, await projectId(world), request, admin);
  await world.at(world.clock.now());
}

test('old instances go with all that is theirs, and "forever" keeps them', async () => {
  const world = await published({ a: daily('01:00'), b: daily('02:00', 'a') });
  await live(world, 1, 6);
  await sweep(world, {});
  expect(await daysOf(world, 'b')).toEqual([1, 2, 3, 4, 5, 6]);
  await sweepInstances(world);
  expect([await daysOf(world, 'a'), await daysOf(world, 'b')]).toEqual([
    [4, 5, 6],
    [4, 5, 6],
  ]);
  for (const table of ['attempt', 'dependency', 'instance_event']) {
    expect(await count(world, `${table} WHERE instance_id NOT IN (SELECT id FROM instance)`)).toBe(0);
  }
});

test('the last started and the last succeeded stay, so their variables do not change', async () => {
  const world = await published({ a: daily('01:00') });
  await live(world, 1, 4, { 3: ['a'], 4: ['a'] });
  await operateTask(world, 'pause', 'a');
  await world.at(noon(9));
  await sweepInstances(world);
  expect(await daysOf(world, 'a')).toEqual([2, 4, 5, 6, 7, 8, 9]);
  await operateTask(world, 'start', 'a');
  expect((await world.claim(1))[0].params).toEqual({
    last_executed_session: String(Date.parse(day(4))),
    last_succeeded_session: String(Date.parse(day(2))),
  });
});

test('an old unfinished instance keeps its upstream and the run before it', async () => {
  const world = await published({ a: daily('01:00'), b: daily('13:00', 'a') });
  await live(world, 1, 2);
  await operate(world, 'pause', await world.instance('b', '03-02 13:00'));
  await live(world, 3, 9);
  await sweepInstances(world);
  expect([await daysOf(world, 'a'), await daysOf(world, 'b')]).toEqual([
    [2, 7, 8, 9],
    [1, 2, 6, 7, 8, 9],
  ]);
});

test('a removed upstream is met if it succeeded, and never if it failed, until it is backfilled', async () => {
  const world = await published({ a: daily('01:00') });
  await live(world, 1, 7, { 2: ['a'] });
  await sweepInstances(world);
  const lookingBack = (days: number) => daily('13:00', { task: 'a', offset: `-${days}d` });
  await world.publish({ onGood: lookingBack(6), onBad: lookingBack(5) });
  expect(await world.upstreams('onGood', '03-07 13:00')).toEqual(['a 03-01 01:00 met']);
  expect(await world.upstreams('onBad', '03-07 13:00')).toEqual(['a 03-02 01:00']);

  await backfill(world, 'a', day(1), day(6), { onlyMissing: true });
  expect(await world.drain()).toEqual(['a 03-02 01:00']);
  expect(await world.upstreams('onBad', '03-07 13:00')).toEqual(['a 03-02 01:00 met']);
});

test('a removed backfill still stands in for a missing slot and for a failed one', async () => {
  const world = await published({ a: daily('01:00') });
  await live(world, 1, 2, { 1: ['a'] });
  await backfill(world, 'a', '2027-02-28', day(1));
  await live(world, 2, 7);
  await sweepInstances(world);
  expect([await count(world, 'backfill'), await count(world, 'run_group')]).toEqual([0, 0]);
  await world.publish({
    b: daily('13:00', ...[6, 7, 8].map((days) => ({ task: 'a', offset: `-${days}d` }))),
  });
  expect(await world.upstreams('b', '03-07 13:00')).toEqual([
    'a 02-27 01:00 missing',
    'a 02-28 01:00 met',
    'a 03-01 01:00 met',
  ]);
});

test('a backfill stays whole while any of it is unfinished', async () => {
  const world = await published({ a: daily('01:00'), b: daily('02:00', 'a') });
  await backfill(world, 'a', '2027-02-27', '2027-02-28', { downstream: 'all' });
  await world.drain(['a']);
  await live(world, 1, 6);
  await sweepInstances(world);
  expect(await count(world, "instance WHERE kind = 'backfill'")).toBe(4);
});

test('the oldest remaining instance can be rerun, though what it depended on is gone', async () => {
  const b = {
    ...daily('02:00', { task: 'a', offset: '-1d' }),
    depends_on_previous: true,
    effective: 'next_day',
  };
  const world = await published({ a: daily('01:00'), b });
  await live(world, 1, 6);
  await sweepInstances(world);
  await operate(world, 'rerun', await world.instance('b', '03-04 02:00'));
  expect(await world.drain()).toEqual(['b 03-04 02:00']);
});

test('slots that were never generated before their task went offline are missing, and stay so', async () => {
  const world = await published({ a: daily('01:00') });
  await live(world, 1, 1);
  world.clock.set(Date.parse(`${day(3)}T12:00Z`));
  await operateTask(world, 'offline', 'a');
  await world.publish({ a: daily('01:00') });
  await live(world, 4, 9);
  await sweepInstances(world);
  await world.publish({ b: daily('13:00', { task: 'a', offset: '-7d' }) });
  expect(await world.upstreams('b', '03-09 13:00')).toEqual(['a 03-02 01:00 missing']);
});

test('an old log is replaced by a note, unless its attempt is still running', async () => {
  const world = await published({ done: daily('01:00'), long: daily('02:00') });
  await world.at(noon(1));
  const claims = await world.claim();
  await appendLogs(
    world.engine,
    claims.map(({ attemptId }) => ({ attemptId, position: 0, content: Buffer.from('hi') })),
  );
  await world.finish('done');
  await world.at(noon(5));
  await sweep(world, { logs: DAY });
  const read = async (task: string) => {
    const { attemptId } = claims.find((claim) => claim.task === task)!;
    return (await readLog(world.engine, attemptId, 0, await logSize(world.engine, attemptId))).text;
  };
  expect([await read('done'), await read('long')]).toEqual([
    expect.stringMatching(/has been removed.*\n$/),
    'hi',
  ]);
});

test('the drafts of trial runs, departed workers and audit entries go too', async () => {
  const world = await published({ a: {} });
  await world.engine.query(`UPDATE task SET draft = '{"shell": "date"}'`);
  await runNow(world.engine, { taskId: await world.taskId('a'), draft: true, actor: admin });
  await world.drain();
  await retireWorker(world.engine, await world.worker());
  await world.engine.query(
    `INSERT INTO audit_entry (at, "user", address, route, target, status) SELECT unnest($1::bigint[]), '', '', '', '{}', 200`,
    [[Date.parse(day(1)), Date.parse(day(5))]],
  );
  await world.at(noon(5));
  await sweep(world, { instances: DAY, audit: DAY });
  const left = await Promise.all(
    ['instance', 'run_group', 'worker', 'version', 'audit_entry'].map((table) => count(world, table)),
  );
  expect(left).toEqual([0, 0, 0, 1, 1]);
});
