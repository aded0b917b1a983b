import { createTestServer, type TestServer } from './support/server';

let server: TestServer;
beforeAll(async () => (server = await createTestServer()));
afterAll(() => server.close());

/** Text in and text out, as a program in a language with long integers sees the API. */
async function send(method: string, path: string, body?: string) {
  const headers = { authorization: `Bearer ${server.token}`, 'content-type': 'application/json' };
  const response = await fetch(`${server.url}/api/v1/projects/default${path}`, { method, headers, body });
  return { status: response.status, text: await response.text() };
}

test('numbers sent to the API come back with their digits, and are pulled with them', async () => {
  const definition = `{"http": {"url": "http://x", "body": {"n": [1234567890123456789, 1.10, 1e3]}},
    "params": {"id": 1234567890123456789}, "env": {"V": 1.10}, "priority": 7.0}`;
  await send('POST', '/tasks', `\uFEFF{"name": "typed", "definition": ${definition}}`);
  const params = { project: 'default', task: 'typed' };
  const { revision } = await server.api.call('GET /projects/:project/tasks/:task', { params });
  expect((await send('POST', '/tasks/typed/publish', `{"revision": ${revision}.0}`)).status).toBe(200);

  const { text } = await send('GET', '/tasks/typed');
  for (const part of [
    '{"n":[1234567890123456789,1.10,1e3]}',
    '{"id":"1234567890123456789"}',
    '{"V":"1.10"}',
    '"priority":7',
  ])
    expect(text).toContain(part);
  const { files } = await server.api.call('GET /projects/:project/files', { params });
  expect(atob(files[0].content)).toMatch(/- 1234567890123456789\n +- 1\.10\n +- 1e3\n/);
});

test('a change in the last digit is a change, and the same digits are none', async () => {
  const push = async (id: string) =>
    JSON.stringify(
      await server.push({ 'a.yaml': `tasks: {a: {http: {url: 'http://x', body: [${id}, 1e3]}}}` }),
    );
  await push('1234567890123456788');
  expect(await push('1234567890123456789')).toMatch(/- 1234567890123456788.*- 1234567890123456789/);
  await push('1234567890123456789');
  const { items } = await server.api.call('GET /projects/:project/tasks/:task/versions', {
    params: { project: 'default', task: 'a' },
  });
  expect(items).toHaveLength(2);
});

test.each(['{"definition": 1.', '{"definition": {"__proto__": {}}}', ''])(
  'the body %j is refused',
  async (body) => {
    expect((await send('POST', '/tasks', body)).status).toBe(400);
  },
);
