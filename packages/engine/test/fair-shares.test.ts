import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import fc from 'fast-check';
import { startBackfill } from '../src/features/backfill/start';
import { schedulesChange } from '../src/features/projects/switch-schedules';
import { requestChange } from '../src/runtime/changes/request';
import { exchange } from '../src/scheduling/dispatch/exchange';
import { reconsiderNeeds } from '../src/scheduling/dispatch/needs';
import { changePool, setPoolLimit } from '../src/scheduling/dispatch/pools';
import { setProjectLimit } from '../src/scheduling/dispatch/project-limits';
import { admin, adminIn } from './support/engine';
import { useWorlds, type World } from './support/world';

const start = useWorlds();

/** Every minute since 00:00 is ready at once. */
const backlog = (more = {}) => ({ schedule: { minutes_interval: 1 }, max_active: 1000, ...more });
const once = (time: string, more = {}) => ({ schedule: { daily: time }, ...more });

async function worldOf(projects: Record<string, Record<string, object>>, time = '00:40') {
  const world = await start('2027-03-01 00:00');
  for (const [project, tasks] of Object.entries(projects)) await world.publish(tasks, { project });
  await world.at(`2027-03-01 ${time}`);
  return world;
}

async function projectId(world: World, name: string) {
  return (await world.engine.query<{ id: number }>('SELECT id FROM project WHERE name = $1', [name]))[0].id;
}

const limitProject = async (world: World, name: string, limit: number | null) =>
  setProjectLimit(world.engine, await projectId(world, name), limit);
const tasksOf = (claims: { task: string }[]) =>
  claims
    .map(({ task }) => task)
    .sort()
    .join('');

/** Runs one attempt at a time. */
async function oneByOne(world: World, count: number) {
  const ran = [];
  while (ran.length < count) {
    const claims = await world.claim(1);
    ran.push(claims[0]);
    await world.finish(claims);
  }
  return ran;
}

test('projects take turns at a single place, however old the backlog of one is', async () => {
  const world = await worldOf({ pa: { a: backlog() }, pb: { b: backlog() }, pc: { c: once('00:39') } });
  expect((await oneByOne(world, 7)).map(({ task }) => task).join('')).toBe('abcabab');
});

test('a free place goes to the project that holds fewest, so long tasks do not crowd out short ones', async () => {
  const world = await worldOf({ long: { a: backlog() }, short: { b: backlog() } });
  expect(tasksOf(await world.claim(6))).toBe('aaabbb');
  for (let round = 0; round < 3; round++) {
    await world.finish('b');
    expect(tasksOf(await world.claim(3))).toBe('bbb');
  }
});

describe('a project in several environments', () => {
  /** `a` is its task in prod, `d` and `q` those in two more environments, and `b` that of another project. */
  async function worldWithCopies(a: object) {
    const world = await start('2027-03-01 00:00');
    await world.publish({ a }, { project: 'pa' });
    await world.publish({ b: backlog() }, { project: 'pb' });
    await world.publish({ d: backlog() }, { project: 'pa', environment: 'dev' });
    await world.publish({ q: backlog() }, { project: 'pa', environment: 'qa' });
    const copies = await world.engine.query<{ id: number; environment: string }>(
      "SELECT id, environment FROM project WHERE environment <> 'prod'",
    );
    for (const { id, environment } of copies) {
      const request = { projectId: id, on: true, actor: adminIn(environment) };
      await requestChange(world.engine, schedulesChange, request);
    }
    await world.at('2027-03-01 00:40');
    return world;
  }

  test('has one share of a pool and one turn, which its environments divide', async () => {
    const world = await worldWithCopies(once('23:00'));
    expect((await oneByOne(world, 8)).map(({ task }) => task).join('')).toBe('bdbqbdbq');
    expect(tasksOf(await world.claim(8))).toBe('bbbbddqq');
  });

  test('gets its whole share in prod, whatever it holds elsewhere', async () => {
    const world = await worldWithCopies(backlog({ schedule: { cron: '41-59 0 * * *' } }));
    expect(tasksOf(await world.claim(8))).toBe('bbbbddqq');
    await world.at('2027-03-01 00:59');
    expect(tasksOf(await world.claim(8))).toBe('aaaaaabb');
  });
});

