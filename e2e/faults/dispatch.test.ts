import { Cluster, eventually, many, onceOn, times } from './support/cluster';
import { violations } from './support/ledger';
import type { Member } from './support/member';

let cluster: Cluster;
let pair: Member[];
beforeAll(async () => {
  cluster = await Cluster.start(1);
  const workers = await Promise.all(['pair', 'pair', 'one'].map((pool) => cluster.addWorker(pool, 1)));
  pair = workers.slice(0, 2);
});
afterAll(() => cluster.close());

test('two upstreams that finish together on two workers start their downstream once', async () => {
  const { ledger } = cluster;
  const schedule = onceOn(2);
  const side = { schedule, pool: 'pair', shell: ledger.script(ledger.until('together')) };
  await cluster.push({
    left: side,
    right: side,
    joined: { schedule, pool: 'pair', depends_on: ['left', 'right'] },
  });
  await cluster.setClock('2030-03-02T02:00Z');
  await cluster.expectStarts(/left|right/, 2);
  ledger.open('together');
  await cluster.expectTally(/left|right|joined/, { 'succeeded 1': 3 });
  const [left, right, joined] = ['left', 'right', 'joined'].map(
    (task) => `${task}@${Date.parse('2030-03-02T01:00Z')}`,
  );
  const expected = new Map([
    [left, { upstreams: [] }],
    [right, { upstreams: [] }],
    [joined, { upstreams: [left, right] }],
  ]);
  expect(violations(ledger.entries(/left|right|joined/), expected)).toEqual([]);
  expect(ledger.instances('start', /joined/)).toHaveLength(1);
});

test('word of one instance that reaches two workers at once starts one process', async () => {
  const { ledger } = cluster;
  await cluster.push({ doubled: { pool: 'pair', shell: ledger.script(ledger.until('doubled')) } });
  for (const worker of pair) worker.freeze();
  const told = pair.map(({ links }) => [links[0], links[0].bytesFromTarget] as const);
  await cluster.run('doubled');
  // A frozen worker leaves the message unanswered, and the server passes it on to the other.
  await eventually(() =>
    expect(told.filter(([link, before]) => link.bytesFromTarget > before)).toHaveLength(2),
  );
  for (const worker of pair) worker.thaw();
  await cluster.expectStarts(/doubled/, 1);
  ledger.open('doubled');
  await cluster.expectTally(/doubled/, { 'succeeded 1': 1 });
  expect(ledger.instances('start', /doubled/)).toHaveLength(1);
});

test('queued work runs once, with no rerun used, while Redis is wiped again and again', async () => {
  await cluster.push(many('wiped', 40, { pool: 'pair', rerun: { times: 3 } }));
  for (const task of times(40, (n) => `wiped${n}`))
    await Promise.all([cluster.run(task), cluster.stores.wipeRedis()]);
  await cluster.expectTally(/wiped/, { 'succeeded 1': 40 });
  expect(cluster.ledger.instances('start', /wiped/)).toHaveLength(40);
});

test('10,000 ready in a full pool and 1,000 waiting in its own keep no instance from a single free slot', async () => {
  const everyMinute = { cron: '* 0-16 3 3 *' };
  await cluster.api().call('PUT /pools/:pool', { params: { pool: 'pair' }, body: { limit: 0 } });
  await cluster.push({
    ...many('crowd', 10, { schedule: everyMinute, pool: 'pair', priority: 9, max_active: 2000 }),
    awaited: { schedule: onceOn(3, '20:00'), pool: 'one', priority: 0 },
    waiter: { schedule: everyMinute, pool: 'one', priority: 9, depends_on: ['awaited'] },
  });
  await cluster.setClock('2030-03-03T19:00Z');
  await cluster.expectTally(/crowd|waiter/, { 'queued 0': 10_200, 'waiting 0': 1020 });
  await cluster.setClock('2030-03-03T20:00Z');
  const tasks = /crowd|awaited|waiter/;
  await eventually(() => expect(cluster.ledger.instances('start', /waiter/).length).toBeGreaterThan(0));
  expect(
    cluster.ledger
      .entries(tasks)
      .slice(0, 3)
      .map(({ event, task }) => `${event} ${task}`),
  ).toEqual(['start awaited', 'end awaited', 'start waiter']);
  expect(cluster.ledger.entries(/crowd/)).toEqual([]);
});

test('a server is ready while it can accept work, and says what it cannot reach', async () => {
  const [server] = cluster.servers;
  const expectReadiness = (status: number, body: object) =>
    eventually(async () => {
      const response = await fetch(`${server.url}/readyz`);
      expect([response.status, await response.json()]).toEqual([status, body]);
    });
  await cluster.stores.restartRedis(() =>
    expectReadiness(200, { status: 'degraded', database: 'ok', queue: 'unavailable' }),
  );
  await expectReadiness(200, { status: 'ok', database: 'ok', queue: 'ok' });
  server.links.postgres.cut();
  await expectReadiness(503, { status: 'unavailable', database: 'unavailable', queue: 'ok' });
});
