import { MAX_TAG_LINKS } from '@daywheel/core/limits';
import { operateTask } from './support/operator';
import { daily, useWorlds } from './support/world';

const start = useWorlds();
const refusal = (text: string) => ({ problems: [{ message: expect.stringContaining(text) }] });

const load = daily('12:00', { tags: ['ods'] });
const report = daily('13:00', { depends_on: [{ tag: 'ods' }] });
const tomorrow = { effective: 'next_day' };

async function withReport(more = {}) {
  const world = await start('2027-03-01 10:00');
  await world.publish({ b: load, a: load, report: { ...report, ...more } });
  const waits = async (day: string) =>
    (await world.upstreams('report', `${day} 13:00`)).map((text) => text[0]);
  return { world, waits };
}

test('a tag stands for the other scheduled tasks of the project, and the same push again changes nothing', async () => {
  const world = await start('2027-03-01 10:00');
  await world.publish({ foreign: load }, { project: 'other' });
  const tasks = { z: load, report: { ...report, tags: ['ods'] }, a: load, by_hand: { tags: ['ods'] } };
  const { changes } = await world.publish(tasks);
  expect(changes[1].notes).toEqual([expect.stringContaining('by_hand has the tag "ods" but no schedule')]);
  expect(await world.publish(tasks)).toMatchObject({ changes: [] });
  expect(await world.publish({ report: tasks.report })).toMatchObject({ changes: [] });
  await world.at('2027-03-01 13:00');
  expect(await world.drain()).toEqual([
    'a 03-01 12:00',
    'foreign 03-01 12:00',
    'z 03-01 12:00',
    'report 03-01 13:00',
  ]);
});

test('a task that depends on a tag follows when another gains or loses it, from when that takes effect', async () => {
  const { world, waits } = await withReport();
  const { changes } = await world.publish({ c: load, a: daily('12:00') });
  expect(changes[2]).toMatchObject({ task: 'report', notes: [expect.stringContaining('gained or lost')] });
  expect(await waits('03-01')).toEqual(['b', 'c']);
  await world.publish({ d: { ...load, ...tomorrow } });
  await world.at('2027-03-01 22:30');
  expect([await waits('03-01'), await waits('03-02')]).toEqual([
    ['b', 'c'],
    ['b', 'c', 'd'],
  ]);
});

test('following a tag does not bring forward a version that waits for midnight', async () => {
  const { world } = await withReport();
  await world.publish({ report: { ...report, ...tomorrow, shell: 'echo new' } });
  expect((await world.publish({ c: load })).changes[1]).toMatchObject({
    task: 'report',
    effective: 'next_day',
  });
  expect(await world.instance('report', '03-01 13:00')).toMatchObject({ version: 1 });
});

test('a pruned task is no longer waited for today', async () => {
  const { world, waits } = await withReport();
  await world.publish({ report: { ...report, ...tomorrow } }, { effective: 'immediate' });
  const { changes } = await world.publish({ a: load, report: { ...report, ...tomorrow } }, { prune: true });
  expect(changes.flatMap(({ missingUpstreams }) => missingUpstreams)).toEqual([]);
  expect(await waits('03-01')).toEqual(['a']);
});

test('a task can go offline from under a tag, and is waited for again when it is back', async () => {
  const { world, waits } = await withReport();
  const { fingerprint, ...preview } = await operateTask(world, 'offline', 'b', { dryRun: true });
  expect(preview).toMatchObject({ following: { first: [{ task: 'report' }] }, stranded: { total: 0 } });
  expect(await waits('03-01')).toEqual(['a', 'b']);
  await operateTask(world, 'offline', 'b', { fingerprint });
  expect(await waits('03-01')).toEqual(['a']);
  await world.publish({ b: load });
  expect(await waits('03-01')).toEqual(['a', 'b']);
});

test('going offline names an instance that is due and keeps waiting', async () => {
  const { world } = await withReport();
  await world.at('2027-03-01 13:30');
  expect(await operateTask(world, 'offline', 'b')).toMatchObject({
    stranded: { first: [{ task: 'report' }] },
  });
});

test('a task that is also named, or the last with the tag, stays online', async () => {
  const { world } = await withReport({ depends_on: [{ tag: 'ods' }, { task: 'a', offset: '-1d' }] });
  await expect(operateTask(world, 'offline', 'a')).rejects.toMatchObject({ kind: 'conflict' });
  await world.publish({ report });
  const { results } = await operateTask(world, 'offline', ['a', 'b']);
  expect(results.map((result) => result.refusal)).toEqual(['has_downstream', 'has_downstream']);
  await expect(world.publish({ a: daily('12:00'), b: { tags: ['ods'] } })).rejects.toMatchObject({
    problems: [{ task: 'report', message: expect.stringContaining('has the tag "ods"') }],
  });
});

test('a task that would close a cycle by gaining a tag is refused', async () => {
  const { world } = await withReport();
  await expect(world.publish({ c: { ...load, depends_on: ['report'] } })).rejects.toMatchObject(
    refusal('cycle'),
  );
});

test('tags that stand for too many dependencies are refused before any is made', async () => {
  const world = await start('2027-03-01 10:00');
  const many = (prefix: string, task: object) =>
    Array.from(
      { length: Math.ceil(Math.sqrt(MAX_TAG_LINKS + 1)) },
      (_, n) => [`${prefix}${n}`, task] as const,
    );
  await expect(
    world.publish(Object.fromEntries([...many('a', load), ...many('b', report)])),
  ).rejects.toMatchObject(refusal('Let one virtual task depend on the tag'));
});
