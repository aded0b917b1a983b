import { AsyncLocalStorage } from 'node:async_hooks';
import { changeCalendar } from '../src/features/calendars/change';
import { CHANGE_KINDS } from '../src/features/change-kinds';
import { pull } from '../src/features/projects/pull';
import { pushFolder } from '../src/features/projects/push';
import { decodeFolder } from '../src/features/projects/sent-folder';
import { transactBetweenPublishes } from '../src/features/publishing/turn';
import type { Tx } from '../src/lifecycle/tx';
import { abandonChange, listChanges } from '../src/runtime/changes/control';
import { StalePlan } from '../src/runtime/changes/kind';
import { requestChange } from '../src/runtime/changes/request';
import { NotItsTurn } from '../src/runtime/changes/turns';
import { admin, eventually } from './support/engine';
import { projectId } from './support/operator';
import { daily, useWorlds, type World } from './support/world';

const start = useWorlds();
/** A turn that throws is only tried again, so what a hook throws is kept for the end of the test. */
const hookErrors: unknown[] = [];
afterEach(() => {
  jest.restoreAllMocks();
  const [error] = hookErrors.splice(0);
  if (error) throw error;
});

/** Enough tasks that a publish is planned apart, and takes several batches. */
const MANY = 400;
const many = (prefix: string, task: object) =>
  Object.fromEntries(Array.from({ length: MANY }, (_, n) => [`${prefix}${n}`, task]));

const STATE = `SELECT t.name, t.state, t.timeline, t.generated_until, t.generate_due_at, v.number, v.definition,
    ARRAY(SELECT u.name FROM task_link JOIN task u ON u.id = upstream_id WHERE task_id = t.id ORDER BY 1) AS upstreams,
    ARRAY(SELECT concat_ws(' ', at, state, cause) FROM task_event WHERE task_id = t.id ORDER BY id) AS history
  FROM task t JOIN version v ON v.id = t.version_id ORDER BY t.name`;

async function stateOf(world: World) {
  const instances = (await world.instances()).map((instance) => JSON.stringify({ ...instance, id: 0 }));
  return { tasks: await world.engine.query(STATE), instances: instances.sort() };
}

// These tests run the scheduler's batches from inside a turn of a change, where they would wait for its lane.
jest.mock('../src/runtime/background', () => ({
  transactInBackground: (engine: World['engine'], work: (tx: Tx) => Promise<unknown>) =>
    engine.transact(work),
}));

type Stage = 'planning' | 'carrying_out';

/** Calls `around` in place of each turn of the writer that a large change takes. What it starts is not intercepted, however long that goes on. */
function interceptTurns(
  { engine }: World,
  around: (stage: Stage, run: (last?: () => void) => Promise<unknown>) => Promise<unknown>,
) {
  const transact = engine.transact.bind(engine);
  const inside = new AsyncLocalStorage<true>();
  jest.spyOn(engine, 'transact').mockImplementation(async <T>(work: (tx: Tx) => Promise<T>) => {
    if (inside.getStore()) return transact(work);
    const [change] = await engine.query<{ state: Stage }>(
      "SELECT state FROM change WHERE state IN ('planning', 'carrying_out') AND batches > 0 ORDER BY id LIMIT 1",
    );
    if (!change) return transact(work);
    const run = (last?: () => void) => transact((tx) => work(tx).then((result) => (last?.(), result)));
    return (await inside.run(true, around, change.state, run).catch((error: unknown) => {
      if (!(error instanceof StalePlan || error instanceof NotItsTurn)) hookErrors.push(error);
      throw error;
    })) as T;
  });
}

/** Does `meanwhile` once, when a large change has been planned, or when it has been decided and is partly done. */
function when(world: World, moment: 'planned' | 'half done', meanwhile: () => Promise<unknown>) {
  let turnsLeft = moment === 'planned' ? 1 : 2;
  interceptTurns(world, async (stage, run) => {
    if (stage === (moment === 'planned' ? 'planning' : 'carrying_out') && --turnsLeft === 0)
      await meanwhile();
    return run();
  });
  return () => expect(turnsLeft).toBeLessThanOrEqual(0);
}

const folder = (tasks: object, comment = '') =>
  new Map([['tasks.yaml', { content: Buffer.from(comment + JSON.stringify({ tasks })), executable: false }]]);

