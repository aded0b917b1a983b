import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

let server: ServedWorld;

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 05:00');
});
afterAll(() => server.close());

const TASK = '/projects/:project/tasks/:task';
const LOADS =
  '\uFEFF# Nightly loads\r\ntasks:\r\n  load: { shell: ./load.sh, schedule: { daily: 7:00 } } # early\r\n';
const FOLDER = {
  'etl/loads.yaml': LOADS,
  'etl/load.sh': '#!/bin/sh\necho one\n',
  'reports.yml': '# 报表\ntasks:\n  报表: { shell: echo, schedule: { daily: 8:00 }, depends_on: load }\n',
  'flow.dig': '+a:\n  echo>: hi\n',
};

async function pull(project: string) {
  const { files } = await server.api.call('GET /projects/:project/files', { params: { project } });
  return Object.fromEntries(
    files.map(({ path, content }) => [path, Buffer.from(content, 'base64').toString()]),
  );
}

async function edit(project: string, task: string, changes: object) {
  const params = { project, task };
  const { draft, revision: seen } = await server.api.call(`GET ${TASK}`, { params });
  const body = { revision: seen, definition: { ...draft, ...changes } };
  const { revision } = await server.api.call(`PUT ${TASK}/draft`, { params, body });
  return server.api.call(`POST ${TASK}/publish`, { params, body: { revision } });
}

test('a dry run or a refused push leaves nothing behind, not even its project', async () => {
  expect((await server.push(FOLDER, { project: 'new', dryRun: true })).changes).toHaveLength(3);
  const misspelt = { ...FOLDER, 'z.yaml': 'tasks:\n  z:\n    shell: x\n    shedule: {daily: 7:00}' };
  expect((await refusalOf(server.push(misspelt, { project: 'new' }))).problems).toMatchObject([
    { file: 'z.yaml', line: 4, message: expect.stringContaining('"schedule"') },
  ]);
  await refusalOf(server.push({ 'reports.yml': FOLDER['reports.yml'] }, { project: 'new' }));
  expect(await server.api.call('GET /projects')).toMatchObject([{ name: 'default' }]);
});

test.each(['../x', '/etc/x', 'a//b', 'a/./b', 'a\0', 'flow.dig/x'])(
  'a push with the path %j is refused',
  async (path) => {
    expect((await refusalOf(server.push({ ...FOLDER, [path]: 'x' }))).status).toBe(400);
  },
);

test('a folder without tasks is refused, so a prune of the wrong folder takes nothing offline', async () => {
  expect((await refusalOf(server.push({ 'notes.txt': 'x' }, { prune: true }))).message).toMatch(/no tasks/);
});

test('a pull gives back each file as pushed until one of its tasks is edited', async () => {
  const project = 'pulled';
  await server.push(FOLDER, { project });
  expect(await pull(project)).toEqual(FOLDER);

  await edit(project, '报表', { owner: 'finance' });
  await server.api.call('POST /projects/:project/tasks', {
    params: { project },
    body: { name: 'typed', definition: { virtual: true } },
  });
  await edit(project, 'typed', {});
  const pulled = await pull(project);
  expect(pulled['etl/loads.yaml']).toBe(LOADS);
  expect(pulled['reports.yml']).toContain('owner: finance');
  expect(pulled['console-tasks.yaml']).toContain('typed:');
  // The task from the console has moved into a file.
  expect((await server.push(pulled, { project })).changes).toMatchObject([{ task: 'typed' }]);
  expect(await pull(project)).toEqual(pulled);
});

const MANY = {
  'etl/jobs.yaml': `timezone: Europe/Berlin
tasks:
  ods_\${table}:
    for_each: { table: [orders, refunds, 007] }
    shell: echo \${table}
    schedule: { daily: '01:00' }
    tags: [ods]
  \${name}:
    for_each_file: models/*.sql
    sql: { connection: warehouse, file: '\${file}' }
    schedule: { daily: '02:00' }
    depends_on: [{ tag: ods }]
  sales: { workflow: ../flow.dig, pool: big, schedule: { daily: '03:00' }, depends_on: [a] }
`,
  'etl/models/a.sql': 'SELECT 1',
  'etl/models/b.sql': 'SELECT 2',
  'flow.dig': FOLDER['flow.dig'],
};
const ODS = 'etl/jobs.yaml: ods_${table}';

