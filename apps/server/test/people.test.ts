import type { Role } from '@daywheel/core/actor';
import { ApiClient } from '@daywheel/core/api/client';
import { MINUTE } from '@daywheel/core/time/duration';
import { forecastsFrom } from '@daywheel/engine/features/forecast/forecasts';
import { upstreamSources } from '@daywheel/engine/lifecycle/values/sources';
import { recover } from '../src/accounts/recovery';
import { Identities } from '../src/people/identities';
import { Renewals } from '../src/people/renewals';
import type { SignOnSettings } from '../src/settings';
import { type Server, startServer } from '../src/start';
import { CLIENT, startProvider, type TestProvider } from './support/provider';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

const PUBLIC_URL = 'https://daywheel.test';
const params = { project: 'default' };
const password = 'correct horse';

let provider: TestProvider;
let server: ServedWorld;
/** On the same database, with passwords switched off. */
let second: Server;
let signOn: SignOnSettings;
let warnings: jest.SpyInstance;

beforeAll(async () => {
  provider = await startProvider();
  provider.serve(PUBLIC_URL);
  provider.isDown = true;
  signOn = {
    issuer: new URL(provider.issuer).href,
    clientId: CLIENT.id,
    clientSecret: CLIENT.secret,
    name: 'Example',
    publicUrl: PUBLIC_URL,
    groupsClaim: 'groups',
    parameters: {},
    trustFor: 15 * MINUTE,
    isOnlyWay: false,
  };
  server = await createServedWorld('2027-03-01 01:00', { signOn });
  const { engine, secretKey } = server;
  const shared = { engine, secretKey, forecasts: forecastsFrom(engine), host: '127.0.0.1', port: 0 };
  second = await startServer({ ...shared, signOn: { ...signOn, isOnlyWay: true } });
  await giveGroup('data', 'developer');
  await giveGroup('/all/staff', 'viewer');
  provider.isDown = false;
  warnings = jest.spyOn(server.engine.log, 'warn');
});
afterEach(() => Object.assign(provider, { isDown: false, isThin: false, spoil: undefined }));
afterAll(async () => {
  await second.close();
  await server.close();
  provider.close();
});

const pass = (time: number) => server.world.clock.set(server.world.clock.now() + time);
const giveGroup = (group: string, role: Role | null) =>
  server.api.call('PUT /projects/:project/groups', { params, body: { group, role } });
const roleOf = async (api: ApiClient) => (await api.call('GET /projects'))[0]?.role;
const messageOf = async (call: Promise<unknown>) => (await refusalOf(call)).message;

/** A client that keeps cookies and follows the provider's redirects. The public address leads to `baseUrl`. */
function browser(baseUrl = server.url) {
  const jar = new Map<string, string>();
  const setCookies: string[] = [];
  async function visit(url: string, request: RequestInit = {}) {
    const cookie = [...jar].map((pair) => pair.join('=')).join('; ');
    const headers = { ...(request.headers as object), cookie };
    const response = await fetch(url.replace(PUBLIC_URL, baseUrl), {
      ...request,
      headers,
      redirect: 'manual',
    });
    for (const line of response.headers.getSetCookie()) {
      const [, name, value] = /^([^=]+)=([^;]*)/.exec(line)!;
      setCookies.push(line);
      if (value) jar.set(name, value);
      else jar.delete(name);
    }
    return response;
  }
  const next = async (url: string) => new URL((await visit(url)).headers.get('location')!, url).href;
  const api = new ApiClient({ baseUrl, transport: visit });

  /** Goes as far as the address that the provider sends the browser back to. */
  async function answerFor(subject: string, begun = api.call('POST /sign-in', { body: {} })) {
    const { url } = await begun;
    for (const name of jar.keys()) if (name.startsWith('_')) jar.delete(name);
    return next(await next(`${await next(url)}?who=${subject}`));
  }
  /** The user, or why there is none: what the page says, and then what the server's log does. */
  async function finish(answer: string) {
    warnings.mockClear();
    await next(answer);
    const { failure } = await api.call('GET /sign-in');
    const causes = warnings.mock.calls.flatMap(([fields]) => fields.cause ?? []);
    return failure ? [failure, ...causes].join(' ') : (await api.call('GET /me')).name;
  }
  const signIn = async (subject: string) => finish(await answerFor(subject));
  const withPassword = (name: string, password: string) =>
    api.call('POST /session', { body: { name, password } });
  return { api, jar, setCookies, next, answerFor, finish, signIn, withPassword };
}

