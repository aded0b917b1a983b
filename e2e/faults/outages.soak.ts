import { setTimeout as delay } from 'node:timers/promises';
import { LOG_HEAD_BYTES, LOG_TAIL_BYTES } from '@daywheel/core/limits';
import { MINUTE } from '@daywheel/core/time/duration';
import { type Cluster, eventually, many, onceOn, withCluster } from './support/cluster';
import { mostAtOnce } from './support/ledger';
import type { Member } from './support/member';

jest.setTimeout(240_000);

test.concurrent('while Redis is down for 30 s work runs once, and afterwards the queue is in use again', () =>
  withCluster(1, async (cluster) => {
    // A waiting worker is woken without a message. One that its claim fills sends one, for any other worker.
    await cluster.addWorker('default', 1);
    await cluster.push({ ...many('queued', 200, { schedule: onceOn(2), rerun: { times: 3 } }), after: {} });
    await cluster.stores.restartRedis(async () => {
      await cluster.setClock('2030-03-02T02:00Z');
      await Promise.all([delay(30_000), cluster.expectTally(/queued/, { 'succeeded 1': 200 })]);
    });
    await cluster.expectStarts(/queued/, 200);
    await expectQueueInUse(cluster, 'after');

    cluster.servers[0].links.redis.cut();
    cluster.servers[0].links.redis.mend();
    await expectQueueInUse(cluster, 'after');
  }));

/** Work flows without the queue too, so only Redis can tell: the server has taken a message and finished with it. */
async function expectQueueInUse(cluster: Cluster, task: string) {
  await cluster.stores.wipeRedis();
  await eventually(async () => {
    await cluster.run(task);
    await delay(500);
    const [key] = /daywheel-\S+:default:events/.exec(await cluster.stores.askRedis('KEYS *:events'))!;
    expect(await cluster.stores.askRedis(`XRANGE ${key} - +`)).toContain('completed');
  }, 60_000);
}

test.concurrent.each([
  ['killed', (worker: Member) => worker.kill(), (worker: Member) => worker.start()],
  ['frozen', (worker: Member) => worker.freeze(), (worker: Member) => worker.thaw()],
  ['cut off', (worker: Member) => worker.cut(), (worker: Member) => worker.mend()],
])(
  'a worker that is %s is given up within its lease and grace, and its processes are gone before any rerun',
  (_, strike, heal) =>
    withCluster(
      1,
      async (cluster) => {
        const { ledger } = cluster;
        const victim = await cluster.addWorker();
        const shell = ledger.script(`trap '' TERM; (${ledger.until('end')}) & wait`);
        await cluster.push({
          again: { shell, rerun: { times: 1, interval: '1s' } },
          never: { shell, rerun: { mode: 'never' } },
          later: {},
        });
        await Promise.all([cluster.run('again'), cluster.run('never')]);
        await cluster.expectStarts(/./, 2);
        const rescuer = await cluster.addWorker();

        await strike(victim);
        await cluster.expectTally(/never/, { 'failed worker_lost 1': 1 }, 32_000);
        await cluster.expectStarts(/again/, 2);
        await heal(victim);
        ledger.open('end');
        await cluster.expectTally(/again/, { 'succeeded 2': 1 });
        expect(mostAtOnce(ledger.entries(/again/))).toBe(1);
        expect([ledger.instances('start', /never/).length, ledger.instances('end', /never/).length]).toEqual([
          1, 0,
        ]);

        await rescuer.command.stop();
        await cluster.run('later');
        await cluster.expectTally(/later/, { 'succeeded 1': 1 });
      },
      { lease: '20s' },
    ),
);

test.concurrent.each([
  [
    'PostgreSQL',
    (cluster: Cluster, meanwhile: () => Promise<void>) => cluster.stores.restartPostgres('SIGINT', meanwhile),
  ],
  [
    'every server',
    async (cluster: Cluster, meanwhile: () => Promise<void>) => {
      await Promise.all(cluster.servers.map((server) => server.kill()));
      await meanwhile();
      await Promise.all(cluster.servers.map((server) => server.start()));
    },
  ],
])(
  'with default settings, attempts outlast five minutes without %s, and their results and logs arrive',
  (_, without) =>
    withCluster(2, async (cluster) => {
      const { ledger } = cluster;
      await cluster.addWorker();
      const talking = (gate: string) => ({
        shell: ledger.script(
          `echo before; ${ledger.until('away')}; echo meanwhile; ${ledger.until(gate)}; echo last`,
        ),
        rerun: { mode: 'never' },
      });
      await cluster.push({ during: talking('away'), beyond: talking('back') });
      await Promise.all([cluster.run('during'), cluster.run('beyond')]);
      await cluster.expectStarts(/./, 2);

      await without(cluster, async () => {
        ledger.open('away');
        await delay(5 * MINUTE);
      });
      await cluster.expectTally(/./, { 'succeeded 1': 1, 'running 1': 1 });
      ledger.open('back');
      await cluster.expectTally(/./, { 'succeeded 1': 2 });
      expect(await cluster.logs()).toEqual(['before\nmeanwhile\nlast\n', 'before\nmeanwhile\nlast\n']);
    }),
  8 * MINUTE,
);

test('attempts carry on through links that fall silent, and through a crash of PostgreSQL', () =>
  withCluster(1, async (cluster) => {
    const { ledger } = cluster;
    await cluster.addWorker();
    const gated = (gate: string) => ({ shell: ledger.script(`${ledger.until(gate)}; echo ${gate}`) });
    await cluster.push({ silent: gated('silent'), crash: gated('crash') });
    await Promise.all([cluster.run('silent'), cluster.run('crash')]);
    await cluster.expectStarts(/./, 2);

    for (const member of cluster.members) member.cut();
    for (const member of cluster.members) member.mend();
    ledger.open('silent');
    await cluster.expectTally(/silent/, { 'succeeded 1': 1 });
    const restarted = cluster.stores.restartPostgres('SIGQUIT');
    ledger.open('crash');
    await restarted;
    await cluster.expectTally(/./, { 'succeeded 1': 2 });
    expect((await cluster.logs()).sort()).toEqual(['crash\n', 'silent\n']);
  }));

test('a task that prints 1 GB of raw bytes is unaffected, and so is its worker', () =>
  withCluster(1, async (cluster) => {
    const worker = await cluster.addWorker();
    const flood =
      "echo head; head -c 500000000 /dev/zero; head -c 500000000 /dev/zero | LC_ALL=C tr '\\0' '\\377'; echo tail";
    await cluster.push({ flood: { shell: cluster.ledger.script(flood) } });
    const before = worker.megabytes;
    let most = before;
    await cluster.run('flood');
    await eventually(async () => {
      most = Math.max(most, worker.megabytes);
      expect(await cluster.tally()).toEqual({ 'succeeded 1': 1 });
    }, 200_000);
    expect(most - before).toBeLessThan(200);
    const [log] = await cluster.logs();
    expect([log.slice(0, 5), log.slice(-5), log.includes('bytes of this log were cut here')]).toEqual([
      'head\n',
      'tail\n',
      true,
    ]);
    expect(log.length).toBeLessThan(LOG_HEAD_BYTES + LOG_TAIL_BYTES + 2 ** 20);
  }));