/** Each turn is rolled back at its very end, as if the server had died, and is then taken again. */
async function loseEachTurnOnce(world: World) {
  const before = await stateOf(world);
  const lostTurns: Stage[] = [];
  const killed = new Error('killed');
  const kill = () => {
    throw killed;
  };
  interceptTurns(world, async (stage, run) => {
    await expect(run(kill)).rejects.toBe(killed);
    expect(stage === 'planning' ? await stateOf(world) : before).toEqual(before);
    expect(await world.claim()).toEqual([]);
    lostTurns.push(stage);
    return run();
  });
  return lostTurns;
}

test('a large publish gives the same result if each of its turns is lost once, and starts nothing until its end', async () => {
  const every = (minutes: number) => ({ schedule: { cron: `*/${minutes} * * * *` } });
  const results = [];
  for (const isLossy of [false, true]) {
    const world = await start('2027-03-01 06:00');
    await world.publish({
      ...many('old', daily('23:30')),
      gone: { ...every(30), shell: 'renamed' },
      tick: every(2),
      sum: daily('23:59', { depends_on: ['tick'] }),
    });
    await world.publish({ far: daily('23:59', { depends_on: ['default/tick'] }) }, { project: 'bi' });
    await world.drain();
    const lostTurns = isLossy ? await loseEachTurnOnce(world) : [];
    const tasks = {
      ...many('new', daily('06:00')),
      ...many('old', daily('23:45', { depends_on: ['new0'] })),
      heir: { ...every(30), shell: 'renamed' },
      tick: every(1),
      sum: daily('23:59', { depends_on: ['tick'] }),
    };
    const { fingerprint, ...preview } = await world.publish(tasks, { prune: true, dryRun: true });
    expect(await world.publish(tasks, { prune: true, fingerprint })).toEqual({ ...preview, applied: true });
    jest.restoreAllMocks();
    expect(lostTurns.length > 8).toBe(isLossy);
    expect(await world.instances('tick')).toHaveLength(18 * 60);
    expect(await world.instance('far', '03-01 23:59')).toMatchObject({ unmet: 24 * 60 - 1 });
    expect(await world.states('new7')).toEqual(['03-01 06:00 queued']);
    expect(await world.upstreams('old7', '03-01 23:45')).toEqual(['new0 03-01 06:00']);
    results.push(await stateOf(world));
  }
  expect(results[1]).toEqual(results[0]);
});

test('a large preview needs no lock, and writes nothing', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({});
  const lastIds = () => world.engine.query('SELECT sequencename, last_value FROM pg_sequences ORDER BY 1');
  const before = await lastIds();
  const { changes } = await world.engine.transact(() =>
    pushFolder(world.engine, {
      project: 'fresh',
      files: folder(many('a', daily('07:00', { shell: 'true' }))),
      actor: admin,
      dryRun: true,
    }),
  );
  expect(changes).toHaveLength(MANY);
  expect(await lastIds()).toEqual(before);
});

test("another project's task starts between any two turns of a large publish", async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ tick: { schedule: { cron: '1-59 6 * * *' } } }, { project: 'crm' });
  const ran: string[][] = [];
  interceptTurns(world, async (_, run) => {
    await world.at(world.clock.now() + 60_000);
    ran.push(await world.drain());
    return run();
  });
  await world.publish({ ...many('a', daily('06:02')), ...many('b', daily('06:02')) });
  expect(ran.length).toBeGreaterThan(4);
  expect(ran).toEqual(ran.map((_, turn) => [`tick 03-01 06:${String(turn + 1).padStart(2, '0')}`]));
  expect(await world.drain()).toHaveLength(2 * MANY);
});

