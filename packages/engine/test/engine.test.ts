import { openEngine } from '../src/assembly';
import { betweenSeconds } from '@daywheel/core/time/between-seconds';
import type { Tx } from '../src/lifecycle/tx';
import { createDatabase, createTestEngine, eventually } from './support/engine';

test('processes that start together migrate the database once', async () => {
  const database = await createDatabase();
  const options = { databaseUrl: database.url, redisUrl: process.env.TEST_REDIS_URL };
  const engines = await Promise.all([1, 2, 3].map(() => openEngine(options)));
  expect(await engines[0].query('SELECT count(*) FROM installation')).toEqual([{ count: 1 }]);
  await Promise.all(engines.map((engine) => engine.close()));
  await database.drop();
});

test('a database that is newer than the code is refused', async () => {
  const { engine, settings, close } = await createTestEngine();
  await engine.query("INSERT INTO migrations (timestamp, name) VALUES (9999999999999, 'Later9999999999999')");
  await expect(openEngine(settings)).rejects.toThrow('written by a newer Daywheel');
  await close();
});

test('transactions and signals carry on after their connections are cut', async () => {
  const { engine, close } = await createTestEngine();
  const cut = `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()
    ORDER BY pid = pg_backend_pid()`;
  const heard = jest.fn();
  engine.signals.on('stop', heard);
  await expect(engine.transact((tx) => tx.query(cut))).rejects.toThrow(/terminat/);
  expect(await engine.transact((tx) => tx.query('SELECT 1 AS one'))).toEqual([{ one: 1 }]);
  await eventually(() => expect(heard).toHaveBeenCalledTimes(1));
  engine.signals.send('stop');
  await eventually(() => expect(heard).toHaveBeenCalledTimes(2));
  await close();
});

test('a statement that runs behind keeps its place, and its failure undoes the transaction', async () => {
  const { engine, close } = await createTestEngine();
  await engine.query('CREATE TABLE steps (id serial, step int UNIQUE)');
  const insert = { name: 'step', text: 'INSERT INTO steps (step) VALUES ($1) RETURNING step' };
  const steps = (first: number, behind: number, last?: number) =>
    engine.transact(async (tx) => {
      const running = tx.run(insert, [first]);
      const rows = tx.runBehind(insert, [behind]);
      tx.leaveRunning(rows);
      await running;
      if (last) await tx.run(insert, [last]);
      return { rows };
    });
  expect(await (await steps(1, 2, 3)).rows).toEqual([{ step: 2 }]);
  await expect(steps(4, 2, 5)).rejects.toThrow('duplicate key');
  await expect(steps(6, 2)).rejects.toThrow('duplicate key');
  await expect(steps(2, 7, 8)).rejects.toThrow('duplicate key');
  await steps(9, 10);
  const stored = await engine.query('SELECT array_agg(step ORDER BY id) AS steps FROM steps');
  expect(stored).toEqual([{ steps: [1, 2, 3, 9, 10] }]);
  await close();
});

test.each([
  ['Redis', {}],
  ['PostgreSQL', { redisUrl: undefined }],
])('a queue on %s wakes the worker that has room', async (_, options) => {
  const { engine, close } = await createTestEngine(options);
  const [full, free] = [jest.fn(), jest.fn()];
  const stops = [
    engine.queue.listen('报表', { hasRoom: () => false, isWaiting: () => false, onHint: full }),
    engine.queue.listen('报表', { hasRoom: () => true, isWaiting: () => false, onHint: free }),
  ];
  for (const count of [1, 2]) {
    engine.queue.wake('报表');
    await eventually(() => expect(free).toHaveBeenCalledTimes(count));
  }
  expect(full).not.toHaveBeenCalled();
  await Promise.all(stops.map((stop) => stop()));
  await close();
});

test('a worker that waits in the same process is woken at once, and only for its own pool', async () => {
  const { engine, close } = await createTestEngine();
  const onHint = jest.fn();
  const stop = engine.queue.listen('etl', { hasRoom: () => true, isWaiting: () => true, onHint });
  engine.queue.wake('other');
  engine.queue.wake('etl');
  const calls = onHint.mock.calls.length;
  await stop().then(close);
  expect(calls).toBe(1);
});

test('a long pause ends on a half second, and never later than asked', () => {
  expect([7000, 7499, 7500, 7999].map((now) => now + betweenSeconds(2000, now))).toEqual([
    8500, 8500, 9500, 9500,
  ]);
  expect(betweenSeconds(1000, 7000)).toBe(1000);
});

test('long computing in a transaction lets the process do other work', async () => {
  const { engine, close } = await createTestEngine();
  const order: unknown[] = [];
  await engine.transact((tx) => {
    process.nextTick(() => order.push('other work'));
    return tx.map([1, 2], (item) => {
      for (const until = performance.now() + 60; performance.now() < until;);
      order.push(item);
    });
  });
  expect(order).toEqual([1, 'other work', 2]);
  await close();
});

describe('prepared statements that go out together', () => {
  let engine, close;
  beforeAll(async () => ({ engine, close } = await createTestEngine()));
  afterAll(() => close());
  const DIVIDE = { name: 'divide', text: 'SELECT 6 / $1::int AS share, NULL AS nothing' };
  const ADD_POOL = { name: 'add_pool', text: 'INSERT INTO pool (name) VALUES ($1)' };

  test('each get their own rows, also after the batch that prepared them has failed', async () => {
    const divide = (...by: (number | string)[]) =>
      engine.transact((tx) => Promise.all(by.map((each) => tx.run(DIVIDE, [each]))));
    await expect(divide('x', 1)).rejects.toThrow('invalid input');
    await expect(divide(1, 0)).rejects.toThrow('division by zero');
    expect(await divide(2, 3)).toEqual([[{ share: 3, nothing: null }], [{ share: 2, nothing: null }]]);
  });

  test('give the error that aborted the transaction, whichever is heard of first', async () => {
    const work = engine.transact((tx) =>
      Promise.all([tx.run(DIVIDE, [0]).catch(() => {}), tx.query('SELECT')]),
    );
    await expect(work).rejects.toThrow('division by zero');
  });

  test.each([
    ['the commit', () => Promise.resolve()],
    ['an early commit', (tx: Tx) => Promise.resolve(tx.commit())],
    ['a later query', (tx: Tx) => tx.query('SELECT')],
  ])('undo the transaction if one that nobody waited for fails before %s', async (_, goOn) => {
    const work = engine.transact(async (tx) => {
      await tx.run(ADD_POOL, ['undone']);
      tx.leaveRunning(tx.run(DIVIDE, [0]));
      await goOn(tx);
    });
    await expect(work).rejects.toThrow('division by zero');
    expect(await engine.query("SELECT FROM pool WHERE name = 'undone'")).toEqual([]);
  });
});
