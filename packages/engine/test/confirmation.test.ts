import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import type { Confirmable, Previewed } from '@daywheel/core/api/confirmation';
import { closeByHand } from '../src/features/alerts/close';
import { controlBackfill } from '../src/features/backfill/control';
import { startBackfill } from '../src/features/backfill/start';
import { changeCalendar } from '../src/features/calendars/change';
import { openAlerts } from './support/alerts';
import { admin } from './support/engine';
import { daily, operate, operateTask, projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const EVERY_MINUTE = { schedule: { cron: '* * * * *' } };
const OUTDATED = { kind: 'outdated' };

/** Previews a request now, and gives the function that confirms that preview. */
async function preview<Answer extends Previewed>(send: (stage: Confirmable) => Promise<Answer>) {
  const { fingerprint } = await send({ dryRun: true });
  expect(fingerprint).toBeDefined();
  return () => send({ fingerprint });
}

async function backfill(world: World, from: string, to: string, more: object) {
  const request = backfillRequestSchema.parse({ task: 'a', ranges: [{ from, to }], ...more });
  return startBackfill(world.engine, await projectId(world), request, admin);
}

async function worldOf(tasks: Record<string, object>, now: string) {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  await world.at(now);
  return world;
}

describe('operations', () => {
  test('an instance that comes to match a filter after the preview is left alone', async () => {
    const world = await worldOf({ a: daily('01:00'), b: daily('01:00') }, '2027-03-01 01:00');
    await world.claim();
    await world.finish('a', 'exit_code');
    const filter = { state: ['failed' as const] };
    const confirm = await preview((stage) => operate(world, 'mark-success', undefined, { filter, ...stage }));
    await world.finish('b', 'exit_code');
    expect((await confirm()).results).toMatchObject([{ task: 'a', refusal: null }]);
    expect(await world.states('b')).toEqual(['03-01 01:00 failed exit_code']);
  });

  test('a kill goes through on a busy system, for just those that were shown as killed', async () => {
    const tasks = { ends: daily('01:00'), goes_on: daily('01:00'), starts: daily('01:01') };
    const world = await worldOf(tasks, '2027-03-01 01:00');
    const confirm = await preview((stage) => operate(world, 'kill', undefined, { filter: {}, ...stage }));
    await world.at('2027-03-01 01:01');
    await world.claim();
    await world.finish('ends');
    const { results } = await confirm();
    expect(Object.fromEntries(results.map(({ task, refusal }) => [task, refusal]))).toEqual({
      ends: 'not_active',
      goes_on: null,
      starts: 'changed',
    });
  });

  test('a rerun that a colleague has made meanwhile is not made again', async () => {
    const world = await worldOf({ a: daily('01:00') }, '2027-03-01 01:00');
    await world.drain(['a']);
    const failed = await world.instance('a', '03-01 01:00');
    const confirm = await preview((stage) => operate(world, 'rerun', failed, stage));
    await operate(world, 'rerun', failed);
    await world.drain();
    await expect(confirm()).rejects.toMatchObject(OUTDATED);
    expect(await world.drain()).toEqual([]);
  });

  test('a rerun neither reaches a new downstream nor kills one unannounced', async () => {
    const world = await worldOf({ a: daily('01:00'), b: daily('02:00', 'a') }, '2027-03-01 01:00');
    await world.drain();
    const root = await world.instance('a', '03-01 01:00');
    const rerun = (stage: Confirmable) => operate(world, 'rerun', root, { scope: 'both', ...stage });

    const beforePublish = await preview(rerun);
    await world.publish({ c: daily('03:00', 'a') });
    await expect(beforePublish()).rejects.toMatchObject(OUTDATED);

    const beforeStart = await preview(rerun);
    await world.at('2027-03-01 02:00');
    await world.claim();
    await expect(beforeStart()).rejects.toMatchObject(OUTDATED);
    expect(await (await preview(rerun))()).toMatchObject({ killed: 1 });
  });

  test('a waiver does not take in an upstream that was met at the time of the preview', async () => {
    const tasks = { a: daily('01:00'), b: daily('01:00'), c: daily('01:00', 'a', 'b') };
    const world = await worldOf(tasks, '2027-03-01 01:00');
    await world.drain(['b']);
    const waiting = await world.instance('c', '03-01 01:00');
    const confirm = await preview((stage) => operate(world, 'waive', waiting, stage));
    await operate(world, 'rerun', await world.instance('a', '03-01 01:00'));
    await expect(confirm()).rejects.toMatchObject(OUTDATED);
  });

  test('taking tasks offline spares one that got the tag later, and asks again for a new downstream', async () => {
    const tagged = { ...daily('01:00'), tags: ['old'] };
    const world = await worldOf({ a: tagged, b: tagged }, '2027-03-01 00:10');
    const offline = (stage: Confirmable) =>
      operateTask(world, 'offline', undefined, { filter: { tag: 'old' }, downstream: true, ...stage });
    const beforeDownstream = await preview(offline);
    await world.publish({ below: daily('02:00', 'a') });
    await expect(beforeDownstream()).rejects.toMatchObject(OUTDATED);

    const confirm = await preview(offline);
    await world.publish({ late: tagged });
    await confirm();
    expect(await world.engine.query("SELECT name FROM task WHERE state <> 'offline'")).toEqual([
      { name: 'late' },
    ]);
  });

  test('a minute task is paused and started as time passes, and only the backlog that was shown is dropped', async () => {
    const world = await start('2027-03-01 23:50');
    await world.publish({ a: { schedule: { cron: '* 23 * * *' } } });
    const pause = await preview((stage) => operateTask(world, 'pause', 'a', stage));
    await world.at('2027-03-01 23:51');
    await world.drain();
    await pause();
    await world.at('2027-03-01 23:53');
    const resume = await preview((stage) =>
      operateTask(world, 'start', 'a', { dropBacklog: true, ...stage }),
    );
    await world.at('2027-03-01 23:55');
    expect(await resume()).toMatchObject({ backlog: 2 });
    expect(await world.drain()).toEqual(['a 03-01 23:54', 'a 03-01 23:55']);
  });

  test("one operation's preview confirms no other", async () => {
    const world = await worldOf({ a: daily('01:00') }, '2027-03-01 01:00');
    const queued = await world.instance('a', '03-01 01:00');
    const { fingerprint } = await operate(world, 'pause', queued, { dryRun: true });
    await expect(operate(world, 'kill', queued, { fingerprint })).rejects.toMatchObject(OUTDATED);
  });
});

describe('publishing', () => {
  test('a roll-back of a minute task goes through as slots pass, and repairs what is overdue', async () => {
    const world = await start('2027-03-01 21:00');
    await world.publish({ a: EVERY_MINUTE });
    await world.publish({ a: { ...EVERY_MINUTE, shell: 'exit 1' } });
    const confirm = await preview((stage) => world.publish({ a: EVERY_MINUTE }, { repairs: true, ...stage }));
    await world.at('2027-03-01 21:02');
    await confirm();
    expect(await world.instance('a', '03-01 21:02')).toMatchObject({ version: 3 });
  });

  test("a publish does not replace a colleague's version, nor prune their new task, unseen", async () => {
    const world = await worldOf({ a: daily('01:00') }, '2027-03-01 00:10');
    const push = (stage: Confirmable) => world.publish({ a: daily('02:00') }, { prune: true, ...stage });
    for (const theirs of [{ a: daily('03:00') }, { b: daily('03:00') }]) {
      const confirm = await preview(push);
      await world.publish(theirs);
      const before = await world.instances();
      await expect(confirm()).rejects.toMatchObject(OUTDATED);
      expect(await world.instances()).toEqual(before);
    }
  });

  test('a minute task is published although slots pass meanwhile', async () => {
    const world = await start('2027-03-01 21:00');
    await world.publish({ a: EVERY_MINUTE });
    for (const [effective, later] of [
      ['immediate', '21:02'],
      ['next_day', '21:04'],
    ]) {
      const changed = { a: { ...EVERY_MINUTE, shell: `echo ${effective}`, effective } };
      const confirm = await preview((stage) => world.publish(changed, stage));
      await world.at(`2027-03-01 ${later}`);
      await world.drain();
      expect(await confirm()).toMatchObject({ applied: true, changes: [{ effective }] });
    }
  });

  test.each([
    ['immediate', '2027-03-01 08:59', '2027-03-01 09:01'],
    ['next_day', '2027-03-01 23:59', '2027-03-02 00:01'],
  ])(
    'a publish (%s) that would now miss the run that it showed is previewed again',
    async (effective, at, later) => {
      const world = await start(at);
      const confirm = await preview((stage) => world.publish({ a: { ...daily('09:00'), effective } }, stage));
      await world.at(later);
      await expect(confirm()).rejects.toMatchObject(OUTDATED);
    },
  );

  test('a calendar change holds while time passes, but not once another task follows the calendar', async () => {
    const world = await worldOf({}, '2027-03-01 00:10');
    const calendar = { projectId: await projectId(world), name: 'office', actor: admin, days: [] };
    const change = (weekend: number[]) => (stage: Confirmable) =>
      changeCalendar(world.engine, { ...calendar, weekend, ...stage });
    const follower = { schedule: { hourly: '30:00', calendar: 'office' } };
    await change([0, 6])({});
    await world.publish({ a: follower });

    const outdated = await preview(change([0, 1]));
    await world.publish({ b: follower });
    await expect(outdated()).rejects.toMatchObject(OUTDATED);
    const confirm = await preview(change([0, 1]));
    await world.at('2027-03-01 01:00');
    expect(await confirm()).toMatchObject({ applied: true, removed: 46 });
  });
});

describe('backfills', () => {
  test('a backfill takes in no new downstream task, and no slot that has fallen due since', async () => {
    const hourly = { schedule: { hourly: '30:00' }, depends_on: ['a'] };
    const world = await worldOf({ a: daily('00:10'), b: hourly }, '2027-03-01 02:00');
    const send = (stage: Confirmable) =>
      backfill(world, '2027-03-01', '2027-03-01', { downstream: 'all', ...stage });
    const outdated = await preview(send);
    await world.publish({ c: daily('01:00', 'a') });
    await expect(outdated()).rejects.toMatchObject(OUTDATED);

    const confirm = await preview(send);
    await world.at('2027-03-01 05:00');
    expect(await confirm()).toMatchObject({ total: 4 });
  });

  test('a backfill of what is missing may shrink, but not grow', async () => {
    const world = await worldOf({ a: { schedule: { cron: '0 1,2,3 * * *' } } }, '2027-03-01 01:00');
    await world.drain();
    const send = (stage: Confirmable) =>
      backfill(world, '2027-03-01', '2027-03-01', { onlyMissing: true, ...stage });
    const outdated = await preview(send);
    await operate(world, 'mark-failed', await world.instance('a', '03-01 01:00'));
    await expect(outdated()).rejects.toMatchObject(OUTDATED);

    const confirm = await preview(send);
    await world.at('2027-03-01 02:00');
    await world.drain();
    expect(await confirm()).toMatchObject({ total: 2 });
  });

  test('rerunning the failures leaves out one that came after the preview', async () => {
    const world = await worldOf({ a: daily('01:00') }, '2027-03-01 00:10');
    const { id } = await backfill(world, '2027-02-01', '2027-02-02', { daysAtOnce: 2 });
    const [first, second] = await world.claim();
    await world.finish([first], 'exit_code');
    const command = {
      projectId: await projectId(world),
      id: id!,
      operation: 'rerun-failed' as const,
      actor: admin,
    };
    const confirm = await preview((stage) => controlBackfill(world.engine, { ...command, ...stage }));
    await world.finish([second], 'exit_code');
    expect(await confirm()).toMatchObject({ touched: 1, counts: { failed: 1, queued: 1 } });
  });
});

test('closing all alerts leaves open one that was raised after the preview', async () => {
  const world = await worldOf({ a: daily('01:00'), b: daily('02:00') }, '2027-03-01 01:00');
  await world.drain(['a']);
  expect(await openAlerts(world)).toHaveLength(1);
  const project = await projectId(world);
  const confirm = await preview((stage) =>
    closeByHand(world.engine, project, { ids: 'all', ...stage }, 'ann'),
  );
  await world.at('2027-03-01 02:00');
  await world.drain(['b']);
  expect(await openAlerts(world)).toHaveLength(2);
  expect(await confirm()).toEqual({ closed: 1 });
  expect(await openAlerts(world)).toMatchObject([{ task: 'b' }]);
});
