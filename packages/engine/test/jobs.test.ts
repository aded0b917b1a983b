import { once } from 'es-toolkit';
import { Redis } from 'ioredis';
import { pino } from 'pino';
import { PASSWORD, startRedis } from '../../../apps/worker/test/support/databases';
import { openEngine } from '../src/assembly';
import type { Engine } from '../src/runtime/engine';
import type { JobKind } from '../src/runtime/queue/job-worker';
import { createTestEngine, eventually } from './support/engine';

const NEVER = 3_600_000;

let closing: (() => unknown)[];
beforeEach(() => void (closing = []));
afterEach(async () => {
  for (const close of closing.toReversed()) await close();
});

async function open(redisUrl: string | undefined) {
  const { engine, settings, close } = await createTestEngine({ redisUrl, logger: pino({ level: 'silent' }) });
  closing.push(close);
  await engine.query('CREATE TABLE chore (id int PRIMARY KEY, due_at bigint NOT NULL, done_at bigint)');
  return { engine, settings };
}

/** Works on the table `chore`, and resolves after the first sweep. */
async function work(engine: Engine, more: Partial<JobKind> = {}) {
  const done: number[] = [];
  let sweeps = 0;
  const stop = engine.queue.jobs.work({
    name: 'chores',
    concurrency: 2,
    sweepEvery: NEVER,
    pending: (limit) =>
      engine
        .query<{ id: number; at: number }>(
          'SELECT id, due_at AS at FROM chore WHERE done_at IS NULL ORDER BY due_at LIMIT $1',
          [limit],
        )
        .finally(() => sweeps++),
    async run(id) {
      const claimed = await engine.query(
        'UPDATE chore SET done_at = $2 WHERE id = $1 AND done_at IS NULL AND due_at <= $2 RETURNING id',
        [id, Date.now()],
      );
      if (claimed.length > 0) done.push(id);
      const left = 'SELECT due_at AS at FROM chore WHERE id = $1 AND done_at IS NULL';
      return (await engine.query<{ at: number }>(left, [id]))[0]?.at;
    },
    ...more,
  });
  closing.push(stop);
  await eventually(() => expect(sweeps).toBeGreaterThan(0));
  return done;
}

const addChore = (engine: Engine, id: number, at = 0) =>
  engine.transact(async (tx) => {
    await tx.query('INSERT INTO chore VALUES ($1, $2)', [id, at]);
    tx.jobs.push({ kind: 'chores', id });
  });

async function ownRedis() {
  const server = await startRedis();
  const url = server.urlWith(PASSWORD);
  const redis = new Redis(url).on('error', () => {});
  const stop = once(() => server.close());
  closing.push(stop, () => redis.disconnect());
  return { url, redis, stop };
}

test.each([
  ['Redis', process.env.TEST_REDIS_URL],
  ['PostgreSQL', undefined],
])('on %s, a job reaches another process, and one that comes early waits until it is due', async (_, url) => {
  const { engine, settings } = await open(url);
  const other = await openEngine(settings);
  closing.push(() => other.close());
  // More listeners than the pool has connections for commands.
  for (const name of ['a', 'b', 'c', 'd']) await work(other, { name });
  const done = await work(other);
  await addChore(engine, 1, Date.now() + 500);
  await addChore(engine, 2);
  await eventually(() => expect(done.toSorted((a, b) => a - b)).toEqual([1, 2]));
});

test('a sweep adds again what a wiped Redis has lost', async () => {
  const { url, redis } = await ownRedis();
  const { engine } = await open(url);
  const done = await work(engine, { sweepEvery: 100 });
  await addChore(engine, 1, Date.now() + NEVER);
  const delayed = () => redis.zcard(`daywheel-${engine.installation}:jobs/chores:delayed`);
  await eventually(async () => expect(await delayed()).toBe(1));
  await redis.flushall();
  await eventually(async () => expect(await delayed()).toBe(1));
  await engine.query('UPDATE chore SET due_at = 0');
  await eventually(() => expect(done).toEqual([1]));
});

test('jobs are done while Redis is down', async () => {
  const { url, stop } = await ownRedis();
  const { engine } = await open(url);
  const done = await work(engine);
  await stop();
  await eventually(async () => expect(await engine.queue.isWorking()).toBe(false));
  await addChore(engine, 1, Date.now() + 300);
  await addChore(engine, 2);
  await eventually(() => expect(done.toSorted((a, b) => a - b)).toEqual([1, 2]));
});