/** Someone who has signed in, and made a token. */
async function person(name: string, groups: unknown) {
  const claims = (provider.people[`id-${name}`] = { preferred_username: name, groups });
  const own = browser();
  expect(await own.signIn(`id-${name}`)).toBe(name);
  const { token } = await own.api.call('POST /tokens', { body: { name: 'cli' } });
  return { ...own, claims, token, cli: server.clientWith(token) };
}

describe('single sign-on', () => {
  test('a provider that was down at the start is used once it is up, and roles by group stay apart from those by hand', async () => {
    provider.isDown = true;
    expect(await messageOf(browser().api.call('POST /sign-in', { body: {} }))).toMatch(/does not answer/);
    provider.isDown = false;
    const ann = await person('ann', ['data', '/all/staff', 'chess']);
    expect(ann.setCookies.filter((line) => /^daywheel_\w{8}=/.test(line))).toEqual([
      expect.stringMatching(/HttpOnly; Secure; SameSite=Strict/),
    ]);
    const member = { params: { ...params, user: 'ann' } };
    const remove = () => server.api.call('DELETE /projects/:project/members/:user', member);
    expect(await messageOf(remove())).toMatch(/from the group/);
    expect(
      await server.api.call('POST /projects/:project/members', {
        params,
        body: { user: 'ann', role: 'operator' },
      }),
    ).toMatchObject({
      role: 'developer',
      byHand: 'operator',
      byGroup: [
        { group: '/all/staff', role: 'viewer' },
        { group: 'data', role: 'developer' },
      ],
    });

    ann.claims.groups = ['/all/staff'];
    await ann.signIn('id-ann');
    expect(await roleOf(ann.cli)).toBe('operator');
    await remove();
    expect(await roleOf(ann.cli)).toBe('viewer');
    const inDev = { environment: 'dev', ...params };
    await server.push({ 'a.yaml': 'tasks: {a: {virtual: true}}' }, inDev);
    expect(await roleOf(server.clientWith(ann.token, 'dev'))).toBeUndefined();
    const { items } = await server.api.call('GET /audit', { query: { user: 'ann' } });
    expect(items[0]).toMatchObject({
      route: 'POST /session',
      status: 200,
      target: { groups: ['/all/staff'] },
    });
  });

  test.each([
    ['nothing wrong signs in', {}, /^bo$/],
    ['a wrong nonce is refused', { claims: { nonce: 'another' } }, /did not pass.*"nonce"/],
    ['a wrong issuer is refused', { claims: { iss: 'https://other.test' } }, /did not pass.*JWT "iss"/],
    ['a wrong audience is refused', { claims: { aud: 'another' } }, /did not pass.*"aud"/],
    ['a past expiry is refused', { claims: { exp: 1 } }, /did not pass.*"exp"/],
    ['a wrong signature is refused', { otherKey: true }, /did not pass.*signature verification/],
    [
      'a pointer in place of its groups is refused',
      { claims: { _claim_names: { groups: 'src1' } } },
      /too many groups/,
    ],
  ])('an ID token with %s', async (wrong, spoil, outcome) => {
    provider.people['id-bo'] = { preferred_username: 'bo', groups: ['data'] };
    provider.spoil = spoil;
    const bo = browser();
    expect(await bo.signIn('id-bo')).toMatch(outcome);
    expect((await bo.api.call('GET /session')).user === null).toBe(!wrong.endsWith('signs in'));
  });

  test("a wrong state or issuer, another browser's answer, a late one and a replayed one are refused", async () => {
    provider.people['id-cy'] = { preferred_username: 'cy', groups: ['data'] };
    const [own, other] = [browser(), browser()];
    const withParameter = (answer: string, name: string, value: string) => {
      const url = new URL(answer);
      url.searchParams.set(name, value);
      return url.href;
    };
    const [first, secondTab] = [await own.answerFor('id-cy'), await own.answerFor('id-cy')];
    expect(await own.finish(withParameter(first, 'state', 'x'.repeat(43)))).toMatch(/not begun/);
    expect(await other.finish(first)).toMatch(/not begun/);
    const otherState = new URL(await other.answerFor('id-cy')).searchParams.get('state')!;
    expect(await other.finish(withParameter(first, 'state', otherState))).toMatch(
      /did not pass.*invalid_grant/,
    );
    const mixedUp = withParameter(await other.answerFor('id-cy'), 'iss', 'https://other.test');
    expect(await other.finish(mixedUp)).toMatch(/did not pass.*"iss"/);
    expect(await other.signIn('nobody')).toMatch(/access_denied/);

    const unanswered = await other.answerFor('id-cy');
    provider.isDown = true;
    expect(await other.finish(unanswered)).toMatch(/does not answer/);
    provider.isDown = false;

    for (const [name, value] of own.jar) other.jar.set(name, value);
    expect(await own.finish(secondTab)).toBe('cy');
    expect(await own.finish(secondTab)).toMatch(/has been used/);
    expect(await other.finish(secondTab)).toMatch(/did not pass.*invalid_grant/);
    const late = await other.answerFor('id-cy');
    pass(11 * MINUTE);
    expect(await other.finish(late)).toMatch(/too long/);
    expect((await other.api.call('GET /session')).user).toBeNull();
  });

  test.each([
    ['/env/dev/projects/sales/tasks?search=a%20b#top', '/env/dev/projects/sales/tasks?search=a%20b#top'],
    ['//other.test/a', '/'],
    ['/\\other.test', '/'],
    ['https://daywheel.test@other.test/', '/'],
    ['/.//other.test', '//other.test'],
    ['javascript:1', '/'],
    [`/p/sales?${'x'.repeat(5000)}`, '/p/sales'],
  ])('the way back stays in the console, whichever server ends it (%#)', async (returnTo, path) => {
    provider.people['id-di'] = { preferred_username: 'di', groups: ['data'] };
    const { api, answerFor, next } = browser();
    const answer = await answerFor('id-di', api.call('POST /sign-in', { body: { returnTo } }));
    expect(await next(answer.replace(PUBLIC_URL, second.url))).toBe(PUBLIC_URL + path);
    expect((await api.call('GET /me')).name).toBe('di');
  });

  test('a lost group goes from a session and a token within five minutes, and two servers ask only once', async () => {
    await server.api.call('PUT /admin-groups', { body: { group: 'the admins', siteAdmin: true } });
    provider.isThin = true;
    const ed = await person('ed', 'the admins');
    expect((await ed.cli.call('GET /me')).siteAdmin).toBe(true);
    const demotion = { params: { user: 'ed' }, body: { siteAdmin: false } };
    expect(await messageOf(server.api.call('PATCH /users/:user', demotion))).toMatch(/the admins/);

    ed.claims.groups = ['/all/staff'];
    pass(5 * MINUTE);
    expect([await roleOf(ed.api), await roleOf(ed.cli)]).toEqual(['viewer', 'viewer']);
    const [entry] = (await server.api.call('GET /audit', { query: { user: 'ed' } })).items;
    expect(entry.target).toEqual({ joined: ['/all/staff'], left: ['the admins'] });

    ed.claims.groups = ['data'];
    pass(60 * MINUTE);
    provider.renewals = 0;
    const elsewhere = new ApiClient({ baseUrl: second.url, token: ed.token, transport: fetch });
    expect(await Promise.all([ed.cli, elsewhere, ed.api, elsewhere].map(roleOf))).toEqual(
      Array(4).fill('developer'),
    );
    expect(provider.renewals).toBe(1);
  });

  test('a silent provider is believed for 15 minutes, and one that refuses stops sessions and tokens', async () => {
    const fay = await person('fay', ['data']);
    provider.isDown = true;
    pass(14 * MINUTE);
    expect(await roleOf(fay.cli)).toBe('developer');
    pass(MINUTE);
    expect(await messageOf(roleOf(fay.cli))).toMatch(/does not answer/);
    provider.isDown = false;
    pass(MINUTE);
    expect(await roleOf(fay.api)).toBe('developer');

    delete provider.people['id-fay'];
    pass(5 * MINUTE);
    expect(await messageOf(roleOf(fay.cli))).toMatch(/no longer confirms/);
    provider.people['id-fay'] = fay.claims;
    await browser().signIn('id-fay');
    expect(await roleOf(fay.cli)).toBe('developer');
    expect(await messageOf(roleOf(fay.api))).toMatch(/session has ended/);
  });

  test('a role goes from someone who never comes back, and at once with its group', async () => {
    await giveGroup('night', 'viewer');
    const [gus, hal] = [await person('gus', ['night']), await person('hal', ['night'])];
    gus.claims.groups = [];
    pass(15 * MINUTE);
    const settings = { secretKey: server.secretKey, forecasts: forecastsFrom(server.engine), signOn };
    await new Renewals(server.engine, settings, new Identities(server.engine, settings)).sweep();
    const members = (await server.api.call('GET /projects/:project/members', { params })).map(
      ({ user }) => user,
    );
    expect([members.includes('gus'), members.includes('hal')]).toEqual([false, true]);
    await giveGroup('night', null);
    expect(await roleOf(hal.cli)).toBeUndefined();
  });

  test('an admin by group who creates an environment is its admin by that group, and no longer', async () => {
    await giveGroup('leads', 'admin');
    const [una, val] = [await person('una', ['leads', 'data']), await person('val', ['leads'])];
    const [pushed, created] = [server.clientWith(una.token, 'test'), server.clientWith(una.token, 'stage')];
    await push(pushed, 'default', 'tasks: {a: {virtual: true}}');
    await created.call('POST /projects', { body: { name: 'default' } });
    const peer = server.clientWith(val.token, 'test');
    const roles = async () => [await roleOf(pushed), await roleOf(created), await roleOf(peer)];
    expect(await roles()).toEqual(['admin', 'admin', 'admin']);

    una.claims.groups = ['data'];
    pass(5 * MINUTE);
    expect(await roles()).toEqual([undefined, undefined, 'admin']);
  });

  test("the provider's names take no user over, and nobody gets in without a role or while disabled", async () => {
    Object.assign(provider.people, {
      a: { preferred_username: 'Admin', groups: ['data'] },
      b: { email: 'boss@example.com', email_verified: false, groups: ['data'] },
      c: { preferred_username: 'service:default:ci', groups: ['data'] },
      d: { preferred_username: 'stranger', groups: ['chess'] },
    });
    expect(await browser().signIn('a')).toMatch(/user named Admin already.*subject: a$/);
    expect((await server.api.call('GET /audit')).items[0]).toMatchObject({
      user: 'provider:Admin',
      status: 401,
    });
    expect(await browser().signIn('b')).toBe('b');
    expect(await browser().signIn('c')).toBe('service_default_ci');
    expect(await browser().signIn('d')).toMatch(/None of your groups/);
    provider.people.b.preferred_username = 'admin';
    expect(await browser().signIn('b')).toBe('b');
    await server.api.call('PATCH /users/:user', { params: { user: 'b' }, body: { disabled: true } });
    expect(await browser().signIn('b')).toMatch(/is disabled/);
  });

  test('a user links themselves with their password, which then ends, or a site administrator links them', async () => {
    await server.api.call('POST /users', { body: { name: 'ida', password } });
    provider.people['id-ida'] = { preferred_username: 'ida.b' };
    const ida = browser();
    await ida.withPassword('ida', password);
    const link = (typed: string) => ida.api.call('POST /me/identity', { body: { password: typed } });
    expect(await messageOf(link('a wrong one'))).toMatch(/password is wrong/);
    expect(await ida.finish(await ida.answerFor('id-ida', link(password)))).toBe('ida');
    expect(await browser().signIn('id-ida')).toBe('ida');
    expect((await refusalOf(browser().withPassword('ida', password))).status).toBe(401);
    const reset = server.api.call('PUT /users/:user/password', { params: { user: 'ida' } });
    expect(await messageOf(reset)).toMatch(/can have no password/);

    const jo = await server.addUser('jo', { default: 'operator' });
    const linkJo = (subject: string) =>
      server.api.call('PUT /users/:user/identity', { params: { user: 'jo' }, body: { subject } });
    expect(await messageOf(linkJo('id-ida'))).toMatch(/linked to ida/);
    await linkJo('id-jo');
    expect(await roleOf(jo.api)).toBe('operator');
    provider.people['id-jo'] = { groups: ['data'] };
    expect(await browser().signIn('id-jo')).toBe('jo');
    expect(await roleOf(jo.api)).toBe('developer');
    await server.api.call('DELETE /users/:user/identity', { params: { user: 'jo' } });
    expect((await refusalOf(roleOf(jo.api))).status).toBe(401);
  });

  test('with passwords off, none works and their sessions end, but for an hour after a recovery', async () => {
    const [before, after] = [browser(), browser(second.url)];
    await before.withPassword('admin', server.firstPassword!);
    for (const [name, value] of before.jar) after.jar.set(name, value);
    expect((await after.api.call('GET /session')).user).toBeNull();
    expect(await messageOf(after.withPassword('admin', server.firstPassword!))).toMatch(/switched off/);

    const recovered = await recover(server.engine, server.world.clock.now());
    await after.withPassword('admin', recovered.password);
    expect(await after.api.call('POST /users', { body: { name: 'kai' } })).toMatchObject({ password: null });
    const reset = after.api.call('PUT /users/:user/password', { params: { user: 'kai' } });
    expect(await messageOf(reset)).toMatch(/switched off/);
    pass(60 * MINUTE);
    expect((await after.api.call('GET /session')).user).toBeNull();
    expect(await messageOf(after.withPassword('admin', recovered.password))).toMatch(/switched off/);
  });
});

