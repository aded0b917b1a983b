import fc from 'fast-check';
import { piecesOf, signatureOf } from '@daywheel/engine/features/code-search/pieces';
import { searchCode } from '@daywheel/engine/features/code-search/search';
import { eventually } from '../../../packages/engine/test/support/engine';
import { createTestServer, refusalOf, type TestServer } from './support/server';

let server: TestServer;

const filler = (lines: number) =>
  Array.from({ length: lines }, (_, n) => `-- line ${n} of filler\n`).join('');
const FILES = {
  'jobs/tasks.yaml': `tasks:
  inline: { shell: "echo one\\r\\necho Needle_50%" }
  from_file: { python: { file: long.py } }
  also_from_file: { python: { file: ./long.py } }
`,
  'jobs/long.py': `${filler(2000)}print("NEEDLE_50% 订单")\n`.replaceAll('--', '#'),
  'lib/util.sh': 'needle_50% in a helper\n',
  'lib/data.bin': 'needle_50%\0',
};

async function find(search: string, api = server.api) {
  const { items } = await api.call('GET /code-search', { query: { search } });
  return items.map(
    ({ project, file, setting, tasks, lines }) =>
      `${project} ${file ?? setting} [${tasks.join()}] ${lines.map(({ number, text }) => `${number}: ${text}`).join()}`,
  );
}

beforeAll(async () => {
  server = await createTestServer();
  await server.push(FILES);
  await server.push({ 'a.yaml': 'tasks: {a: {shell: "echo needle_50% elsewhere"}}' }, { project: 'other' });
});
afterAll(() => server.close());

test('a text is found in any case, in settings and in pushed files, with its line and its tasks', async () => {
  const [found, again] = await Promise.all([find('needle_50%'), find('needle_50%')]);
  expect(found).toEqual([
    'default shell [inline] 2: echo Needle_50%',
    'default jobs/long.py [also_from_file,from_file] 2001: print("NEEDLE_50% 订单")',
    'default lib/util.sh [] 1: needle_50% in a helper',
    'other shell [a] 1: echo needle_50% elsewhere',
  ]);
  expect(again).toEqual(found);
  expect(await find('订')).toHaveLength(1);
  expect(await find('needle%50')).toEqual([]);
  expect(await refusalOf(find('ne'))).toMatchObject({ status: 400 });
  expect(await server.api.call('GET /code-search', { query: { search: 'needle', limit: 2 } })).toMatchObject({
    items: { length: 2 },
    truncated: true,
  });
});

test('only where the user has a role', async () => {
  expect(await find('needle', (await server.addUser('vera', { other: 'viewer' })).api)).toEqual([
    'other shell [a] 1: echo needle_50% elsewhere',
  ]);
  expect(await find('needle', (await server.addUser('nobody')).api)).toEqual([]);
});

test('slow searches, however many, leave connections for other requests', async () => {
  const { engine } = server;
  const waiting = "SELECT FROM pg_locks WHERE relation = 'code_piece'::regclass AND NOT granted";
  const searches: Promise<unknown>[] = [];
  await engine.orm.transaction(async (manager) => {
    await manager.query('LOCK TABLE code_piece');
    for (const projectIds of [[1], [2], [1, 2]])
      for (let n = 0; n < 10; n++)
        searches.push(searchCode(engine, projectIds, { search: 'needle', limit: 5 }));
    await eventually(async () => expect((await manager.query(waiting)).length).toBeGreaterThan(1));
    expect(await server.api.call('GET /task-search', { query: { search: 'inline' } })).toHaveLength(1);
    expect(await manager.query(waiting)).toHaveLength(2);
  });
  await Promise.all(searches);
});

test('only in the code that is online now', async () => {
  await server.push({ ...FILES, 'lib/util.sh': 'a haystack\n' });
  expect(await find('in a helper')).toEqual([]);
  expect(await find('haystack')).toEqual(['default lib/util.sh [] 1: a haystack']);
  await server.push({ 'b.yaml': 'tasks: {b: {shell: "true"}}' }, { prune: true });
  expect(await find('needle')).toEqual(['other shell [a] 1: echo needle_50% elsewhere']);
});

test('no signature rules out a piece that has the text', () => {
  const bits = (signature: string) => BigInt(`0${signature}`);
  const line = fc.string({
    unit: fc.constantFrom('a', 'b', 'A', '_', ' ', 'é', '订'),
    minLength: 3,
    maxLength: 40,
  });
  const property = fc.property(line, fc.nat(1200), (text, before) => {
    const pieces = piecesOf(`${filler(before)}x${text}x\n${filler(40)}`);
    const piece = pieces.findLast(({ firstLine }) => firstLine <= before + 1)!;
    expect(piece.content.split('\n')[before + 1 - piece.firstLine]).toBe(`x${text}x`);
    const wanted = bits(signatureOf(text.toUpperCase()));
    expect(bits(signatureOf(piece.content)) & wanted).toBe(wanted);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
