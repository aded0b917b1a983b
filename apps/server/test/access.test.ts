import { includesRole, ROLES, type Role } from '@daywheel/core/actor';
import { routes } from '@daywheel/core/api/routes';
import { createServedWorld, type ServedWorld } from './support/world';

interface Operation {
  method: string;
  path: string;
  access: string;
}

let server: ServedWorld;
let operations: Operation[];
const tokens: Record<string, string> = {};

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 00:00');
  await server.world.publish({ load: { schedule: { daily: '07:00' } } });
  await server.push({ 'a.yaml': 'tasks: {a: {shell: "true"}}' }, { project: 'other' });
  for (const role of ROLES) tokens[role] = (await server.addUser(`the-${role}`, { default: role })).token;
  tokens.outsider = (await server.addUser('outsider', { other: 'admin' })).token;

  const { paths } = await (await fetch(`${server.url}/api/docs`)).json();
  operations = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, { 'x-access': access }]) => ({
      method: method.toUpperCase(),
      path,
      access,
    })),
  );
});

afterAll(() => server.close());

/** Names what exists in the project `default` where it can. The body is wrong on purpose, so that little is changed. */
async function ask({ method, path }: Operation, token?: string) {
  const known: Record<string, string> = { project: 'default', task: 'load', instanceId: '1' };
  const address = path.replace(/{(\w+)}/g, (_, name: string) => known[name] ?? '999');
  const response = await fetch(`${server.url}${address}`, {
    method,
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: method === 'GET' ? undefined : '[]',
  });
  const detail = response.ok ? await response.body?.cancel() : (await response.json()).detail;
  return { status: response.status, detail: String(detail) };
}

const nameOf = ({ method, path }: Operation) => `${method} ${path}`;

test('only signing in, and asking whether one is, are open', () => {
  expect(operations.length).toBeGreaterThan(40);
  expect(
    operations
      .filter(({ access }) => access === 'open')
      .map(nameOf)
      .sort(),
  ).toEqual(['GET /api/v1/session', 'GET /api/v1/sign-in', 'POST /api/v1/session', 'POST /api/v1/sign-in']);
});

/** The closed routes whose answer to this token is not as expected, each with its answer. */
async function surprises(
  token: string | undefined,
  isExpected: (operation: Operation, status: number) => boolean,
) {
  const found = [];
  for (const operation of operations.filter(({ access }) => access !== 'open')) {
    const { status, detail } = await ask(operation, token);
    if (!isExpected(operation, status)) found.push(`${nameOf(operation)}: ${status} ${detail}`);
  }
  return found;
}

test.each([undefined, 'dw_wrong'])(
  'every other route is served, and turns away the token %s',
  async (token) => {
    expect(await surprises(token, (_operation, status) => status === 401)).toEqual([]);
  },
);

test.each([...ROLES, 'outsider'])(
  '%s gets through to the routes of that role, and to no others',
  async (user) => {
    const held = ROLES.find((role) => role === user);
    const isExpected = ({ access, path }: Operation, status: number) => {
      if (access === 'site_admin') return status === 403;
      if (access === 'signed_in' || includesRole(held, access as Role))
        return status !== 401 && status !== 403 && status < 500;
      // An id that names nothing leads to no project in which to check the role.
      return status === 403 || (status === 404 && /{(?!instanceId)\w+Id}/.test(path));
    };
    expect(await surprises(tokens[user], isExpected)).toEqual([]);
  },
);

test('a viewer can change nothing, and an operator neither code nor credentials', () => {
  const changes = Object.entries(routes).filter(
    ([key, route]) => !key.startsWith('GET') && !('readOnly' in route),
  );
  const openTo = (access: string) =>
    changes.filter(([, route]) => route.access === access).map(([key]) => key);
  expect(openTo('viewer')).toEqual([]);
  expect(
    openTo('operator').filter((key) =>
      /push|publish|draft|roll-back|test-run|secret|connection|member/.test(key),
    ),
  ).toEqual([]);
});

test("a project's admin cannot create a project by pushing, nor see one that they are not in", async () => {
  const api = server.clientWith(tokens.admin);
  await expect(
    api.call('POST /projects/:project/push', { params: { project: 'mine' }, body: { files: [] } }),
  ).rejects.toMatchObject({ status: 404 });
  expect(await api.call('GET /projects')).toMatchObject([{ name: 'default', role: 'admin' }]);
  expect(await api.call('GET /task-search', { query: { search: 'a' } })).toMatchObject([{ name: 'load' }]);
});