describe('between the plan and the decision', () => {
  test('an instance that starts keeps its day, and gets no second one at the new time', async () => {
    const world = await start('2027-03-01 11:59');
    await world.publish(many('a', daily('12:00')));
    const happened = when(world, 'planned', async () => {
      await world.at('2027-03-01 12:00');
      await world.claim(10);
    });
    await world.publish(many('a', daily('15:00')));
    happened();
    await world.at('2027-03-01 22:00');
    const kinds = new Set(
      (await world.instances()).map(({ at, version, state }) => `${at} ${version} ${state}`),
    );
    expect(kinds).toEqual(
      new Set(['03-01 12:00 1 running', '03-01 12:00 1 queued', '03-02 15:00 2 waiting']),
    );
  });

  test('generation of tomorrow leaves tomorrow on the new version, and the answer says so', async () => {
    const world = await start('2027-03-01 21:59');
    await world.publish(many('a', daily('07:00')));
    const happened = when(world, 'planned', () => world.at('2027-03-01 22:00'));
    const { changes } = await world.publish(many('a', daily('08:00', { effective: 'next_day' })));
    happened();
    expect(changes[0].updated).toEqual({ count: 1, first: ['2027-03-02T08:00:00+08:00'] });
    const instances = await world.instances();
    expect(instances.map(({ at, version }) => `${at} ${version}`)).toEqual(Array(MANY).fill('03-02 08:00 2'));
  });

  test('midnight makes a confirmed preview out of date', async () => {
    const world = await start('2027-03-01 23:59');
    const tasks = many('a', daily('07:00', { effective: 'next_day' }));
    const { fingerprint } = await world.publish(tasks, { dryRun: true });
    when(world, 'planned', () => world.at('2027-03-02 00:01'));
    await expect(world.publish(tasks, { fingerprint })).rejects.toMatchObject({ kind: 'outdated' });
    expect(await world.engine.query('SELECT FROM task')).toEqual([]);
  });

  test("another user's publish is built on, and not overwritten", async () => {
    const world = await start('2027-03-01 06:00');
    const other = { ...admin, name: 'other' };
    const happened = when(world, 'planned', () => world.publish({ a0: daily('09:00') }, { actor: other }));
    const { changes } = await world.publish(many('a', daily('07:00')));
    happened();
    expect(changes[0]).toMatchObject({ task: 'a0', change: 'changed', version: 2 });
    expect(await world.instances('a0')).toMatchObject([{ at: '03-01 07:00', version: 2 }]);
  });

  test('a draft that takes the name of a new task is published over', async () => {
    const world = await start('2027-03-01 06:00');
    const happened = when(world, 'planned', () =>
      world.engine.query(
        `INSERT INTO task (project_id, name, draft, created_at) SELECT id, 'a1', '{"shell": "mine"}', 0 FROM project`,
      ),
    );
    await world.publish(many('a', daily('07:00')));
    happened();
    expect(await world.engine.query("SELECT state, draft FROM task WHERE name = 'a1'")).toEqual([
      { state: 'scheduling', draft: { shell: 'mine' } },
    ]);
  });

  const refusal = (text: string) => ({ problems: [{ message: expect.stringContaining(text) }] });
  test.each([
    [
      'closes a cycle',
      { depends_on: ['crm/b'] },
      { b: daily('07:00', { depends_on: ['default/a'] }) },
      'crm',
      'cycle',
    ],
    [
      'claims the output that it reads',
      { depends_on: [{ output: 'x' }] },
      { c: daily('07:00', { outputs: ['x'] }) },
      'bi',
      'bi/c',
    ],
    ['takes the schedule from its upstream', { depends_on: ['crm/b'] }, { b: {} }, 'crm', 'has no schedule'],
  ])(
    'a publish in another project that %s has the large one refused',
    async (_, change, theirs, project, text) => {
      const world = await start('2027-03-01 06:00');
      await world.publish({ a: daily('07:00') });
      await world.publish({ b: daily('07:00', { outputs: ['x'] }) }, { project: 'crm' });
      when(world, 'planned', () => world.publish(theirs, { project }));
      await expect(
        world.publish({ ...many('n', daily('07:00')), a: daily('07:00', change) }),
      ).rejects.toMatchObject(refusal(text));
      expect(await world.engine.query("SELECT FROM task WHERE name LIKE 'n%'")).toEqual([]);
    },
  );
});