test('what a pull gives of a for_each pushes with no change, also after one of its tasks was edited', async () => {
  const project = 'expanded';
  await server.push(MANY, { project });
  expect(await pull(project)).toEqual(MANY);
  await edit(project, 'b', { owner: 'finance' });
  const pulled = await pull(project);
  expect(pulled['etl/jobs.yaml']).toMatch(/for_each:[^]*owner: finance[^]*workflow: ..\/flow.dig/);
  expect(await server.push(pulled, { project, prune: true })).toMatchObject({ changes: [], unchanged: 6 });
  const { items } = await server.api.call('GET /projects/:project/tasks', { params: { project } });
  expect(items.map(({ family }) => family)).toEqual([null, null, ODS, ODS, ODS, null]);
});

test('a pull names a workflow in a task file once it has settings that its own file cannot hold', async () => {
  const project = 'flows';
  await server.push({ 'x/flow.dig': `schedule:\n  daily>: 07:00:00\n${FOLDER['flow.dig']}` }, { project });
  await edit(project, 'flow', { pool: 'big', schedule: undefined });
  const pulled = await pull(project);
  expect(pulled['x/console-tasks.yaml']).toContain('workflow: flow.dig');
  const [{ before, after }, ...others] = (await server.push(pulled, { project })).changes;
  expect([after, others]).toEqual([before, []]);
  expect(await pull(project)).toEqual(pulled);
});

test('the tasks of one for_each fold into one row and one node', async () => {
  const params = { project: 'folded' };
  await server.push(MANY, params);
  const pause = { operation: 'pause' as const, filter: { family: ODS }, except: ['ods_orders'] };
  await server.api.call('POST /projects/:project/task-operations', { params, body: pause });
  expect(
    await server.api.call('GET /projects/:project/tasks', { params, query: { fold: true, offset: 1 } }),
  ).toMatchObject({
    total: 6,
    rows: 3,
    items: [
      {
        family: ODS,
        fold: { count: 3, states: { paused: 2, scheduling: 1 }, alikeIn: ['type', 'schedule', 'owner'] },
      },
      { name: 'sales' },
    ],
  });
  const graph = async (query: object) => {
    const { nodes, edges, truncated } = await server.api.call('GET /projects/:project/task-graph', {
      params,
      query: { fold: true, ...query },
    });
    return [nodes.map(({ name, fold }) => fold?.count ?? name), edges.length, truncated];
  };
  expect(await graph({ limit: 3 })).toEqual([[3, 2, 'sales'], 2, false]);
  expect(await graph({ around: 'a' })).toEqual([[3, 'a', 'sales'], 2, false]);
  expect(await graph({ around: 'b', unfold: [ODS], limit: 3 })).toEqual([
    ['ods_orders', 'ods_refunds', 'b'],
    2,
    true,
  ]);
});

test('of two people who edit one draft, the second is told, and so is one whose task was pushed meanwhile', async () => {
  const params = { project: 'default', task: 'shared' };
  const definition = { shell: 'one' };
  const { revision } = await server.api.call('POST /projects/:project/tasks', {
    params,
    body: { name: 'shared', definition },
  });
  const save = (shell: string, revision: number) =>
    server.api.call(`PUT ${TASK}/draft`, { params, body: { revision, definition: { shell } } });
  const results = await Promise.allSettled([save('two', revision), save('three', revision)]);
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(
    (await refusalOf(server.api.call(`POST ${TASK}/publish`, { params, body: { revision } }))).status,
  ).toBe(409);

  await server.push({ 'a.yaml': 'tasks: {shared: {shell: pushed}}' });
  expect((await refusalOf(save('four', revision + 1))).status).toBe(409);
  await server.api.call(`DELETE ${TASK}/draft`, { params, body: { revision: revision + 2 } });
  expect(await server.api.call(`GET ${TASK}`, { params })).toMatchObject({
    hasDraft: false,
    draft: { shell: 'pushed' },
  });
  expect(await (await server.api.open(`GET ${TASK}/export`, { params })).text()).toBe(
    'tasks:\n  shared:\n    shell: pushed\n',
  );
  expect((await refusalOf(server.api.call(`DELETE ${TASK}`, { params }))).status).toBe(409);
});

