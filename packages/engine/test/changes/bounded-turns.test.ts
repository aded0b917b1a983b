import { operateOnInstance, operateOnInstances } from '../../src/features/operations/on-instances';
import { operateOnTasks } from '../../src/features/operations/on-tasks';
import { TimerBacklog } from '../../src/scheduling/scheduler/timer-backlog';
import { fireTimers } from '../../src/scheduling/scheduler/timers';
import { admin } from '../support/engine';
import { daily, useWorlds, type World } from '../support/world';

const startWorld = useWorlds();
const WIDE = 1200;

const many = (count: number, settings: object) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`t${n}`, settings]));

async function tally({ engine }: World) {
  const rows = await engine.query<{ state: string; count: number }>(
    'SELECT state, count(*) FROM instance GROUP BY 1',
  );
  return Object.fromEntries(rows.map(({ state, count }) => [state, count]));
}

/** The most instances whose state one transaction has changed, since this was last asked. */
async function widestTurn({ engine }: World) {
  const [{ widest }] = await engine.query<{ widest: number }>(
    `WITH seen AS (DELETE FROM instance_event RETURNING xmin::text AS turn, instance_id)
     SELECT max(count) AS widest FROM (SELECT count(DISTINCT instance_id) FROM seen GROUP BY turn) turns`,
  );
  return widest;
}

async function asAdmin({ engine }: World) {
  const [{ id }] = await engine.query<{ id: number }>("SELECT id FROM project WHERE name = 'default'");
  const defaults = { scope: 'self', latest: false, dropBacklog: false, downstream: false } as const;
  return { ...defaults, projectId: id, actor: admin, reviveTimedOut: false, dryRun: false };
}

test('a wide cascade and its rerun go in bounded turns, and the rerun drops a waiver that spans two', async () => {
  const world = await startWorld('2027-03-01 01:00');
  await world.publish({
    root: daily('02:00'),
    ...many(WIDE, daily('02:00', { virtual: true, depends_on: ['root'] })),
    last: daily('02:00', { depends_on: ['root', 't0'] }),
  });
  await world.at('2027-03-01 02:00');
  const command = await asAdmin(world);
  const idOf = async (task: string) => (await world.instance(task, '03-01 02:00')).id;
  await operateOnInstance(world.engine, await idOf('last'), { ...command, operation: 'waive' });
  await world.drain();
  expect((await world.instances()).filter(({ unmet }) => unmet > 0).length).toBeGreaterThan(WIDE / 2);
  await world.at('2027-03-01 02:00');
  expect(await tally(world)).toEqual({ succeeded: WIDE + 2 });
  expect(await widestTurn(world)).toBeLessThan(700);

  const rerun = { ...command, operation: 'rerun', scope: 'both' } as const;
  expect((await operateOnInstance(world.engine, await idOf('root'), rerun)).touched.total).toBe(WIDE + 2);
  expect(await tally(world)).toEqual({ queued: 1, waiting: WIDE + 1 });
  expect(await world.upstreams('last', '03-01 02:00')).toEqual(['root 03-01 02:00', 't0 03-01 02:00']);
  expect(await widestTurn(world)).toBeLessThan(700);
});

test("operations on a task's many instances go in bounded turns, and its oldest instance starts first", async () => {
  const world = await startWorld('2027-03-01 00:00');
  await world.publish({ tick: { schedule: { every: { minutes: 1 } }, max_active: 1 } });
  await world.at('2027-03-01 00:00');
  const { waiting = 0, queued = 0 } = await tally(world);
  const total = waiting + queued;
  expect(total).toBeGreaterThan(1400);
  const command = { ...(await asAdmin(world)), tasks: ['tick'] };

  await operateOnTasks(world.engine, { ...command, operation: 'pause' });
  expect(await tally(world)).toEqual({ paused: total });
  await world.at('2027-03-01 20:00');
  await operateOnTasks(world.engine, { ...command, operation: 'start' });
  expect(await tally(world)).toEqual({ queued: 1, waiting: total - 1 });
  expect((await world.states('tick'))[0]).toMatch(/queued$/);
  await operateOnInstances(world.engine, { ...command, operation: 'pause', filter: {} });
  expect(await tally(world)).toEqual({ paused: total });
  await operateOnTasks(world.engine, { ...command, operation: 'offline' });
  expect(await tally(world)).toEqual({ skipped: total });
  expect(await widestTurn(world)).toBeLessThan(700);
});

test("of many timers that are due at once, another project's fires in the first turn", async () => {
  const world = await startWorld('2027-03-01 00:00');
  await world.publish({ tick: { schedule: { every: { minutes: 1 } }, virtual: true } });
  await world.publish({ report: daily('20:00') }, { project: 'other' });
  await world.at('2027-03-01 00:00');
  world.clock.set(Date.parse('2027-03-01T20:00+08:00'));
  await fireTimers(world.engine, new TimerBacklog());
  expect(await world.states('report')).toEqual(['03-01 20:00 queued']);
  expect(await widestTurn(world)).toBeLessThan(700);
  await world.at('2027-03-01 20:00');
  expect((await world.states('tick')).filter((line) => line.endsWith('succeeded')).at(-1)).toBe(
    '03-01 20:00 succeeded',
  );
});