const folder = (yaml: string) => ({
  files: [{ path: 'tasks.yaml', content: Buffer.from(yaml).toString('base64'), executable: false }],
});
const push = (api: ApiClient, project: string, yaml: string) =>
  api.call('POST /projects/:project/push', { params: { project }, body: folder(yaml) });

async function serviceToken(api: ApiClient, project: string) {
  const { user } = await api.call('POST /projects/:project/service-accounts', {
    params: { project },
    body: { name: 'ci', role: 'developer' },
  });
  const { token } = await api.call('POST /projects/:project/service-accounts/:service/tokens', {
    params: { project, service: 'ci' },
    body: { name: 'deploy' },
  });
  return { user, token, ci: server.clientWith(token) };
}

test('a service account publishes under its own name, gains no rights, and outlasts its maker', async () => {
  const project = 'shop';
  await push(server.api, project, 'tasks: {a: {virtual: true}}');
  const lee = await server.addUser('lee', { shop: 'admin' });
  const { user, token, ci } = await serviceToken(lee.api, project);
  await server.api.call('POST /users/:user/disable', { params: { user: 'lee' }, body: {} });
  await push(ci, project, 'tasks: {a: {shell: "true"}}');
  const versions = await ci.call('GET /projects/:project/tasks/:task/versions', {
    params: { project, task: 'a' },
  });
  expect(versions.items[0].createdBy).toBe('service:shop:ci');

  await push(server.apiIn('dev'), project, 'tasks: {a: {virtual: true}}');
  const grant = (role: 'viewer' | 'operator' | 'admin', environment: string) =>
    server
      .apiIn(environment)
      .call('PUT /projects/:project/members/:user', { params: { project, user }, body: { role } });
  const refusals = await Promise.all(
    [
      ci.call('POST /tokens', { body: { name: 'more' } }),
      ci.call('PUT /me/password', { body: { current: '', password } }),
      serviceToken(ci, project),
      push(ci, 'default', 'tasks: {}'),
      push(server.clientWith(token, 'dev'), project, 'tasks: {}'),
      server.api.call('POST /tokens', { body: { name: 'more', user } }),
      server.api.call('PUT /users/:user/password', { params: { user } }),
      server.api.call('PATCH /users/:user', { params: { user }, body: { siteAdmin: true } }),
      server.api.call('PUT /users/:user/identity', { params: { user }, body: { subject: 'x' } }),
      browser().withPassword(user, ''),
      grant('admin', 'prod'),
      grant('operator', 'dev'),
    ].map(refusalOf),
  );
  expect(refusals.map(({ status }) => status)).toEqual([
    403, 403, 403, 403, 403, 404, 404, 404, 404, 401, 400, 400,
  ]);
  const promote = () =>
    ci.call('POST /projects/:project/promote', { params: { project }, body: { from: 'dev' } });
  expect((await refusalOf(promote())).status).toBe(403);
  await grant('viewer', 'dev');
  expect(await promote()).toMatchObject({ applied: true, changes: [{ task: 'a' }] });

  await server.api.call('DELETE /projects/:project/service-accounts/:service', {
    params: { project, service: 'ci' },
  });
  expect((await serviceToken(server.api, project)).user).toBe(user);
  expect((await refusalOf(roleOf(ci))).status).toBe(401);
});