describe('while a large publish is carried out', () => {
  const waiting = (world: World) =>
    eventually(async () =>
      expect(await world.engine.query("SELECT FROM change WHERE state = 'waiting'")).toHaveLength(1),
    );

  test('a publish that would close a cycle with its last task waits, and is then refused', async () => {
    const world = await start('2027-03-01 06:00');
    await world.publish({ a: daily('07:00') });
    await world.publish({ b: daily('07:00') }, { project: 'crm' });
    let second: Promise<unknown> | undefined;
    when(world, 'half done', () => {
      second = world
        .publish({ b: daily('07:00', { depends_on: ['default/a'] }) }, { project: 'crm' })
        .catch((error) => error);
      return waiting(world);
    });
    await world.publish({ ...many('n', daily('07:00')), a: daily('07:00', { depends_on: ['crm/b'] }) });
    expect(await second).toMatchObject({ problems: [{ message: expect.stringContaining('cycle') }] });
  });

  test('a pull and the creation of a draft wait, and see all of it', async () => {
    const world = await start('2027-03-01 06:00');
    await world.publish({});
    const project = { id: await projectId(world), name: 'default', environment: 'prod' };
    const task = daily('07:00', { shell: 'true' });
    const files = folder({ ...many('a', task), ...many('b', task) }, `# ${'long '.repeat(150_000)}\n`);
    let seen: Promise<unknown[]> | undefined;
    when(world, 'half done', async () => {
      const count = (tx: Tx) => tx.query('SELECT count(*) FROM task');
      seen = Promise.all([
        requestChange(world.engine, pull, {
          projectId: project.id,
          project: 'default',
          actor: admin,
          dryRun: true,
        }).then((pulled) => decodeFolder(pulled.files)),
        transactBetweenPublishes(world.engine, project, count),
      ]);
      expect((await world.engine.transact(count))[0]).not.toEqual({ count: 2 * MANY });
    });
    await pushFolder(world.engine, { project: 'default', files, actor: admin });
    const [pulled, counted] = (await seen!) as [typeof files, unknown];
    expect(Buffer.compare(pulled.get('tasks.yaml')!.content, files.get('tasks.yaml')!.content)).toBe(0);
    expect(counted).toEqual([{ count: 2 * MANY }]);
  });

  test('an instance whose time comes waits, and then runs once, on the new version', async () => {
    const world = await start('2027-03-01 11:59');
    await world.publish(many('a', daily('12:00')));
    const happened = when(world, 'half done', async () => {
      await world.at('2027-03-01 12:00');
      expect(await world.claim()).toEqual([]);
    });
    await world.publish(many('a', daily('12:00', { shell: 'echo' })));
    happened();
    expect((await world.claim()).map(({ version }) => version)).toEqual(Array(MANY).fill(2));
  });
});

test('an abandoned publish runs no task without its upstream, and the next publish completes it', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ old: daily('07:00'), last: daily('07:00') });
  const below = daily('07:00', { depends_on: ['top'] });
  const tasks = { old: below, ...many('a', below), last: daily('09:00'), top: daily('08:00') };
  await world.engine.query("ALTER TABLE task ADD CONSTRAINT broken CHECK (name <> 'top') NOT VALID");
  await expect(world.publish(tasks)).rejects.toThrow(/keeps failing/);
  await world.engine.query('ALTER TABLE task DROP CONSTRAINT broken');
  const [{ id }] = await listChanges(world.engine, admin);
  await abandonChange(world.engine, admin, id, CHANGE_KINDS);
  await world.at('2027-03-01 07:30');
  expect((await world.drain()).sort()).toEqual(['last 03-01 07:00', 'old 03-01 07:00']);
  await world.publish(tasks);
  await world.at('2027-03-01 22:00');
  expect(await world.engine.query('SELECT DISTINCT state FROM task')).toEqual([{ state: 'scheduling' }]);
  for (const task of ['old', 'a0', 'a399'])
    expect(await world.upstreams(task, '03-02 07:00')).toEqual(['top 03-02 08:00']);
});

test("a large calendar change takes its tasks' instances away before any can start", async () => {
  const world = await start('2027-03-01 06:59');
  await world.publish({});
  const calendar = { projectId: await projectId(world), name: 'cn', actor: admin, weekend: [0, 6] };
  await changeCalendar(world.engine, { ...calendar, days: [] });
  await world.publish(many('a', { schedule: { daily: '07:00', calendar: 'cn' } }));
  const happened = when(world, 'half done', async () => {
    await world.at('2027-03-01 07:00');
    expect(await world.claim()).toEqual([]);
  });
  const answer = await changeCalendar(world.engine, {
    ...calendar,
    days: [{ date: '2027-03-01', working: false }],
  });
  happened();
  expect(answer).toMatchObject({ removed: MANY, added: 0 });
  expect(await world.instances()).toEqual([]);
});
