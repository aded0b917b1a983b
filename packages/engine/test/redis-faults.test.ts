import { Redis } from 'ioredis';
import { pino } from 'pino';
import { PASSWORD, startRedis } from '../../../apps/worker/test/support/databases';
import { openEngine } from '../src/assembly';
import type { Engine } from '../src/runtime/engine';
import { createDatabase, eventually } from './support/engine';

const OTHER_PASSWORD = 'another-password';

let server: Awaited<ReturnType<typeof startRedis>>;
let database: Awaited<ReturnType<typeof createDatabase>>;
let redis: Redis;
let closing: (() => Promise<unknown>)[];
beforeEach(async () => {
  [server, database] = await Promise.all([startRedis(), createDatabase()]);
  redis = new Redis(server.urlWith(PASSWORD));
  closing = [];
});
afterEach(async () => {
  for (const close of closing.toReversed()) await close();
  redis.disconnect();
  await Promise.all([server.close(), database.drop()]);
});

async function open(password: string) {
  const lines: string[] = [];
  const logger = pino({ level: 'info' }, { write: (line: string) => void lines.push(line) });
  const engine = await openEngine({ databaseUrl: database.url, redisUrl: server.urlWith(password), logger });
  closing.push(() => engine.close());
  return { engine, lines };
}

/** There is no lease here whose renewal would make the listener look anyway. */
function listen(engine: Engine) {
  const onHint = jest.fn();
  closing.push(engine.queue.listen('etl', { hasRoom: () => true, isWaiting: () => false, onHint }));
  return async (sender: Engine) => {
    onHint.mockClear();
    sender.queue.wake('etl');
    await eventually(() => expect(onHint).toHaveBeenCalled(), 10_000);
  };
}

const FAULTS = {
  full: {
    cause: /OOM/,
    begin: () => redis.config('SET', 'maxmemory', '1'),
    end: () => redis.config('SET', 'maxmemory', '0'),
  },
  'with another password': {
    cause: /WRONGPASS/,
    begin: () => redis.config('SET', 'requirepass', OTHER_PASSWORD),
    end: () => redis.config('SET', 'requirepass', PASSWORD),
  },
};

test.each(Object.entries(FAULTS))(
  'a Redis %s is reported once, workers are still woken, and it is used again once mended',
  async (_, { cause, begin, end }) => {
    await begin();
    const [sender, taker] = [await open(PASSWORD), await open(PASSWORD)];
    const expectWake = listen(taker.engine);
    await expectWake(sender.engine);
    await expectWake(sender.engine);
    expect(await sender.engine.queue.isWorking()).toBe(false);
    expect(sender.lines).toEqual([expect.stringMatching(cause)]);
    expect(sender.lines.join()).not.toContain(PASSWORD);

    await end();
    for (const { engine } of [sender, taker])
      await eventually(async () => expect(await engine.queue.isWorking()).toBe(true));
    await expectWake(sender.engine);
    const events = `daywheel-${sender.engine.installation}:etl:events`;
    await eventually(async () =>
      expect((await redis.xrange(events, '-', '+')).flat(2)).toContain('completed'),
    );
    expect(sender.lines.slice(1)).toEqual([expect.stringContaining('works again')]);
  },
);

test('a full Redis is noticed before any work is sent', async () => {
  const { engine } = await open(PASSWORD);
  expect(await engine.queue.isWorking()).toBe(true);
  await FAULTS.full.begin();
  expect(await engine.queue.isWorking()).toBe(false);
});

test.each([
  ['the sender has the wrong password', OTHER_PASSWORD, PASSWORD],
  ['the worker has the wrong password', PASSWORD, OTHER_PASSWORD],
  ['the sender has no password', '', PASSWORD],
])('work is heard of when only %s', async (_, senders, takers) => {
  const [sender, taker] = [await open(senders), await open(takers)];
  await listen(taker.engine)(sender.engine);
  expect([...sender.lines, ...taker.lines]).toEqual([expect.stringMatching(/WRONGPASS|NOAUTH/)]);
});