test('auto crosses between projects that service accounts push once each is let into the other, and after a hand-over', async () => {
  const task = (name: string, settings: string) =>
    `tasks: {${name}: {shell: "true", connections: shop, schedule: {daily: '23:00'}, ${settings}}}`;
  const grant = (project: string, user: string) =>
    server.api.call('PUT /projects/:project/members/:user', {
      params: { project, user },
      body: { role: 'viewer' },
    });
  const waits = async (api: ApiClient, name: string, table: string) => {
    await push(api, 'bi', task(name, `inputs: ${table}, depends_on: auto`));
    const links = await server.engine.query(
      'SELECT FROM task_link JOIN task t ON t.id = task_id WHERE t.name = $1',
      [name],
    );
    return links.length > 0;
  };
  for (const project of ['ingest', 'bi']) {
    await server.api.call('POST /projects', { body: { name: project } });
    await server.api.call('PUT /projects/:project/connections/:connection', {
      params: { project, connection: 'shop' },
      body: { settings: { type: 'postgres', host: 'db.invalid', user: 'etl', database: 'shop' } },
    });
  }
  const [writer, reader] = [await serviceToken(server.api, 'ingest'), await serviceToken(server.api, 'bi')];
  await push(writer.ci, 'ingest', task('orders', 'outputs: orders'));
  await grant('ingest', reader.user);
  expect(await waits(reader.ci, 'report', 'orders')).toBe(false);
  await grant('bi', writer.user);
  expect(await waits(reader.ci, 'report', 'orders')).toBe(true);

  const roles = { ingest: 'developer', bi: 'developer' } as const;
  const [pam] = [await server.addUser('pam', roles), await server.addUser('quin', roles)];
  await push(pam.api, 'ingest', task('stock', 'outputs: stock'));
  const disable = (body: object) =>
    server.api.call('POST /users/:user/disable', { params: { user: 'pam' }, body });
  await disable({});
  expect(await waits(reader.ci, 'count', 'stock')).toBe(false);
  await disable({ successor: 'quin' });
  expect(await waits(reader.ci, 'count', 'stock')).toBe(true);
});

