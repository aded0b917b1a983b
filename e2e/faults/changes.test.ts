import { spawnDaywheel } from '../support/command';
import { temporaryFolder } from '../support/folders';
import { type Cluster, eventually, many, withCluster } from './support/cluster';

jest.setTimeout(120_000);

const TICKS = /^tick/;
const INSTANCES = 3 * 1440;
const EVERY_MINUTE = { schedule: { every: { minutes: 1 }, start: '2030-03-02', end: '2030-03-02' } };

/**
 * Takes a lock that stops the server at a chosen point. `reached` waits until it has stopped there. Where a background
 * duty may run into the same lock, `statement` tells the two apart.
 */
async function roadblock(cluster: Cluster, lock: string, statement = /./) {
  const client = await cluster.database.connect();
  const { pid } = (await client.query('SELECT pg_backend_pid() AS pid')).rows[0];
  await client.query(`BEGIN; ${lock}`);
  const blocked = 'SELECT FROM pg_stat_activity WHERE $1 = ANY(pg_blocking_pids(pid)) AND query ~ $2';
  return {
    reached: () =>
      eventually(async () => expect(await cluster.query(blocked, [pid, statement.source])).not.toEqual([])),
    lift: () => client.query('COMMIT').then(() => client.release()),
  };
}

async function killAt(cluster: Cluster, lock: string, request: () => Promise<unknown>) {
  const [server] = cluster.servers;
  const block = await roadblock(cluster, lock);
  const unanswered = request().catch((error: Error) => error.message);
  await block.reached();
  await server.kill();
  expect(await unanswered).toBe('fetch failed');
  await Promise.all([block.lift(), cluster.stores.wipeRedis()]);
  await server.start();
}

/** Has a change do its present batch again and again, so that it takes turns of the writer for as long as is needed. */
async function repeatBatch(cluster: Cluster) {
  const deleting = (row: string) =>
    cluster.query(
      `CREATE OR REPLACE FUNCTION keep() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN ${row}; END'`,
    );
  await deleting('NULL');
  await cluster.query(
    'CREATE TRIGGER keep BEFORE DELETE ON change_batch FOR EACH ROW EXECUTE FUNCTION keep()',
  );
  return () => deleting('OLD');
}

const STORING_BATCHES = 'LOCK change_batch IN SHARE MODE';
const THAWING = 'LOCK deferral IN SHARE MODE';
const atInstance = (n: number) =>
  `SELECT FROM instance WHERE id = (SELECT id FROM instance WHERE kind = 'scheduled' ORDER BY plan_time, id OFFSET ${n} LIMIT 1) FOR UPDATE`;

