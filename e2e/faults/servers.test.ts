import { type Cluster, eventually, many, onceOn, times, withCluster } from './support/cluster';

jest.setTimeout(120_000);

/** Stops the next transaction that writes this table halfway. One that writes dependencies has written its instances by then. */
async function whenHalfway(
  cluster: Cluster,
  begin: () => unknown,
  strike: () => unknown,
  table = 'dependency',
) {
  const blocker = await cluster.database.connect();
  await blocker.query(`BEGIN; LOCK ${table} IN SHARE MODE`);
  await begin();
  const waiting = `SELECT FROM pg_locks WHERE relation = '${table}'::regclass AND NOT granted`;
  await eventually(async () => expect(await cluster.query(waiting)).toHaveLength(1));
  await strike();
  await blocker.query('COMMIT');
  blocker.release();
}

const fan = (prefix: string, day: number) => ({
  [`${prefix}root`]: { schedule: onceOn(day) },
  ...many(prefix, 299, { schedule: onceOn(day), depends_on: [`${prefix}root`] }),
});

async function expectEachRanOnce(cluster: Cluster, tasks: RegExp, count: number) {
  await cluster.expectTally(tasks, { 'succeeded 1': count });
  const starts = cluster.ledger.instances('start', tasks);
  expect([starts.length, new Set(starts).size]).toEqual([count, count]);
}

test('of three servers, a leader frozen in generation is replaced, and thawed does no harm', () =>
  withCluster(3, async (cluster) => {
    await Promise.all([cluster.addWorker(), cluster.push(fan('a', 2))]);
    const leader = await cluster.leader();
    await whenHalfway(
      cluster,
      () => cluster.setClock('2030-03-02T02:00Z'),
      () => leader.freeze(),
    );
    const others = cluster.servers.filter((server) => server !== leader);
    await eventually(() => expect(others.some((server) => server.isLeader)).toBe(true));
    await cluster.expectStarts(/^aroot/, 1);
    leader.thaw();
    await expectEachRanOnce(cluster, /^a/, 300);
    expect(await cluster.leader()).not.toBe(leader);
  }));

test.concurrent('a server killed in a publish, in generation or before it enqueues leaves the result of a clean run', () =>
  withCluster(1, async (cluster) => {
    const [server] = cluster.servers;
    const worker = await cluster.addWorker();
    await cluster.setClock('2030-03-01T23:00Z');
    const underWay = () => cluster.query("SELECT FROM change WHERE state IN ('carrying_out', 'thawing')");
    /** Says whether the push had been decided, and if so waits until it has been carried out. */
    const killPush = async (table: string, tasks: Record<string, object>) => {
      await whenHalfway(
        cluster,
        () => void cluster.push(tasks).catch(() => {}),
        () => server.kill(),
        table,
      );
      const wasDecided = (await underWay()).length > 0;
      await server.start();
      await eventually(async () => expect(await underWay()).toEqual([]));
      return wasDecided;
    };
    // A small push is one transaction, unless a slow statement has it planned apart like a large one. That is undone
    // before its decision, and completed after it.
    const wasPlannedApart = await killPush('dependency', {
      aroot: { schedule: onceOn(2) },
      a0: { schedule: onceOn(2), depends_on: ['aroot'] },
    });
    expect(await killPush('change_batch', many('lost', 1000, { schedule: onceOn(2) }))).toBe(false);
    expect(await cluster.query('SELECT FROM task')).toHaveLength(wasPlannedApart ? 2 : 0);
    expect(await killPush('dependency', fan('a', 2))).toBe(true);
    await cluster.expectTally(/^a/, { 'waiting 0': 300 });
    await cluster.push({ ...fan('a', 2), ...fan('b', 3), manual: {} });
    await cluster.setClock('2030-03-02T02:00Z');
    await expectEachRanOnce(cluster, /^a/, 300);

    await cluster.leader();
    await whenHalfway(
      cluster,
      () => cluster.setClock('2030-03-03T02:00Z'),
      () => server.kill(),
    );
    await server.start();
    await expectEachRanOnce(cluster, /^b/, 300);

    // With no worker that it could wake by itself, the server's word goes to Redis, and is lost on the way.
    await worker.command.stop();
    server.links.redis.cut();
    await cluster.run('manual');
    await server.kill();
    server.links.redis.mend();
    await Promise.all([server.start(), worker.start()]);
    await expectEachRanOnce(cluster, /^manual/, 1);
  }));

test.concurrent('no slot runs twice or is lost, whatever is repeated and however the clock steps', () =>
  withCluster(1, async (cluster) => {
    await cluster.addWorker();
    const hourly = { schedule: { hourly: '30:00' } };
    await cluster.setClock('2030-03-01T21:00Z');
    await cluster.push({ early: { schedule: { daily: '05:00' } }, late: { schedule: { daily: '05:00' } } });
    await cluster.setClock('2030-03-01T21:59:59Z');
    await cluster.push({ early: hourly });
    await cluster.setClock('2030-03-01T22:00:01Z');
    await cluster.expectTally(/late/, { 'waiting 0': 1 });
    await cluster.push({ late: hourly });
    await cluster.expectTally(/./, { 'waiting 0': 48 });

    const instances = () =>
      cluster.query('SELECT id, plan_time, version_id, state FROM instance ORDER BY id');
    const before = await instances();
    for (let round = 0; round < 100; round++) {
      await cluster.push({ early: hourly });
      for (const operation of ['pause', 'start'] as const) {
        const params = { project: 'default', task: 'late' };
        await cluster
          .api()
          .call('POST /projects/:project/tasks/:task/operations', { params, body: { operation } });
      }
    }
    expect(await instances()).toEqual(before);

    await cluster.setClock('2030-03-02T06:00Z');
    await cluster.expectStarts(/late/, 6);
    await cluster.setClock('2030-03-01T21:00Z');
    await cluster.push({ early: { ...hourly, description: 'published while the clock was behind' } });
    await cluster.setClock('2030-03-04T00:00Z');
    await cluster.expectTally(/./, { 'succeeded 1': 96, 'waiting 0': 48 });
    for (const task of ['early', 'late']) {
      const slots = times(48, (hour) => `${task}@${Date.parse('2030-03-02T00:30Z') + hour * 3_600_000}`);
      expect(cluster.ledger.instances('start', new RegExp(task)).sort()).toEqual(slots);
    }
  }));

test.concurrent('restarting the servers in turn, then all at once, then PostgreSQL, disturbs no attempt', () =>
  withCluster(2, async (cluster) => {
    const { ledger } = cluster;
    await cluster.addWorker();
    const shell = ledger.script(`echo first; ${ledger.until('away')}; echo second; ${ledger.until('back')}`);
    await cluster.push({ long: { shell, rerun: { mode: 'never' } } });
    await cluster.run('long');
    await cluster.expectStarts(/long/, 1);

    await cluster.restartServers();
    await Promise.all(cluster.servers.map((server) => server.kill()));
    ledger.open('away');
    await Promise.all(cluster.servers.map((server) => server.start()));
    await cluster.stores.restartPostgres('SIGINT', async () => ledger.open('back'));
    await cluster.expectTally(/long/, { 'succeeded 1': 1 });
    expect(await cluster.logs()).toEqual(['first\nsecond\n']);
  }));
