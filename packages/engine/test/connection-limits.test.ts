import fc from 'fast-check';
import { reconsiderNeeds, SET_ASIDE_BATCH } from '../src/scheduling/dispatch/needs';
import { setConnectionLimit } from '../src/scheduling/dispatch/connection-limits';
import { setProjectLimit } from '../src/scheduling/dispatch/project-limits';
import { projectId } from './support/operator';
import { daily, useWorlds, type World } from './support/world';

const start = useWorlds();

/** Every minute since 00:00 is ready at once. */
const backlog = (more = {}) => ({ schedule: { minutes_interval: 1 }, max_active: 1000, ...more });
const sql = { sql: { connection: 'dw', query: 'SELECT 1' } };

async function worldOf(tasks: Record<string, object>, time = '00:10') {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  await world.at(`2027-03-01 ${time}`);
  return world;
}

const limit = async (world: World, name: string, attempts: number | null) =>
  setConnectionLimit(world.engine, await projectId(world), name, attempts);
const claimed = async (world: World, count?: number, pool?: string) =>
  (await world.claim(count, pool))
    .map(({ task }) => task)
    .sort()
    .join('');

test("a connection's limit counts what runs already, holds up nothing else, and can be lifted", async () => {
  const world = await worldOf({ a: backlog(sql), b: backlog({ connections: 'dw' }), p: daily('00:09') });
  expect(await claimed(world, 2)).toBe('ab');
  await limit(world, 'dw', 3);
  expect(await claimed(world, 8)).toBe('ap');
  expect(await claimed(world)).toBe('');
  await world.finish('a');
  expect(await claimed(world)).toHaveLength(2);
  await setProjectLimit(world.engine, await projectId(world), null);
  expect(await claimed(world)).toBe('');
  await limit(world, 'dw', null);
  expect(await claimed(world, 8)).toHaveLength(8);
  expect(await world.engine.query('SELECT FROM project_limit')).toEqual([]);
});

test('work behind a long queue for a connection is reached, in a few claims', async () => {
  const world = await worldOf({ a: backlog(sql), p: daily('05:00') }, '05:00');
  expect((await world.instances('a')).filter(({ state }) => state === 'queued').length).toBeGreaterThan(
    SET_ASIDE_BATCH,
  );
  await limit(world, 'dw', 0);
  expect((await claimed(world, 1)) + (await claimed(world, 1))).toBe('p');
});

test('a place that frees goes to the most urgent instance in any pool, and wakes that pool', async () => {
  const world = await worldOf({ a: backlog(sql), b: daily('00:09', { ...sql, pool: 'far', priority: 9 }) });
  await limit(world, 'dw', 1);
  expect(await claimed(world)).toBe('a');
  expect(await claimed(world, 16, 'far')).toBe('');
  const wake = jest.spyOn(world.engine.queue, 'wake');
  await world.finish('a');
  expect(wake.mock.calls.flat(2)).toContain('far');
  wake.mockRestore();
  expect(await claimed(world)).toBe('');
  expect(await claimed(world, 16, 'far')).toBe('b');
});

test('a new site administrator takes no instance out of the queue for its connection', async () => {
  const world = await worldOf({ a: backlog(sql) });
  await limit(world, 'dw', 1);
  expect(await claimed(world)).toBe('a');
  const marked = () =>
    world.engine.query('SELECT id, needs FROM instance WHERE needs_version = version_id ORDER BY id');
  const before = await marked();
  expect(before).not.toEqual([]);
  await reconsiderNeeds(world.engine);
  expect(await marked()).toEqual(before);
});

test('an instance that waits for a connection starts once a new version no longer uses it', async () => {
  const world = await worldOf({ a: daily('00:05', sql) });
  await limit(world, 'dw', 0);
  expect(await claimed(world)).toBe('');
  await world.publish({ a: daily('00:05') }, { repairs: true });
  expect(await claimed(world)).toBe('a');
});

test('under any claims, results and changes of limits, no claim passes a limit, and all the work gets done', async () => {
  const USES = { a: ['x'], b: ['y'], c: ['x', 'y'], d: ['x'], p: [] as string[] };
  const pools = ['default', 'far'];
  const step = fc.record({
    does: fc.constantFrom('claim', 'claim', 'finish', 'limit'),
    n: fc.nat(3),
    which: fc.nat(1),
  });
  const property = fc.asyncProperty(fc.array(step, { minLength: 25 }), async (steps) => {
    const tasks = Object.entries(USES).map(([name, connections], at) => [
      name,
      backlog({ connections, pool: pools[at % 2], priority: at % 3 }),
    ]);
    const world = await worldOf(Object.fromEntries(tasks), '00:04');
    const limits = { x: 2, y: 1 };
    for (const name of ['x', 'y']) await limit(world, name, limits[name]);
    const claim = async (count: number, pool: string) => {
      const claims = await world.claim(count, pool);
      for (const name of claims.flatMap(({ task }) => USES[task]))
        expect(world.running.filter(({ task }) => USES[task].includes(name)).length).toBeLessThanOrEqual(
          limits[name],
        );
      return claims.length;
    };
    for (const { does, n, which } of steps) {
      if (does === 'claim') await claim(1 + 2 * n, pools[which]);
      else if (does === 'finish') await world.finish(world.running.slice(which, which + n));
      else await limit(world, 'xy'[which], (limits['xy'[which]] = n));
    }
    for (const name of ['x', 'y']) await limit(world, name, (limits[name] = 1));
    // A pool may leave a place for the other, which takes it in the next round.
    for (let idle = 0; idle < 2;) {
      await world.finish(world.running);
      idle = (await claim(16, pools[0])) + (await claim(16, pools[1])) > 0 ? 0 : idle + 1;
    }
    expect((await world.instances()).filter(({ state }) => state === 'queued')).toEqual([]);
  });
  await fc.assert(property, { seed: 1, numRuns: 3 });
});

test('the pause before each automatic rerun grows by the back-off, up to the longest', async () => {
  const rerun = { times: 4, interval: '2m', backoff: '1.5', max_interval: '5m' };
  const world = await worldOf({ a: daily('00:10', { rerun }) });
  const pauses = [];
  while ((await world.drain(['a'])).length > 0) {
    const [next] = await world.engine.query<{ at: number }>(
      "SELECT not_before AS at FROM instance WHERE state = 'retrying'",
    );
    if (!next) break;
    pauses.push((next.at - world.clock.now()) / 60_000);
    await world.at(next.at);
  }
  expect(pauses).toEqual([2, 3, 4.5, 5]);
});
