import { S3Folder } from '@daywheel/connectors/s3';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { compose } from '@daywheel/engine/features/alerts/compose';
import { logStoreJobs } from '@daywheel/engine/features/log-store/jobs';
import { removeLogs } from '@daywheel/engine/features/retention/logs';
import { readLog } from '@daywheel/engine/runtime/logs/read';
import { appendLogs } from '@daywheel/engine/runtime/logs/write';
import { openAlerts } from '../../../packages/engine/test/support/alerts';
import { eventually } from '../../../packages/engine/test/support/engine';
import { useReceivers } from '../../../packages/engine/test/support/receiver';
import { startS3 } from '../../../packages/engine/test/support/s3';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

const READ = 'GET /instances/:instanceId/attempts/:attemptNumber/log';
const SEARCH = 'GET /instances/:instanceId/attempts/:attemptNumber/log/search';
const DOWNLOAD = 'GET /instances/:instanceId/log';

const newReceiver = useReceivers();
let server: ServedWorld;
let s3: Awaited<ReturnType<typeof startS3>>;

/** As a restart with other settings would. */
async function useStore(changes: object | null = {}) {
  await server.engine.logStore?.close();
  Object.assign(server.engine, {
    logStore: changes ? new S3Folder({ ...s3.options, ...changes }) : undefined,
  });
}

beforeAll(async () => {
  [server, s3] = await Promise.all([createServedWorld('2027-03-01 10:00'), startS3()]);
  await server.world.publish({ job: {} });
});
beforeEach(() => useStore());
afterAll(() => server.close().then(s3.close));

async function startJob(...texts: string[]) {
  await server.api.call('POST /projects/:project/tasks/:task/run', {
    params: { project: 'default', task: 'job' },
  });
  const [{ attemptId, instanceId, number }] = await server.world.claim();
  let end = 0;
  const write = async (text: string, position = end) => {
    await appendLogs(server.engine, [{ attemptId, position, content: Buffer.from(text) }]);
    end = Math.max(end, position + Buffer.byteLength(text));
  };
  for (const text of texts) await write(text);
  const params = { instanceId, attemptNumber: number };
  return {
    attemptId,
    params,
    write,
    download: async () => (await server.api.open(DOWNLOAD, { params })).text(),
    chunks: async () =>
      (await server.engine.query('SELECT FROM log_chunk WHERE attempt_id = $1', [attemptId])).length,
  };
}

/** Does the jobs that are due a minute from now. */
async function transfer() {
  server.world.clock.set(server.world.clock.now() + MINUTE);
  const jobs = logStoreJobs(server.engine, server.engine.logStore!);
  for (let due = await jobs.pending(100); due.length > 0; due = await jobs.pending(100))
    await Promise.all([...due, ...due].map(({ id }) => jobs.run(id, new AbortController().signal)));
}

const readiness = async () => (await fetch(`${server.url}/readyz`)).json();

test('jobs move a long log once it has ended, and it is read, searched and downloaded as before', async () => {
  const lines = Array.from({ length: 9 }, (_, n) => `${'行'.repeat(200_000)}\nneedle ${n}\n`);
  const [ended, running] = [await startJob(...lines), await startJob('still here')];
  await server.world.finish(server.world.running.slice(0, 1));
  const { params } = ended;
  const look = async () => [
    await server.api.call(READ, { params }),
    await server.api.call(READ, { params, query: { from: 4_190_000, bytes: 20_000 } }),
    await server.api.call(SEARCH, { params, query: { search: 'needle' } }),
  ];
  const before = await look();
  const stop = server.engine.queue.jobs.work(logStoreJobs(server.engine, server.engine.logStore!));
  await eventually(async () => expect(await ended.chunks()).toBe(0)).finally(stop);
  expect(s3.objects()).toHaveLength(2);
  expect(await look()).toEqual(before);
  expect((await ended.download()) === lines.join('')).toBe(true);
  expect(await running.chunks()).toBe(1);
  await server.world.finish('job');
});

test('every range of a log with a cut reads the same after the move', async () => {
  const job = await startJob('a😀', '行b');
  await job.write('😀c行', 14);
  await server.world.finish('job');
  const ranges = [-1, 0, 2, 4, 5, 9, 11, 14, 17, 22].flatMap((from) =>
    [1, 4, 9, 30].map((bytes) => [from, from + bytes]),
  );
  const read = () => Promise.all(ranges.map(([from, to]) => readLog(server.engine, job.attemptId, from, to)));
  const before = await read();
  await transfer();
  expect(await job.chunks()).toBe(0);
  expect(await read()).toEqual(before);
});

