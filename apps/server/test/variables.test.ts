import { MAX_VARIABLE_LENGTH, MAX_VARIABLES } from '@daywheel/core/limits';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

let server: ServedWorld;

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 00:00');
});
afterAll(() => server.close());

const set = (project: string, variable: string, value: string, api = server.api) =>
  api.call('PUT /projects/:project/variables/:variable', { params: { project, variable }, body: { value } });
const remove = (project: string, variable: string, body = {}) =>
  server.api.call('DELETE /projects/:project/variables/:variable', { params: { project, variable }, body });
const tasks = (all: object) => ({ 'tasks.yaml': JSON.stringify({ tasks: all }) });

test('the history says who changed a variable, when, and from what to what', async () => {
  const params = { project: 'default' };
  const { api: ann } = await server.addUser('ann', { default: 'developer' });
  const { api: vic } = await server.addUser('vic', { default: 'viewer' });
  expect(await set('default', 'schema', 'a')).toEqual({ before: null });
  await server.world.at('2027-03-01 00:01');
  await Promise.all([set('default', 'schema', '', ann), set('default', 'schema', '', ann)]);
  await set('default', 'host', 'h');
  await remove('default', 'schema');

  expect(await vic.call('GET /projects/:project/variables', { params })).toMatchObject([
    { name: 'host', value: 'h' },
  ]);
  const history = (query: object) => vic.call('GET /projects/:project/variable-history', { params, query });
  const first = await history({ name: 'schema', limit: 2 });
  expect([...first.items, ...(await history({ name: 'schema', after: first.next })).items]).toMatchObject([
    { before: '', after: null },
    { before: 'a', after: '', by: 'ann', at: '2027-03-01T00:01:00+08:00' },
    { before: null, after: 'a', at: '2027-03-01T00:00:00+08:00' },
  ]);
  expect((await refusalOf(remove('default', 'hots'))).message).toBe(
    'The variable "hots" is not set. Did you mean "host"?',
  );
});

test('each environment has variables of its own', async () => {
  const [project, files] = ['twice', tasks({ a: { shell: 'echo ${var:schema}' } })];
  await server.push(files, { project });
  await set(project, 'schema', 'live');
  const { notes } = await server.push(files, { project, environment: 'dev' });
  expect(notes).toContainEqual({ message: expect.stringContaining('"schema" is not set') });
  expect(await set(project, 'schema', 'test', server.apiIn('dev'))).toEqual({ before: null });
  expect(await server.api.call('GET /projects/:project/variables', { params: { project } })).toMatchObject([
    { value: 'live' },
  ]);
});

test('names, values and their number have limits', async () => {
  await server.push(tasks({ a: { shell: 'true' } }), { project: 'full' });
  for (const [name, value] of [
    ['1st', ''],
    ['a-b', ''],
    ['a', '\0'],
    ['a', 'x'.repeat(MAX_VARIABLE_LENGTH + 1)],
  ])
    expect((await refusalOf(set('full', name, value))).status).toBe(400);
  await set('full', 'first', '1');
  await server.engine.query(
    `INSERT INTO variable SELECT project_id, 'v' || n, change_id FROM variable, generate_series(2, $1) n WHERE name = 'first'`,
    [MAX_VARIABLES],
  );
  expect((await refusalOf(set('full', 'more', '1'))).message).toContain('1000 variables');
  expect(await set('full', 'first', '2')).toEqual({ before: '1' });
});

