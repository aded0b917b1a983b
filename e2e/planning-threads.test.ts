import { resolve } from 'node:path';
import { ApiError } from '@daywheel/core/api/client';
import { serveChanges } from '@daywheel/engine/assembly';
import { createTestServer, refusalOf, type TestServer } from '../apps/server/test/support/server';
import { ManualClock } from '../packages/engine/test/support/engine';

const script = resolve(__dirname, '../dist/node/planning.mjs');
const params = { project: 'default' };
let server: TestServer;

beforeAll(async () => {
  server = await createTestServer({ clock: new ManualClock('2027-03-01T00:00Z') });
});
afterAll(() => server.close());

async function withThreads<T>(heapMegabytes: number, use: () => Promise<T>) {
  const stop = serveChanges(server.engine, { script, heapMegabytes });
  return use().finally(stop);
}

const file = (path: string, text: string) => ({
  path,
  content: Buffer.from(text).toString('base64'),
  executable: false,
});

/** Both its request and its answer are too large for the main thread. */
function largeFolder(count: number, more = {}) {
  const tasks = Array.from({ length: count }, (_, n) => [`t${n}`, { shell: `echo ${'x'.repeat(300)}` }]);
  return [
    file('tasks.yaml', JSON.stringify({ tasks: { ...Object.fromEntries(tasks), ...more } })),
    file('data', 'x'.repeat(1e6)),
  ];
}

const push = (body: object, idempotencyKey?: string) =>
  server.api.call('POST /projects/:project/push', { params, body: { files: [], ...body }, idempotencyKey });

test('a large push gets the same answers and refusals from threads, and a repeat gets its answer again', async () => {
  const files = largeFolder(1500);
  const wrong = [
    largeFolder(1, { bad: { depends_on: ['nothing'], shell: 'true' } }),
    [...files, { path: 1 }],
  ];
  const ask = async () => [
    await push({ files, dryRun: true }),
    ...(await Promise.all(wrong.map((files) => refusalOf(push({ files }))))),
  ];
  const onMainThread = await ask();
  await withThreads(256, async () => {
    expect(await ask()).toEqual(onMainThread);
    const outdated = await push({ files, fingerprint: '1..' }).catch((error: ApiError) => error);
    expect(outdated).toMatchObject({ status: 412, preview: onMainThread[0] });

    const answer = await push({ files }, 'key');
    expect(answer.changes).toHaveLength(1500);
    expect(await push({ files }, 'key')).toEqual(answer);
    expect((await refusalOf(push({ files: files.slice(1) }, 'key'))).message).toMatch(/Idempotency-Key/);
    expect((await push({ files, dryRun: true })).unchanged).toBe(1500);

    const cutShort = await fetch(
      server.api.url('POST /projects/:project/push', { params, body: { files } }),
      {
        method: 'POST',
        headers: { authorization: `Bearer ${server.token}`, 'content-type': 'application/json' },
        body: JSON.stringify({ files }).slice(0, -1),
      },
    );
    expect(cutShort.status).toBe(400);
  });
});

test('a plan that outgrows its memory is refused, and the server goes on', () =>
  withThreads(48, async () => {
    expect(await refusalOf(push({ files: largeFolder(20_000) }))).toMatchObject({
      status: 413,
      message: expect.stringMatching(/more than 48 MB of memory, so nothing was changed/),
    });
    expect(await server.api.call('GET /changes')).toEqual([]);
  }));