test("a draft is checked, runs for a developer only, and is deleted with its runs once they've ended", async () => {
  const params = { project: 'default', task: 'sketch' };
  const create = (definition: object) =>
    server.api.call('POST /projects/:project/tasks', { params, body: { name: 'sketch', definition } });
  expect((await refusalOf(create({ shell: 'x', timeout: 'soon' }))).problems).toMatchObject([
    { path: ['timeout'] },
  ]);
  await create({ shell: 'x', tags: ['t'], schedule: { hourly: '5:00' } });
  expect(await server.api.call(`GET ${TASK}`, { params })).toMatchObject({
    state: 'draft',
    type: 'shell',
    frequency: 'hour',
    tags: ['t'],
  });

  const operator = await server.addUser('operator', { default: 'operator' });
  expect((await refusalOf(operator.api.call(`POST ${TASK}/run`, { params }))).status).toBe(409);
  const { id: instanceId } = await server.api.call(`POST ${TASK}/run`, {
    params,
    body: { time: '2027/1/5 7:00' },
  });
  const show = () => server.api.call('GET /instances/:instanceId', { params: { instanceId } });
  expect(await show()).toMatchObject({
    kind: 'manual',
    version: null,
    planTime: '2027-01-05T07:00:00+08:00',
  });
  expect((await refusalOf(server.api.call(`DELETE ${TASK}`, { params }))).message).toMatch(/has not ended/);
  await server.world.drain();
  await server.api.call(`DELETE ${TASK}`, { params });
  expect((await refusalOf(show())).status).toBe(404);
});

test('rolling back publishes the old code with its old files, at once', async () => {
  const params = { project: 'rolled', task: 'load' };
  const first = { 'etl/loads.yaml': LOADS, 'etl/load.sh': 'one' };
  await server.push(first, params);
  await server.push({ 'etl/loads.yaml': LOADS.replace('7:00', '9:00'), 'etl/load.sh': 'two' }, params);
  const { changes } = await server.api.call(`POST ${TASK}/versions/:versionNumber/roll-back`, {
    params: { ...params, versionNumber: 1 },
  });
  expect(changes).toMatchObject([{ effective: 'immediate', keepOldCode: { count: 0 } }]);

  const { items } = await server.api.call(`GET ${TASK}/versions`, { params });
  expect(items.map(({ number, current }) => [number, current])).toEqual([
    [3, true],
    [2, false],
    [1, false],
  ]);
  const { yaml } = await server.api.call(`GET ${TASK}/versions/:versionNumber`, {
    params: { ...params, versionNumber: 3 },
  });
  expect(yaml).toContain('07:00:00');
  expect((await pull('rolled'))['etl/load.sh']).toBe('one');
  expect((await server.api.call(`GET ${TASK}/history`, { params }))[0]).toMatchObject({
    comment: 'Rolled back to version 1',
  });
});

test("a new generation time applies to tonight's generation", async () => {
  await server.world.publish({ nightly: { schedule: { daily: '23:00' } } });
  await server.api.call('PATCH /projects/:project', {
    params: { project: 'default' },
    body: { generateAt: '6:00' },
  });
  await server.world.at('2027-03-01 05:59');
  expect(await server.world.states('nightly')).toHaveLength(1);
  await server.world.at('2027-03-01 06:00');
  expect(await server.world.states('nightly')).toHaveLength(2);
});
