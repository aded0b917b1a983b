import { testConnection } from '@daywheel/engine/features/connections/test-connection';
import { closedPort, startHttpServer } from './support/http-server';
import { CANARY, useRig } from './support/rig';

const rig = useRig();
let site: Awaited<ReturnType<typeof startHttpServer>>;
let otherSite: typeof site;
beforeAll(async () => {
  [site, otherSite] = await Promise.all([startHttpServer(), startHttpServer()]);
  await rig.setSecret('canary', CANARY);
  await rig.setSecret('token', 'token-5512');
});
afterAll(() => [site, otherSite].forEach((server) => server.close()));

test('secrets, times and run-time values arrive whole in the address, headers and JSON, and show nowhere', async () => {
  const http = {
    url: `${site.url}/load?status=500&key=\${secret:canary}&at=\${session_time}&who=\${who}`,
    headers: { Authorization: 'Bearer ${secret:token}' },
    body: { keys: ['${secret:canary}'], who: '${who}', n: 1 },
  };
  const who = '"a"&b=${secret:token}';
  const attempt = await rig.run({ http, params: { who: '' } }, { params: { who } });
  const { method, url, headers, body } = site.received.at(-1)!;
  expect(method).toBe('POST');
  expect(Object.fromEntries(url.searchParams)).toMatchObject({
    key: CANARY,
    at: expect.stringMatching(/\+00:00$/),
    who,
  });
  expect(headers).toMatchObject({ authorization: 'Bearer token-5512', 'content-type': 'application/json' });
  expect(JSON.parse(body)).toEqual({ keys: [CANARY], who, n: 1 });
  expect(attempt).toMatchObject({
    reason: 'error',
    message: expect.stringContaining('500 Internal Server Error'),
  });
  expect(attempt.log).toContain('key=***');
  expect(JSON.stringify(attempt)).not.toMatch(/9f3a|5512/);
});

test('a secret may be the whole address', async () => {
  await rig.setSecret('hook', `${site.url}/hooks/abc`);
  const attempt = await rig.run({ http: { url: '${secret:hook}', method: 'PUT', body: '日 ${bizdate}' } });
  expect(site.received.at(-1)).toMatchObject({ method: 'PUT', body: '日 20230921' });
  expect(attempt).toMatchObject({ state: 'succeeded', log: expect.not.stringContaining('/hooks/abc') });
});

test('a run-time value cannot take a secret to another server, or out of its path', async () => {
  const run = (params: Record<string, string>, key = '${secret:token}') =>
    rig.run(
      {
        http: { url: '${base}/days/${day}', headers: { 'X-Key': key } },
        params: { base: site.url, day: '1' },
      },
      { params },
    );
  expect((await run({ base: otherSite.url })).message).toMatch(/carries a secret/);
  expect((await run({ day: '../admin' })).message).toMatch(/carries a secret/);
  expect(otherSite.received).toEqual([]);
  expect((await run({ day: '2027/01/05' })).state).toBe('succeeded');
  expect((await run({ base: otherSite.url }, 'public')).state).toBe('succeeded');
  expect(otherSite.received.splice(0)).toHaveLength(1);
});

test('only the expected statuses succeed', async () => {
  const stateFor = async (status: number) =>
    (await rig.run({ http: { url: `${site.url}/?status=${status}&location=/`, expect_status: [302, 404] } }))
      .state;
  expect([await stateFor(404), await stateFor(302), await stateFor(200)]).toEqual([
    'succeeded',
    'succeeded',
    'failed',
  ]);
});

test('a redirect takes no header to another site, and does not turn a POST into a GET', async () => {
  const url = `${site.url}/?status=302&location=${otherSite.url}`;
  expect((await rig.run({ http: { url, headers: { 'X-Key': '${secret:token}' } } })).state).toBe('succeeded');
  expect((await rig.run({ http: { url, method: 'POST' } })).message).toContain('302 Found');
  expect(otherSite.received.map(({ headers }) => headers['x-key'])).toEqual([undefined]);
});

test('a huge response is counted, and only its start is logged', async () => {
  const { log } = await rig.run({ http: `${site.url}/?megabytes=20` });
  expect(log).toContain(`200 OK, ${20 * 2 ** 20} bytes`);
  expect(log.length).toBeLessThan(70_000);
});

test('a closed port, a broken answer, silence and a bad header each fail with the cause', async () => {
  const port = await closedPort();
  const attempts = await Promise.all([
    rig.run({ http: `http://127.0.0.1:${port}/?key=\${secret:token}` }),
    rig.run({ http: `${site.url}/?drop=1` }),
    rig.run({ http: `${site.url}/?hang=1`, timeout: '1s' }),
    rig.run({ http: { url: site.url, headers: { 'X-Key': '${secret:canary}' } } }),
  ]);
  const causes = [/ECONNREFUSED/, /broke off/, /timeout/, /x-key/];
  expect(attempts.map(({ message }) => message)).toEqual(causes.map((cause) => expect.stringMatching(cause)));
  expect(JSON.stringify(attempts)).not.toMatch(/9f3a|5512/);
});

test('a Treasure Data connection is tested by listing its databases', async () => {
  expect((await testConnection({ type: 'treasure_data', endpoint: site.url, password: '1/key' })).ok).toBe(
    true,
  );
  const { url, headers } = site.received.at(-1)!;
  expect([url.pathname, headers.authorization]).toEqual(['/v3/database/list', 'TD1 1/key']);
});

test('a secret that was stored with a line end still makes a header, and one of two lines names the header', async () => {
  const http = { url: site.url, headers: { Authorization: 'Bearer ${secret:pasted}' } };
  await rig.setSecret('pasted', 'token-7731\r\n');
  expect(await rig.run({ http })).toMatchObject({ state: 'succeeded' });
  expect(site.received.at(-1)!.headers).toMatchObject({ authorization: 'Bearer token-7731' });

  await rig.setSecret('pasted', 'token-7731\nsecond-line');
  expect((await rig.run({ http })).message).toMatch(/"authorization" has a line break/);
});
