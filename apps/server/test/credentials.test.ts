import type { ConnectionSettings } from '@daywheel/core/api/credentials';
import { openConnection } from '@daywheel/engine/runtime/credentials/connections';
import { openSecrets } from '@daywheel/engine/runtime/credentials/secrets';
import { startMailServer } from '../../../packages/engine/test/support/mail-server';
import { createTestServer, refusalOf, type TestServer } from './support/server';

const project = 'default';
let server: TestServer;
let mail: Awaited<ReturnType<typeof startMailServer>>;
beforeAll(async () => {
  [server, mail] = await Promise.all([createTestServer(), startMailServer()]);
});
afterAll(() => Promise.all([server.close(), mail.close()]));

const setSecret = (secret: string, value: string) =>
  server.api.call('PUT /projects/:project/secrets/:secret', { params: { project, secret }, body: { value } });

test('a secret can be set, replaced and removed, but never read', async () => {
  await setSecret('令牌', 'first-value');
  await setSecret('令牌', 'second-value');
  const listed = await server.api.call('GET /projects/:project/secrets', { params: { project } });
  expect(listed).toEqual([{ name: '令牌', updatedAt: expect.any(String), updatedBy: expect.any(String) }]);
  expect((await openSecrets(server.engine, server.secretKey, 1, ['令牌'])).get('令牌')).toBe('second-value');

  const params = { project, secret: '令牌' };
  const remove = () => server.api.call('DELETE /projects/:project/secrets/:secret', { params });
  await remove();
  expect((await refusalOf(remove())).status).toBe(404);
});

test.each([
  ['two words', 'x'],
  ['x'.repeat(201), 'x'],
  ['empty', ''],
  ['nul', 'a\0b'],
  ['huge', 'x'.repeat(30_001)],
])('a bad secret is refused (%#)', async (name, value) => {
  expect((await refusalOf(setSecret(name, value))).status).toBe(400);
});

test('a connection keeps its password through an edit, but does not take it to another server', async () => {
  const params = { project, connection: 'mail' };
  const { settings, connection } = mail;
  const set = (changes: object, password?: string) =>
    server.api.call('PUT /projects/:project/connections/:connection', {
      params,
      body: { settings: { ...settings, ...changes }, password },
    });
  const tryOut = (unsaved?: { settings: typeof settings; password?: string }) =>
    server.api.call('POST /projects/:project/connections/:connection/test', { params, body: { unsaved } });

  await set({}, connection.password);
  await set({ from: 'other@example.com' });
  expect(await tryOut()).toMatchObject({ ok: true });
  expect(await tryOut({ settings, password: 'wrong' })).toMatchObject({ ok: false });
  const elsewhere = { ...settings, port: Number(new URL(server.url).port) };
  expect((await refusalOf(set(elsewhere))).message).toMatch(/password again/);
  expect((await refusalOf(tryOut({ settings: elsewhere }))).message).toMatch(/password again/);
  expect((await refusalOf(set({ host: '/tmp' }, 'x'))).status).toBe(400);

  expect(await openConnection(server.engine, server.secretKey, 1, 'mail')).toMatchObject({
    password: connection.password,
  });
  const shown = await Promise.all([
    server.api.call('GET /projects/:project/connections', { params: { project } }),
    server.api.call('GET /projects/:project/audit', { params: { project } }),
  ]);
  expect(shown[0]).toMatchObject([{ hasPassword: true, settings: { from: 'other@example.com' } }]);
  expect(JSON.stringify(shown)).not.toContain(connection.password);
});

test.each([
  ['token\n', 'token'],
  ['\r\n to ken \r\n\r\n', ' to ken '],
  ['-----BEGIN\nkey\n-----END\n', '-----BEGIN\nkey\n-----END\n'],
])(
  'a secret of one line loses the line ends pasted with it, and no other does (%#)',
  async (pasted, kept) => {
    await setSecret('pasted', pasted);
    expect((await openSecrets(server.engine, server.secretKey, 1, ['pasted'])).get('pasted')).toBe(kept);
  },
);

describe('a mail connection', () => {
  const params = { project, connection: 'relay' };
  const set = (settings: ConnectionSettings, password?: string) =>
    server.api.call('PUT /projects/:project/connections/:connection', {
      params,
      body: { settings, password },
    });
  const listed = async () =>
    (await server.api.call('GET /projects/:project/connections', { params })).find(
      ({ name }) => name === 'relay',
    );

  test.each(['root@localhost', 'Operations <ops@example.com>', '"Ops, 数据组" <ops+dw@example.com>'])(
    'takes %s as its sender',
    async (from) => {
      await set({ ...mail.settings, from });
      expect(await listed()).toMatchObject({ settings: { from } });
    },
  );

  test.each(['not an address', 'ops@', 'Ops ops@example.com', 'a@example.com, b@example.com', 'Ops <ops>'])(
    'refuses %s as its sender',
    async (from) => {
      expect((await refusalOf(set({ ...mail.settings, from }))).message).toMatch(/Give the sender as/);
    },
  );

  test('says in plain words that its port does not speak TLS', async () => {
    const { message } = await server.api.call('POST /projects/:project/connections/:connection/test', {
      params,
      body: { unsaved: { settings: { ...mail.settings, tls: 'implicit' } } },
    });
    expect(message).toMatch(/^The server does not start with TLS on this port/);
    expect(message).not.toMatch(/SSL routines|openssl|error:/);
  });

  test('names the channels that need it, and stays a mail connection while they do', async () => {
    await set(mail.settings);
    await server.api.call('PUT /projects/:project/channels/:channel', {
      params: { project, channel: 'oncall' },
      body: { settings: { type: 'email', connection: 'relay', to: ['ann@example.com'] } },
    });
    expect(await listed()).toMatchObject({ channels: ['oncall'] });
    const database = { type: 'postgres', host: '127.0.0.1', user: 'etl', tls: 'off' } as const;
    expect((await refusalOf(set(database))).message).toMatch(/oncall/);
  });
});