test('what a lost worker sends after the move is added once', async () => {
  const job = await startJob('one\n', 'two\n');
  await server.world.finish('job');
  await transfer();
  await job.write('two\n', 4);
  await job.write('three\n');
  expect(await job.download()).toBe('one\ntwo\nthree\n');
  await transfer();
  expect([await job.download(), await job.chunks()]).toEqual(['one\ntwo\nthree\n', 0]);
});

test('a store that is down loses no log and stops no alert, and readers and operators are told', async () => {
  const moved = await startJob('moved\n');
  await server.world.finish('job', 'exit_code');
  await transfer();
  const [{ id: alertId }] = await openAlerts(server.world);
  const alertLog = async () => {
    const site = { project: 'default', language: 'en' as const, publicUrl: server.url };
    const pending = { id: 1, alertId, event: 'raised' as const, attemptId: moved.attemptId };
    return (await compose(server.engine, site, [pending])).log;
  };
  expect(await alertLog()).toEqual(['moved']);

  await s3.stop();
  const kept = await startJob('kept\n');
  await server.world.finish('job');
  await transfer();
  server.world.clock.set(server.world.clock.now() + MINUTE);
  expect(await kept.download()).toBe('kept\n');
  await expect(moved.download()).rejects.toThrow(/in the log store, .* cannot be read: .*ECONNREFUSED/);
  expect(await alertLog()).toEqual([expect.stringContaining('cannot be read')]);
  expect(await readiness()).toMatchObject({ status: 'degraded', logStore: 'unavailable' });
  const metrics = await fetch(`${server.url}/metrics`, {
    headers: { authorization: `Bearer ${server.token}` },
  });
  expect(await metrics.text()).toContain('daywheel_log_store_failing_seconds 60\n');

  await s3.start();
  await transfer();
  expect([await kept.download(), await kept.chunks()]).toEqual(['kept\n', 0]);
  expect(await readiness()).toMatchObject({ status: 'ok', logStore: 'ok' });
});

test('a log stays in the database if the address is a web page, the bucket is missing or the key is wrong', async () => {
  const job = await startJob('precious\n');
  await server.world.finish('job');
  const page = await newReceiver();
  page.reply = { status: 200, body: '<html>ok!' };
  const credentials = { accessKeyId: 'other', secretAccessKey: 'other' };
  for (const changes of [{ endpoint: page.url }, { bucket: 'missing' }, { credentials }]) {
    await useStore(changes);
    await transfer();
    expect(await job.chunks()).toBe(1);
  }
  await useStore();
  await transfer();
  expect(await job.chunks()).toBe(0);
});

test('a reader is told where a log went if the setting has been removed or changed', async () => {
  const { params } = await startJob('moved\n');
  await server.world.finish('job');
  await transfer();
  for (const [changes, hint] of [
    [null, 'has no log store'],
    [{ prefix: 'new' }, 'is now s3://logs/new'],
  ] as const) {
    await useStore(changes);
    const { message } = await refusalOf(server.api.call(READ, { params }));
    expect(message).toMatch(new RegExp(`s3://logs/day wheel/日志, but .*${hint}`));
  }
});

test('retention removes old logs while the store is down, and their objects once it is back', async () => {
  const old = await startJob('old\n');
  await server.world.finish('job');
  server.world.clock.set(server.world.clock.now() + DAY);
  const young = await startJob('young\n');
  await server.world.finish('job');
  await transfer();
  await s3.stop();
  for await (const _ of removeLogs(server.engine, server.world.clock.now() - DAY / 2));
  await transfer();
  expect(await old.download()).toContain('This log has been removed');
  await s3.start();
  await transfer();
  expect(s3.objects()).toHaveLength(1);
  expect(await young.download()).toBe('young\n');
});

test("a deleted project's logs leave the store", async () => {
  await startJob('doomed\n');
  await server.world.finish('job');
  await transfer();
  expect(s3.objects()).not.toEqual([]);
  for (const deed of ['archive', 'delete'] as const)
    await server.api.call(`POST /projects/:project/${deed}`, { params: { project: 'default' }, body: {} });
  await transfer();
  expect([s3.objects(), await server.engine.query('SELECT FROM log_object')]).toEqual([[], []]);
});