test('priority comes before turns, and the share that a project cannot use goes to the others', async () => {
  const world = await worldOf({
    pa: { a: backlog() },
    pb: { b: once('00:30'), x: once('00:30', { priority: 0 }) },
    pc: { c: once('00:30', { priority: 9 }), d: once('00:31', { priority: 9 }) },
  });
  expect(tasksOf(await world.claim(2))).toBe('cd');
  expect(tasksOf(await world.claim(8))).toBe('aaaaaaab');
});

test("the backfills of two projects share every tenth place, although one project's schedule fills the rest", async () => {
  const world = await worldOf({ pa: { a: backlog(), x: once('23:00') }, pb: { y: once('23:00') } }, '01:00');
  await world.claim(5);
  const ranges = [{ from: '2027-02-01', to: '2027-02-05' }];
  for (const [project, task] of [
    ['pa', 'x'],
    ['pb', 'y'],
  ]) {
    const request = backfillRequestSchema.parse({ task, ranges, daysAtOnce: 5 });
    await startBackfill(world.engine, await projectId(world, project), request, admin);
  }
  await world.at('2027-03-01 01:00');
  expect(tasksOf((await oneByOne(world, 40)).filter(({ kind }) => kind === 'backfill'))).toBe('xxyy');
});

test("a project's limit counts all pools, and a freed place wakes and goes to the pool with the oldest work", async () => {
  const world = await worldOf({
    pa: { a: backlog(), g: once('00:02', { pool: 'gpu' }) },
    pb: { b: once('00:30') },
  });
  await limitProject(world, 'pa', 2);
  expect(tasksOf(await world.claim())).toBe('aab');
  expect(await world.claim(10, 'gpu')).toEqual([]);

  const wake = jest.spyOn(world.engine.queue, 'wake');
  await world.finish('a');
  expect(wake).toHaveBeenCalledWith('gpu');
  wake.mockRestore();
  await world.finish(await world.claim());
  expect(tasksOf(await world.claim())).toBe('a');
  expect(tasksOf(await world.claim(10, 'gpu'))).toBe('g');
});

test('a worker that cannot isolate finds trusted work behind a long queue, and more once its author is trusted', async () => {
  const world = await start('2027-03-01 00:00');
  await world.engine.query(
    `INSERT INTO account (name, password_hash, site_admin, created_at) VALUES ('admin', '', true, 0), ('dev', '', false, 0)`,
  );
  await world.publish({ untrusted: backlog() }, { actor: { ...admin, name: 'dev' } });
  await world.publish({ trusted: once('05:00') });
  await world.at('2027-03-01 05:00');
  const request = {
    ...(await world.caller()),
    onlyTrusted: true,
    results: [],
    freeCapacity: 2,
  };
  const signal = jest.spyOn(world.engine.signals, 'send');
  expect((await exchange(world.engine, request)).claims).toEqual([]);
  expect(signal).toHaveBeenCalledWith('work');
  signal.mockRestore();
  expect((await exchange(world.engine, request)).claims).toHaveLength(1);
  expect(await world.states('trusted')).toEqual(['03-01 05:00 running']);
  expect(await world.claim(1)).toMatchObject([{ task: 'untrusted', at: '03-01 00:00' }]);

  await world.engine.query('UPDATE account SET site_admin = true');
  await reconsiderNeeds(world.engine);
  expect((await exchange(world.engine, request)).claims).toHaveLength(2);
});

test('a worker with no container engine finds its work behind tasks with an image, and leaves those to others', async () => {
  const world = await worldOf({ default: { boxed: backlog({ image: 'python' }), plain: once('00:40') } });
  const request = { ...(await world.caller()), lacksEngine: true, results: [], freeCapacity: 2 };
  expect((await exchange(world.engine, request)).claims).toHaveLength(1);
  expect(await world.states('plain')).toEqual(['03-01 00:40 running']);
  expect((await exchange(world.engine, request)).claims).toEqual([]);
  expect(await world.claim(1)).toMatchObject([{ task: 'boxed', at: '03-01 00:00' }]);
  expect((await exchange(world.engine, request)).claims).toEqual([]);
});

