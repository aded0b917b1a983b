import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { showBackfill } from '../src/features/backfill/progress';
import { startBackfill } from '../src/features/backfill/start';
import { admin } from './support/engine';
import { daily, operate, projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const versionsOf = async (world: World, task: string) =>
  (await world.instances(task)).map(({ version }) => version);

test('a version published for tomorrow can be made to take effect now, once, with no new version', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ a: daily('09:00') });
  const fixed = {
    a: { ...daily('09:00'), shell: 'fixed', effective: 'next_day' },
    b: { ...daily('09:00'), effective: 'next_day' },
  };
  await world.publish(fixed);
  expect((await world.publish(fixed)).changes).toEqual([]);
  expect((await world.publish(fixed, { effective: 'immediate' })).changes).toMatchObject([
    { task: 'a', change: 'in_effect', version: 2, updated: { count: 1 } },
    { task: 'b', change: 'in_effect', version: 1, added: { count: 1 } },
  ]);
  expect(await versionsOf(world, 'a')).toEqual([2]);
  expect(await world.publish(fixed, { effective: 'immediate' })).toMatchObject({ changes: [], unchanged: 2 });
});

test('a roll-back reaches an instance that is overdue and has not started, and leaves one that ran', async () => {
  const world = await start('2027-03-01 00:00');
  const thrice = (shell: string) => ({ a: { schedule: { cron: '0 1,2,9 * * *' }, max_active: 1, shell } });
  await world.publish(thrice('bad'));
  await world.at('2027-03-01 03:00');
  await world.claim();
  await world.publish(thrice('good'));
  expect(await versionsOf(world, 'a')).toEqual([1, 1, 2]);
  expect((await world.publish(thrice('good'), { repairs: true })).changes).toMatchObject([
    { updated: { count: 1 } },
  ]);
  expect(await versionsOf(world, 'a')).toEqual([1, 2, 2]);
});

describe.each(['next_day', 'immediate'] as const)(
  'a pruning push that renames a task, effective %s,',
  (effective) => {
    test.each([
      ['is still to come', '12:00', '12:00', false],
      ['has run', '02:00', '02:00', true],
      ['is overdue', '02:00', '02:00', false],
      ['has run, and moves to later', '02:00', '12:00', true],
      ['is still to come, and moves to earlier', '12:00', '02:00', false],
    ])('runs once a day if its slot %s', async (_, before, after, hasRun) => {
      const world = await start('2027-03-01 00:00');
      await world.publish({ old: daily(before) });
      await world.at('2027-03-01 10:00');
      const ran = hasRun ? await world.drain() : [];
      await world.publish({ renamed: daily(after) }, { prune: true, effective });
      // Neither the same push again nor a fix brings the change-over forward.
      await world.publish({ renamed: daily(after) }, { prune: true });
      await world.publish({ renamed: { ...daily(after), shell: 'fixed' } }, { prune: true });
      await world.at('2027-03-02 13:00');
      ran.push(...(await world.drain()));
      expect(ran.map((run) => run.split(' ')[1]).sort()).toEqual(['03-01', '03-02']);
      expect(ran).toContain(`renamed 03-02 ${after}`);
    });
  },
);

