import { appendLogs } from '@daywheel/engine/runtime/logs/write';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

const READ = 'GET /instances/:instanceId/attempts/:attemptNumber/log';
let server: ServedWorld;

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 10:00');
  await server.world.publish({ job: { rerun: { times: 1, interval: '0' } } });
});
afterAll(() => server.close());

async function nextAttempt() {
  const [claim] = await server.world.claim();
  let position = 0;
  const write = async (text: string) => {
    await appendLogs(server.engine, [{ attemptId: claim!.attemptId, position, content: Buffer.from(text) }]);
    position += Buffer.byteLength(text);
  };
  return { write, params: { instanceId: claim!.instanceId, attemptNumber: claim!.number } };
}

async function startJob() {
  await server.api.call('POST /projects/:project/tasks/:task/run', {
    params: { project: 'default', task: 'job' },
  });
  return nextAttempt();
}

test('a log read backwards from its tail, or forwards from its start, is the same text', async () => {
  const { write, params } = await startJob();
  const text = '第一行 😀\nsecond\n第三行\n';
  await write(text);
  await server.world.finish('job');
  let [backwards, forwards] = ['', ''];
  for (let before: number | undefined; before !== 0;) {
    const part = await server.api.call(READ, { params, query: { before, bytes: 5 } });
    [backwards, before] = [part.text + backwards, part.from];
  }
  for (let from = 0; from < Buffer.byteLength(text);) {
    const part = await server.api.call(READ, { params, query: { from, bytes: 5 } });
    [forwards, from] = [forwards + part.text, part.to];
  }
  expect([backwards, forwards]).toEqual([text, text]);
  expect((await refusalOf(server.api.call(READ, { params: { ...params, attemptNumber: 2 } }))).status).toBe(
    404,
  );
});

test('a follower gets what is written later, through an automatic rerun, and stops at the end', async () => {
  const first = await startJob();
  const waiting = server.api.call(READ, { params: first.params, query: { from: 0, wait: true } });
  const following = server.api.open('GET /instances/:instanceId/log', {
    params: first.params,
    query: { follow: true },
  });
  await first.write('trying');
  expect(await waiting).toMatchObject({ text: 'trying', ended: false });
  const response = await following;

  await server.world.finish('job', 'exit_code');
  await server.world.at('2027-03-01 10:01');
  await (await nextAttempt()).write('done\n');
  await server.world.finish('job');
  expect(await response.text()).toBe('trying\n--- attempt 2 ---\ndone\n');
  const download = async (attempt?: number) =>
    (
      await server.api.open('GET /instances/:instanceId/log', { params: first.params, query: { attempt } })
    ).text();
  expect([await download(), await download(1)]).toEqual(['done\n', 'trying']);
});

test('a search finds text as it is shown, whatever its colours, and never a colour code', async () => {
  const { write, params } = await startJob();
  const lines = [
    '\x1b[1;31mERROR\x1b[0m: disk full\r\n',
    `${'\x1b[32mé\x1b[m'.repeat(1000)}\x1b[38;5;9mError:\x1b[K disk\x1b[0m full\n`,
    '10%\rerror: disk full\r100%\n',
  ];
  await write(lines.join(''));
  const search = async (text: string) =>
    (await server.api.call(`${READ}/search`, { params, query: { search: text } })).matches;
  const [first, second] = lines.map((line) => Buffer.byteLength(line));
  expect(await search('ERROR: disk full')).toEqual([
    { position: 0, text: 'ERROR: disk full' },
    { position: first + 800 * 10 - 3, text: `${'é'.repeat(200)}Error: disk full` },
    { position: first + second + 4, text: 'error: disk full' },
  ]);
  expect(await search('31m')).toEqual([]);
});

test('a search finds plain text in any case, also across the parts that it reads and in an endless line', async () => {
  const { write, params } = await startJob();
  await write(`${'é\n'.repeat(87_380)}an Error (a.b)\nerror (axb)\n`);
  await write(`${'x'.repeat(3_000_000)}ERROR (A.B)`);
  const search = (from: number) =>
    server.api.call(`${READ}/search`, { params, query: { search: 'error (a.b)', from, limit: 1 } });
  const first = await search(0);
  expect(first.matches).toEqual([{ position: 262_140, text: 'an Error (a.b)' }]);
  const second = await search(first.next!);
  expect(second).toEqual({
    matches: [{ position: 262_167 + 2_999_800, text: `${'x'.repeat(200)}ERROR (A.B)` }],
    next: null,
  });
});