test('what is queued of a task that is being changed starts only afterwards, and holds up no other', async () => {
  const world = await worldOf({ pa: { a: backlog(), b: once('00:39') } });
  await world.engine.query(
    `INSERT INTO change (kind, actor, created_at, state, frozen)
     VALUES ('test', 'admin', 0, 'carrying_out', int4multirange(int4range($1, $1, '[]')))`,
    [await world.taskId('a')],
  );
  expect(tasksOf(await world.claim(1))).toBe('b');
  expect(await world.claim()).toEqual([]);
  await world.engine.query('DELETE FROM change');
  expect(tasksOf(await world.claim(2))).toBe('aa');
});

test("a project's last place is not kept for a pool that cannot run its container", async () => {
  const world = await worldOf({
    one: { boxed: once('00:10', { pool: 'gpu', image: 'python' }), plain: once('00:20') },
  });
  await limitProject(world, 'one', 1);
  await world.worker('gpu');
  await world.engine.query("UPDATE worker SET container_gap = 'no engine'");
  expect(tasksOf(await world.claim())).toBe('plain');
});

test.each([1, 2, 3])(
  'no limit or reservation is passed, and no place idles while work is ready (seed %d)',
  async (seed) => {
    const numbers = fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 2000 });
    const pick = <T>(choices: readonly T[]) => choices[numbers.pop()! % choices.length];
    const [names, pools] = [
      ['pa', 'pb', 'pc'],
      ['default', 'gpu'],
    ];
    const tasksFor = (project: string) =>
      Object.fromEntries(
        ['x', 'y', 'z'].map((name) => [
          project + name,
          backlog({ pool: pick(pools), priority: pick([5, 5, 7]) }),
        ]),
      );
    const world = await worldOf(Object.fromEntries(names.map((name) => [name, tasksFor(name)])), '00:08');
    const limits = new Map<string, number | null>();
    const reserved = new Map<string, string[] | null>();
    const read = () =>
      world.engine.query<{ project: string; pool: string; state: string }>(
        "SELECT p.name AS project, pool, state FROM instance JOIN project p ON p.id = project_id WHERE state IN ('queued', 'running')",
      );
    type Rows = Awaited<ReturnType<typeof read>>;
    const roomOf = (rows: Rows, name: string) =>
      (limits.get(name) ?? Infinity) -
      rows.filter(({ project, pool, state }) => state === 'running' && [project, pool].includes(name)).length;
    const isOpen = (pool: string, project: string) => reserved.get(pool)?.includes(project) ?? true;
    const WORKER = 16;
    const free = (rows: Rows, name: string) =>
      WORKER - rows.filter(({ pool, state }) => state === 'running' && pool === name).length;

    let started = 0;
    for (let step = 0; step < 20; step++) {
      const [project, pool, limit] = [pick(names), pick(pools), pick([null, null, 0, 1, 3, 6])];
      const change = pick(['project', 'project', 'pool', 'reserve']);
      if (change === 'reserve') {
        reserved.set(pool, pick([null, [project], names.slice(1)]));
        await changePool(world.engine, pool, { reservedFor: reserved.get(pool) });
      } else if (change === 'pool') await setPoolLimit(world.engine, pool, limit);
      else await limitProject(world, project, limit);
      if (change !== 'reserve') limits.set(change === 'pool' ? pool : project, limit);
      await world.finish(world.running.filter(() => pick([true, false])));

      let rows = await read();
      for (let idle = 0, turn = step; idle < pools.length; turn++) {
        const served = pools[turn % pools.length];
        const claims = await world.claim(Math.min(free(rows, served), pick([1, 4, 16])), served);
        rows = await read();
        for (const owner of claims.map(({ task }) => task.slice(0, 2))) {
          expect(isOpen(served, owner)).toBe(true);
          expect(Math.min(roomOf(rows, owner), roomOf(rows, served))).toBeGreaterThanOrEqual(0);
        }
        idle = claims.length > 0 ? 0 : idle + 1;
        started += claims.length;
      }
      const ready = rows.filter(
        (row) =>
          row.state === 'queued' &&
          isOpen(row.pool, row.project) &&
          Math.min(roomOf(rows, row.project), roomOf(rows, row.pool), free(rows, row.pool)) > 0,
      );
      expect(ready).toEqual([]);
    }
    expect(started).toBeGreaterThan(20);
  },
);