describe('an immediate pruning push at 10:00 runs each job once a day', () => {
  const job = (time: string, shell: string, ...upstreams: string[]) => ({
    ...daily(time, ...upstreams),
    shell,
  });
  test.each([
    [
      'if several change their name, code and time',
      { a: job('02:00', 'a'), b: job('12:00', 'b') },
      { a2: job('12:30', 'a2'), b2: job('03:00', 'b2') },
    ],
    [
      'if two share their code, and one of them moves',
      { a: job('12:00', 'same'), b: job('02:00', 'same') },
      { a2: job('12:00', 'same'), b2: job('12:30', 'same') },
    ],
    [
      'if an upstream that has run is renamed',
      { a: job('02:00', 'a'), b: job('12:00', 'b', 'a') },
      { a2: job('02:00', 'a'), b: job('12:00', 'b', 'a2') },
    ],
    [
      'if a whole chain is renamed',
      { a: job('02:00', 'a'), b: job('12:00', 'b', 'a') },
      { a2: job('02:00', 'a'), b2: job('12:00', 'b', 'a2') },
    ],
  ])('%s', async (_, before, after) => {
    const world = await start('2027-03-01 00:00');
    await world.publish(before);
    await world.at('2027-03-01 10:00');
    const ran = await world.drain();
    await world.publish(after, { prune: true, effective: 'immediate' });
    await world.publish(after, { prune: true, effective: 'immediate' });
    await world.at('2027-03-02 13:00');
    ran.push(...(await world.drain()));
    expect(ran.map((run) => `${run[0]} ${run.split(' ')[1]}`).sort()).toEqual([
      'a 03-01',
      'a 03-02',
      'b 03-01',
      'b 03-02',
    ]);
  });

  test('and starts today the renamed task that keeps its time, and a task that is simply new', async () => {
    const world = await start('2027-03-01 00:00');
    await world.publish({ a: job('12:00', 'a') });
    await world.at('2027-03-01 10:00');
    await world.publish({ a2: job('12:00', 'a'), c: job('11:00', 'c') }, { prune: true });
    await world.at('2027-03-01 13:00');
    expect(await world.drain()).toEqual(['a2 03-01 12:00', 'c 03-01 11:00']);
  });
});

test("a renamed task's last run is retried and releases today's downstream", async () => {
  const world = await start('2027-03-01 00:00');
  const load = { ...daily('12:00'), rerun: { times: 1 } };
  await world.publish({ old: load, report: daily('13:00', 'old') });
  const { changes } = await world.publish(
    { renamed: load, report: daily('13:00', 'renamed') },
    { prune: true, effective: 'next_day' },
  );
  expect(changes.at(-1)).toMatchObject({
    task: 'old',
    missingUpstreams: [],
    notes: [expect.stringContaining('keeps 1 instance')],
  });
  await world.at('2027-03-01 12:00');
  await world.drain(['old']);
  await world.at('2027-03-01 13:00');
  expect(await world.drain()).toEqual(['old 03-01 12:00', 'report 03-01 13:00']);
});

describe('a backfill of a report whose load failed on one day, and had no instance on another,', () => {
  async function backfillReport(more = {}) {
    const world = await start('2027-03-02 00:00');
    await world.publish({ load: daily('01:00'), report: daily('02:00', 'load') });
    await world.at('2027-03-02 03:00');
    await world.drain(['load']);
    const project = await projectId(world);
    const backfill = (task: string, from: string, options = {}) =>
      startBackfill(
        world.engine,
        project,
        backfillRequestSchema.parse({ task, ranges: [{ from, to: '2027-03-02' }], ...options }),
        admin,
      );
    const preview = await backfill('report', '2027-03-01', more);
    const state = async () => (await showBackfill(world.engine, project, preview.id!)).state;
    return { world, preview, backfill, state };
  }

  test.each(['rerun', 'backfill'])(
    'waits for the failed day until a %s of the load succeeds',
    async (repair) => {
      const { world, preview, backfill, state } = await backfillReport();
      expect(preview).toMatchObject({
        awaitedUpstreams: [{ task: 'load', first: ['2027-03-02T01:00:00+08:00'] }],
        unmetUpstreams: [{ task: 'load', first: ['2027-03-01T01:00:00+08:00'] }],
      });
      expect(await world.drain()).toEqual(['report 03-01 02:00']);
      expect(await state()).toBe('blocked');
      if (repair === 'rerun') await operate(world, 'rerun', await world.instance('load', '03-02 01:00'));
      else await backfill('load', '2027-03-02');
      expect(await state()).toBe('running');
      await world.drain();
      await world.at('2027-03-02 03:01');
      await world.drain();
      expect(await state()).toBe('succeeded');
    },
  );

  test('runs both days with ignoreUpstreams', async () => {
    const { world } = await backfillReport({ ignoreUpstreams: true });
    expect(await world.drain()).toEqual(['report 03-01 02:00', 'report 03-02 02:00']);
  });
});