test('a push names the variables that are not set, and a removal the tasks that use one', async () => {
  const project = 'users';
  const all = {
    inline: { shell: 'var=ab; n=1; echo ${var:n} ${var:x} # ${var:commented}', schedule: { daily: '09:00' } },
    filed: { python: { file: 'a.py' } },
    judged: { shell: 'true', when: "${var:x} === '1'" },
    plain: { shell: 'true' },
  };
  const files = {
    'a.py': 'print("${var:x}")',
    'flow.dig': '+a:\n  call>: parts/inner',
    'parts/inner.dig': '+b:\n  pg>: q/${session_date}.sql',
    'parts/q/2027-03-01.sql': 'SELECT ${var:x}',
    'other.dig': '+a:\n  sh>: var=ab; n=1; echo ${var:n}',
    'README.md': '${var:documented}',
  };
  const push = async (some: object) =>
    (await server.push({ ...tasks(some), ...files }, { project })).notes
      .map(({ message }) => message)
      .filter((text) => text.includes('variable'));
  expect(await push(all)).toEqual([
    expect.stringMatching(
      /^The variable "x" is not set. Set it with .* will fail without it: (\w+(, |\.$)){4}/,
    ),
  ]);
  await set(project, 'x', '1');
  const preview = await remove(project, 'x', { dryRun: true });
  expect(preview.usedBy).toEqual(['filed', 'flow', 'inline', 'judged']);

  // The old code of `inline` is still to run today.
  await server.world.at('2027-03-02 00:00');
  expect(
    await push({ ...all, inline: { ...all.inline, shell: 'true' }, plain: { shell: 'echo ${var:x}' } }),
  ).toEqual([]);
  expect((await refusalOf(remove(project, 'x', { fingerprint: preview.fingerprint }))).status).toBe(412);
  expect((await remove(project, 'x', { dryRun: true })).usedBy).toEqual([
    'filed',
    'flow',
    'inline',
    'judged',
    'plain',
  ]);
  await server.world.at('2027-03-03 00:00');
  expect((await remove(project, 'x')).usedBy).toEqual(['filed', 'flow', 'judged', 'plain']);
});

test('tables, and the dependencies on them, follow the values of variables', async () => {
  const project = 'tables';
  const sql = (query: string) => ({
    sql: { connection: 'pg', query },
    schedule: { daily: '02:00' },
    depends_on: 'auto',
  });
  await server.push(
    {
      ...tasks({
        named: sql('INSERT INTO ${var:schema}.orders SELECT 1'),
        fixed: sql('INSERT INTO mart.rates SELECT 1'),
        declared: { shell: 'true', schedule: { daily: '02:00' }, outputs: ['"${var:schema}".files'] },
        report: sql(
          'SELECT * FROM "${var:schema}".orders, ${var:schema}.rates, ${var:schema}.files, ${var:schema}.steps WHERE a = ${var:text}',
        ),
      }),
      'flow.dig':
        'schedule: {daily>: "02:00:00"}\n+a:\n  pg>:\n  query: SELECT 1\n  insert_into: ${var:schema}.steps',
    },
    { project },
  );
  const upstreams = async () => {
    const rows = await server.engine.query<{ upstream: string }>(
      `SELECT (u->>'table') AS upstream FROM task t JOIN version v ON v.id = t.version_id, jsonb_array_elements(v.upstreams) u
       WHERE t.name = 'report' ORDER BY 1`,
    );
    return rows.map(({ upstream }) => upstream);
  };
  expect(await upstreams()).toEqual(['var$schema.files', 'var$schema.orders', 'var$schema.steps']);
  await set(project, 'text', 'two words');
  await set(project, 'schema', 'mart');
  expect(await upstreams()).toEqual(['mart.files', 'mart.orders', 'mart.rates', 'mart.steps']);
});

test.each([
  [{ sql: { connection: 'dw', query: 'TABLE ${var.schema}.t' } }, 'Write ${var:schema}'],
  [{ shell: 'echo "\\${var:schema}"' }, 'backslash'],
  [{ shell: 'psql -f q.sql' }, '${var:schema}'],
])('a push refuses a variable that would not be filled in: %j', async (task, advice) => {
  const { problems } = await refusalOf(
    server.push({ ...tasks({ a: task }), 'q.sql': 'TABLE ${var:schema}.t' }),
  );
  expect(problems[0].message).toContain(advice);
});