test('a large operation is whole or undone wherever its server is killed, and delays no other project', () =>
  withCluster(1, async (cluster) => {
    const [server] = cluster.servers;
    await Promise.all([cluster.addWorker(), cluster.setClock('2030-03-01T23:00Z')]);
    await cluster.push(many('tick', 3, EVERY_MINUTE));
    const content = Buffer.from('tasks: {report: {shell: "true"}}').toString('base64');
    await cluster.api().call('POST /projects/:project/push', {
      params: { project: 'other' },
      body: { files: [{ path: 'tasks.yaml', content, executable: false }] },
    });
    const expectAll = (state: string) => cluster.expectTally(TICKS, { [`${state} 0`]: INSTANCES });
    await expectAll('waiting');

    const operate = (operation: 'pause' | 'start', idempotencyKey: string) =>
      cluster.api().call('POST /projects/:project/task-operations', {
        params: { project: 'default' },
        body: { operation, filter: {} },
        idempotencyKey,
      });
    const done = {
      touched: { total: INSTANCES },
      results: [{ refusal: null }, { refusal: null }, { refusal: null }],
    };

    await killAt(cluster, STORING_BATCHES, () => operate('pause', 'first'));
    await expectAll('waiting');
    expect(await cluster.query("SELECT FROM task WHERE state = 'paused'")).toEqual([]);
    // In place of waiting for the dead server's lease to run out.
    await cluster.query("UPDATE change SET alive_until = now() WHERE state = 'planning'");

    await killAt(cluster, atInstance(2000), () => operate('pause', 'first'));
    await expectAll('paused');
    expect(await operate('pause', 'first')).toMatchObject(done);

    await killAt(cluster, THAWING, () => operate('start', 'second'));
    expect(await operate('start', 'second')).toMatchObject(done);
    await expectAll('waiting');
    expect(await cluster.query("SELECT FROM instance_event WHERE cause LIKE 'task_%'")).toHaveLength(
      2 * INSTANCES,
    );

    const { token } = await cluster.api().call('POST /tokens', { body: { name: 'cli' } });
    const inTerminal = (...args: string[]) =>
      spawnDaywheel(args, { env: { DAYWHEEL_URL: server.url, DAYWHEEL_TOKEN: token } });
    const pauseInTerminal = () => inTerminal('task', 'pause', 'tick0', 'tick1', 'tick2', '--yes');

    // The server has the request, and has yet to list it. Retention deletes keys as soon as a restarted server leads.
    const [unlisted, slow] = [
      await roadblock(cluster, 'LOCK request_key IN SHARE MODE', /^INSERT/),
      await roadblock(cluster, 'LOCK task_link'),
    ];
    const hasty = inTerminal(
      'push',
      temporaryFolder({ 'tasks.yaml': JSON.stringify({ tasks: many('new', 2000, { virtual: true }) }) }),
      '--yes',
    );
    await unlisted.reached();
    hasty.process.kill('SIGINT');
    await hasty.printed(/Cancelling/);
    await unlisted.lift();
    expect((await hasty.ended).stderr).toMatch(/was cancelled/);
    await slow.lift();

    const planning = await roadblock(cluster, 'LOCK task_link');
    const cancelled = pauseInTerminal();
    await cancelled.printed(/Planning\. Nothing has changed yet/);
    expect(await cancelled.stop('SIGINT')).toMatchObject({
      status: 130,
      stderr: expect.stringMatching(/was cancelled/),
    });
    await planning.lift();
    await expectAll('waiting');

    const early = await roadblock(cluster, atInstance(500));
    const decided = pauseInTerminal();
    await decided.printed(/Decided, and \d+% carried out/);
    expect((await decided.stop('SIGINT')).stderr).toMatch(/The server carries out all of it/);
    expect((await inTerminal('tasks').ended).stderr).toMatch(/may show only a part of it/);

    const letEnd = await repeatBatch(cluster);
    await early.lift();
    await cluster
      .api()
      .call('POST /projects/:project/tasks/:task/run', { params: { project: 'other', task: 'report' } });
    await cluster.expectTally(/^report/, { 'succeeded 1': 1 });
    expect(await cluster.api().call('GET /changes')).toMatchObject([{ state: 'carrying_out' }]);
    await letEnd();
    await expectAll('paused');
  }));

test('a large backfill is interrupted in a terminal, and is started and cancelled whole though its server is killed', () =>
  withCluster(1, async (cluster) => {
    await cluster.setClock('2030-03-01T12:00Z');
    await cluster.push(many('tick', 1, EVERY_MINUTE));
    const params = { project: 'default' };
    const [from, to] = ['2030-02-01', '2030-02-03'];
    const list = async () => (await cluster.api().call('GET /projects/:project/backfills', { params })).items;

    const { token } = await cluster.api().call('POST /tokens', { body: { name: 'cli' } });
    const storing = await roadblock(cluster, STORING_BATCHES);
    const interrupted = spawnDaywheel(['backfill', 'tick0', '--from', from, '--to', to, '--yes'], {
      env: { DAYWHEEL_URL: cluster.servers[0].url, DAYWHEEL_TOKEN: token },
    });
    await interrupted.printed(/Planning\. Nothing has changed yet/);
    expect((await interrupted.stop('SIGINT')).stderr).toMatch(/was cancelled/);
    await storing.lift();

    const start = () =>
      cluster.api().call('POST /projects/:project/backfills', {
        params,
        body: { task: 'tick0', ranges: [{ from, to }] },
        idempotencyKey: 'start',
      });
    await killAt(cluster, 'LOCK backfill_batch IN SHARE MODE', start);
    const { id } = await start();
    await cluster.expectTally(TICKS, { 'queued 0': 16, 'waiting 0': INSTANCES - 16 });
    expect(await list()).toMatchObject([{ id, total: INSTANCES }]);

    const cancel = () =>
      cluster.api().call('POST /projects/:project/backfills/:backfillId/cancel', {
        params: { ...params, backfillId: id! },
        body: {},
        idempotencyKey: 'cancel',
      });
    await killAt(cluster, 'SELECT FROM instance ORDER BY id DESC LIMIT 1 FOR UPDATE', cancel);
    expect(await list()).toMatchObject([{ state: 'cancelled' }]);
    expect(await cancel()).toMatchObject({ touched: INSTANCES, counts: { skipped: INSTANCES } });
  }));