test("a leaver's tasks are listed, handed over everywhere as previewed, and stay so when the old files are pushed", async () => {
  const daily = "virtual: true, schedule: {daily: '23:00'}, effective: immediate";
  const yaml = `tasks: {load: {${daily}, owner: Max, depends_on: [source/rates]}, mine: {virtual: true, owner: ned}}`;
  await push(server.api, 'source', `tasks: {rates: {${daily}}}`);
  await server.api.call('POST /projects', { body: { name: 'sales' } });
  await push(server.apiIn('dev'), 'sales', 'tasks: {trial: {virtual: true, owner: max}}');
  const max = await server.addUser('max', { sales: 'admin', source: 'viewer' });
  const ned = await server.addUser('ned', { sales: 'developer', source: 'viewer' });
  await server.addUser('oz');
  await push(max.api, 'sales', yaml);
  const { ci } = await serviceToken(max.api, 'sales');
  const disable = (user: string, body: object) =>
    server.api.call('POST /users/:user/disable', { params: { user }, body });
  const owners = async () => {
    const rows = await server.engine.query<{ owner: string }>(
      "SELECT owner FROM task WHERE name IN ('load', 'trial') ORDER BY name",
    );
    return rows.map(({ owner }) => owner);
  };

  const choice = { successor: 'ned', revokeIssued: true };
  const preview = await disable('max', { ...choice, dryRun: true });
  expect(preview).toMatchObject({
    applied: false,
    owned: [
      { project: 'sales', environment: 'dev', tasks: ['trial'], successorHasRole: false },
      { project: 'sales', environment: 'prod', tasks: ['load'], successorHasRole: true },
    ],
    authored: [{ task: 'load', reads: 'source', successorHasRole: true }],
    tokens: [{ name: 'test' }],
    issued: [{ name: 'deploy', user: 'service:sales:ci' }],
  });
  const { fingerprint } = preview;
  expect((await refusalOf(disable('max', { ...choice, successor: 'oz', fingerprint }))).status).toBe(412);
  const extra = await max.api.call('POST /tokens', { body: { name: 'since' } });
  expect((await refusalOf(disable('max', { ...choice, fingerprint }))).status).toBe(412);
  expect(await owners()).toEqual(['Max', 'max']);
  await max.api.call('DELETE /tokens/:tokenId', { params: { tokenId: extra.id } });
  await disable('max', { ...choice, fingerprint });
  expect(await owners()).toEqual(['ned', 'ned']);
  for (const api of [max.api, ci]) expect((await refusalOf(roleOf(api))).status).toBe(401);

  const again = await push(ned.api, 'sales', yaml);
  expect(again).toMatchObject({
    changes: [],
    notes: [{ message: expect.stringContaining('belong to ned') }],
  });
  await push(server.apiIn('dev'), 'sales', 'tasks: {trial: {shell: "true", owner: max}}');
  expect(await owners()).toEqual(['ned', 'ned']);

  await server.api.call('DELETE /projects/:project/members/:user', {
    params: { project: 'source', user: 'max' },
  });
  await server.world.at('2027-03-03 00:00');
  const [load] = await server.world.instances('load');
  const isWithheld = async () => (await upstreamSources(server.engine, load.id))[0].isWithheld;
  expect(await isWithheld()).toBe(false);
  expect(await messageOf(disable('ned', { successor: 'max' }))).toMatch(/max is disabled/);
  expect((await disable('ned', { successor: 'oz' })).authored).toMatchObject([{ successorHasRole: false }]);
  expect([await owners(), await isWithheld()]).toEqual([['oz', 'oz'], true]);
  await server.api.call('PATCH /users/:user', { params: { user: 'max' }, body: { disabled: false } });
  expect(await owners()).toEqual(['Max', 'max']);
});
