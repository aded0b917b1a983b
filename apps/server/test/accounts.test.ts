import { ApiClient } from '@daywheel/core/api/client';
import { DAY, MINUTE } from '@daywheel/core/time/duration';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

let server: ServedWorld;
const password = 'correct horse';

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 10:00');
});
afterAll(() => server.close());

const pass = (time: number) => server.world.clock.set(server.world.clock.now() + time);

/** A client that keeps its cookie, as a browser does. */
function browser(extra: Record<string, string> = {}) {
  const jar = { cookie: '' };
  const api = new ApiClient({
    baseUrl: server.url,
    async transport(url, request) {
      const headers = { ...request.headers, ...extra, cookie: jar.cookie.split(';')[0]! };
      const response = await fetch(url, { ...request, headers });
      jar.cookie = response.headers.get('set-cookie') ?? jar.cookie;
      return response;
    },
  });
  const signIn = (name: string, password: string) => api.call('POST /session', { body: { name, password } });
  return { api, jar, signIn };
}

test('the first administrator signs in with a random password, and signing out ends the session on the server', async () => {
  const { api, jar, signIn } = browser();
  expect(server.firstPassword).toMatch(/^\w{20}$/);
  expect(await signIn('Admin', server.firstPassword!)).toEqual({ name: 'admin', siteAdmin: true });
  const { cookie } = jar;
  expect(cookie).toMatch(/HttpOnly.*SameSite=Strict/);
  await api.call('DELETE /session');
  jar.cookie = cookie;
  expect((await refusalOf(api.call('GET /me'))).status).toBe(401);
});

test('a change that another site asks for is refused, even from another port of this host', async () => {
  const own = browser();
  await own.signIn('admin', server.firstPassword!);
  for (const headers of [{ origin: 'http://127.0.0.1:1' }, { 'sec-fetch-site': 'same-site' }]) {
    const other = browser(headers);
    other.jar.cookie = own.jar.cookie;
    expect((await refusalOf(other.api.call('POST /projects', { body: { name: 'forged' } }))).status).toBe(
      403,
    );
  }
  pass(15 * DAY);
  expect((await refusalOf(own.api.call('GET /me'))).message).toMatch(/session has ended/);
});

test('five wrong passwords stop further tries for a while, even when they are sent at once', async () => {
  await server.api.call('POST /users', { body: { name: 'ada', password } });
  const { signIn } = browser();
  const tries = await Promise.all(Array.from({ length: 8 }, () => refusalOf(signIn('ada', 'wrong'))));
  expect(tries.filter(({ status }) => status === 401)).toHaveLength(5);
  expect((await refusalOf(signIn('ADA', password))).status).toBe(429);
  expect(await refusalOf(signIn('nobody', 'wrong'))).toEqual(tries.find(({ status }) => status === 401));
  pass(15 * MINUTE);
  expect(await signIn('ada', password)).toEqual({ name: 'ada', siteAdmin: false });
});

test('changing a password needs the current one and ends other sessions; a reset ends them all', async () => {
  const [here, there] = [browser(), browser()];
  await server.api.call('POST /users', { body: { name: 'bo', password } });
  await Promise.all([here.signIn('bo', password), there.signIn('bo', password)]);
  const change = (current: string) =>
    here.api.call('PUT /me/password', { body: { current, password: 'battery staple' } });
  expect((await refusalOf(change('guess'))).problems).toMatchObject([{ path: ['current'] }]);
  await change(password);
  expect((await here.api.call('GET /me')).name).toBe('bo');
  expect((await refusalOf(there.api.call('GET /me'))).status).toBe(401);

  const reset = await server.api.call('PUT /users/:user/password', { params: { user: 'bo' } });
  expect((await refusalOf(here.api.call('GET /me'))).status).toBe(401);
  expect((await here.signIn('bo', reset.password!)).name).toBe('bo');
});

test("a token stops when it expires, is revoked or its user is disabled, and is nobody else's to revoke", async () => {
  const [cy, di] = [await server.addUser('cy'), await server.addUser('di')];
  const short = await cy.api.call('POST /tokens', { body: { name: 'short', expiresInDays: 1 } });
  const long = await cy.api.call('POST /tokens', { body: { name: 'long' } });
  const works = (token: string) =>
    server
      .clientWith(token)
      .call('GET /me')
      .then(
        () => true,
        () => false,
      );
  pass(DAY);
  expect([await works(short.token), await works(long.token)]).toEqual([false, true]);

  const revoke = { params: { tokenId: long.id } };
  expect((await refusalOf(di.api.call('DELETE /tokens/:tokenId', revoke))).status).toBe(404);
  expect((await refusalOf(di.api.call('POST /tokens', { body: { name: 'x', user: 'admin' } }))).status).toBe(
    403,
  );
  await cy.api.call('DELETE /tokens/:tokenId', revoke);
  expect([await works(long.token), await works(cy.token)]).toEqual([false, true]);
  await server.api.call('PATCH /users/:user', { params: { user: 'cy' }, body: { disabled: true } });
  expect(await works(cy.token)).toBe(false);
});

test('a name is taken in any letter case, and the last site administrator stays', async () => {
  expect((await refusalOf(server.api.call('POST /users', { body: { name: 'ADMIN' } }))).status).toBe(409);
  for (const body of [{ siteAdmin: false }, { disabled: true }]) {
    const refusal = await refusalOf(
      server.api.call('PATCH /users/:user', { params: { user: 'admin' }, body }),
    );
    expect(refusal.message).toMatch(/last site administrator/);
  }
});

test('the audit log has changes and refusals, but no previews and no credentials', async () => {
  const eve = await server.addUser('eve', { default: 'viewer' });
  const params = { project: 'default' };
  await server.push({ 'a.yaml': 'tasks: {a: {shell: "true"}}' }, { dryRun: true });
  await refusalOf(eve.api.call('PATCH /projects/:project', { params, body: { generateAt: '01:00' } }));
  // This route has no dry run, so the flag must not hide it.
  await server.api.call('PATCH /projects/:project', { params, body: { generateAt: '21:00', dryRun: true } });

  const first = await server.api.call('GET /projects/:project/audit', { params, query: { limit: 2 } });
  const second = await server.api.call('GET /projects/:project/audit', {
    params,
    query: { limit: 1, after: first.next! },
  });
  expect([...first.items, ...second.items]).toMatchObject([
    { user: 'admin', status: 200, target: { generateAt: '21:00' } },
    { user: 'eve', status: 403, route: 'PATCH /projects/:project' },
    { user: 'admin', status: 200, target: { user: 'eve', role: 'viewer' } },
  ]);

  const stored = JSON.stringify(
    await Promise.all(
      ['audit_entry', 'account', 'credential'].map((table) => server.engine.query(`TABLE ${table}`)),
    ),
  );
  for (const secret of [password, server.firstPassword!, eve.token, 'nobody'])
    expect(stored).not.toContain(secret);
});

test('a change whose audit entry cannot be stored is not made', async () => {
  const params = { project: 'default' };
  const before = await server.api.call('GET /projects/:project', { params });
  await server.engine.query('ALTER TABLE audit_entry ADD CONSTRAINT closed CHECK (false) NOT VALID');
  await refusalOf(server.api.call('PATCH /projects/:project', { params, body: { generateAt: '03:33' } }));
  await server.engine.query('ALTER TABLE audit_entry DROP CONSTRAINT closed');
  expect(await server.api.call('GET /projects/:project', { params })).toEqual(before);
});
