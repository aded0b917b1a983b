import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { forecastsFrom } from '@daywheel/engine/features/forecast/forecasts';
import { createTestEngine, eventually } from '../../../packages/engine/test/support/engine';
import { startServer } from '../src/start';
import { createTestServer, refusalOf, type TestServer } from './support/server';

let server: TestServer;
const consoleDir = mkdtempSync(join(tmpdir(), 'daywheel-console-'));

beforeAll(async () => {
  mkdirSync(join(consoleDir, 'assets'));
  writeFileSync(join(consoleDir, 'index.html'), '<p>console');
  writeFileSync(join(consoleDir, 'assets/app-1.js'), 'start()');
  writeFileSync(join(consoleDir, 'assets/app-1.js.gz'), gzipSync('start()'));
  server = await createTestServer({}, { consoleDir });
});

afterAll(async () => {
  await server.close();
  rmSync(consoleDir, { recursive: true });
});

const get = (path: string, headers = {}) => fetch(server.url + path, { headers });
const post = (path: string, body: string, type = 'application/json') =>
  fetch(`${server.url}/api/v1${path}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${server.token}`, 'content-type': type },
    body,
  });

test("any of the console's pages gets its index, and its assets are compressed and cached for good", async () => {
  for (const path of ['/', '/projects/default/tasks/dw.orders']) {
    const page = await get(path);
    expect([await page.text(), page.headers.get('cache-control')]).toEqual(['<p>console', 'no-cache']);
    expect(page.headers.get('content-security-policy')).toMatch(/frame-ancestors 'none'.*script-src 'self'/);
  }
  const asset = await get('/assets/app-1.js');
  expect(await asset.text()).toBe('start()');
  expect(asset.headers.get('content-encoding')).toBe('gzip');
  expect(asset.headers.get('cache-control')).toContain('immutable');
  const gone = await get('/assets/app-0.js');
  expect([gone.status, gone.headers.get('cache-control')]).toEqual([404, null]);
});

test('every error is problem+json', async () => {
  const answers = [
    [await get('/api/v1/nothing'), 404],
    [await get('/api/v1/projects'), 401],
    [await get('/api/v1/projects/%zz'), 400],
    [await post('/projects', '{'), 400],
    [await post('/projects', '[]'), 400],
    [await post('/projects', 'name=x', 'application/x-www-form-urlencoded'), 415],
    [await post('/session', JSON.stringify({ name: 'x'.repeat(20_000) })), 413],
    [await post('/tokens', JSON.stringify({ name: 'a\0b' })), 400],
  ] as const;
  for (const [answer, status] of answers) {
    expect(answer.headers.get('content-type')).toContain('application/problem+json');
    expect(await answer.json()).toMatchObject({ status, detail: expect.any(String) });
  }
});

test('a bad field is named, and a misspelt parameter is refused with a suggestion', async () => {
  expect(
    await refusalOf(server.api.call('POST /projects', { body: { name: 'x', timezone: 'Mars' } })),
  ).toMatchObject({
    message: expect.stringContaining('timezone: "Mars" is not a time zone'),
    problems: [{ path: ['timezone'] }],
  });
  const answer = await get('/api/v1/audit?limt=1', { authorization: `Bearer ${server.token}` });
  expect(await answer.json()).toMatchObject({ status: 400, detail: expect.stringContaining('"limit"') });
});

test('the API documentation is a page that loads from this server alone', async () => {
  const page = await (await get('/api/docs', { accept: 'text/html' })).text();
  const sources = [...page.matchAll(/(?:src|href)="(?!data:)(.+?)"/g)].map(([, source]) => source!);
  expect(sources).toHaveLength(3);
  for (const source of sources) expect((await (await get(source)).text()).length).toBeGreaterThan(50);
  expect(await (await get('/api/docs')).json()).toMatchObject({ openapi: '3.1.0' });
});

test('a change reaches those who listen for events', async () => {
  const listeners = () => server.engine.signals.listenerCount('changed');
  const others = listeners();
  const events = (await server.api.open('GET /events'))
    .body!.pipeThrough(new TextDecoderStream())
    .getReader();
  expect((await events.read()).value).toBe('data: changed\n\n');
  await server.api.call('POST /projects', { body: { name: 'listened' } });
  expect((await events.read()).value).toBe('data: changed\n\n');
  expect(listeners()).toBe(others + 1);
  await events.cancel();
  await eventually(() => expect(listeners()).toBe(others));
});

test('servers that start together make one administrator, and are not ready without their database', async () => {
  const { engine, close } = await createTestEngine();
  const options = {
    engine,
    host: '127.0.0.1',
    port: 0,
    secretKey: Buffer.alloc(32),
    forecasts: forecastsFrom(engine),
  };
  const servers = await Promise.all([startServer(options), startServer(options)]);
  expect(servers.filter(({ firstPassword }) => firstPassword !== null)).toHaveLength(1);
  expect(await engine.query('SELECT name FROM project')).toEqual([{ name: 'default' }]);

  const statusOf = async (path: string) => (await fetch(servers[0].url + path)).status;
  expect(await statusOf('/readyz')).toBe(200);
  await close();
  expect([await statusOf('/healthz'), await statusOf('/readyz')]).toEqual([200, 503]);
  await Promise.all(servers.map((one) => one.close()));
});
