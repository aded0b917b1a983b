import type { QueryOf } from '@daywheel/core/api/client';
import { routes } from '@daywheel/core/api/routes';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

let server: ServedWorld;
const params = { project: 'default' };

// Published at 20:30 on a Monday. By 02:40 on Tuesday the hourly loads have run, but for the last, which failed.
beforeAll(async () => {
  server = await createServedWorld('2027-03-01 20:30');
  const { world } = server;
  await world.publish({
    load: { schedule: { hourly: '35:00' }, owner: '=cmd()', tags: ['raw'], outputs: ['dw.orders'] },
    weekly: { schedule: { weekly: 'sun,01:00' } },
    report: {
      schedule: { daily: '02:00' },
      depends_on: [{ task: 'load', offset: '-1d' }, 'weekly'],
      owner: 'ada',
    },
    ended: { schedule: { daily: '02:00', end: '2027-01-01' } },
    by_hand: {},
  });
  await world.publish(
    { mail: { schedule: { daily: '03:00' }, depends_on: 'default/report' } },
    { project: 'crm' },
  );
  await world.publish({ archive: { schedule: { daily: '04:00' }, depends_on: 'mail' } }, { project: 'crm' });
  for (const time of ['2027-03-01 23:40', '2027-03-02 01:40']) {
    await world.at(time);
    await world.drain();
  }
  await world.at('2027-03-02 02:40');
  await world.drain(['load']);
});
afterAll(() => server.close());

/** Also holds the answer to the schema that the API documents. */
const get: ServedWorld['api']['call'] = async (key, ...input) => {
  const answer = await server.api.call(key, ...input);
  expect(routes[key].response.parse(answer)).toEqual(answer);
  return answer;
};

const instances = (query: QueryOf<'GET /projects/:project/instances'>) =>
  get('GET /projects/:project/instances', { params, query });

test('the list of tasks tells what ran and what comes next', async () => {
  const { items, total } = await get('GET /projects/:project/tasks', { params, query: { limit: 3 } });
  expect(total).toBe(5);
  expect(items).toMatchObject([
    { name: 'by_hand', frequency: null, nextRun: null, scheduleEnded: false },
    { name: 'ended', nextRun: null, scheduleEnded: true },
    { name: 'load', frequency: 'hour', nextRun: '2027-03-02T03:35:00+08:00' },
  ]);
  expect(items[2]!.recent.map(({ state }) => state)).toEqual([...Array(6).fill('succeeded'), 'failed']);
  expect(await get('GET /projects/:project/task-labels', { params })).toEqual({
    owners: ['=cmd()', 'ada'],
    tags: ['raw'],
  });
  expect(
    await get('GET /projects/:project/tasks/:task', { params: { ...params, task: 'report' } }),
  ).toMatchObject({
    upstreams: [{ name: 'load' }, { name: 'weekly' }],
    downstreams: [{ project: 'crm', name: 'mail' }],
  });
});

test.each([
  [{ search: '_' }, ['by_hand']],
  [{ search: 'LOA' }, ['load']],
  [{ tag: 'raw' }, ['load']],
  [{ owner: 'ada' }, ['report']],
  [{ frequency: 'on_demand' }, ['by_hand']],
  [{ state: ['offline'] }, []],
])('tasks are filtered by %j', async (query, names) => {
  const { items } = await get('GET /projects/:project/tasks', { params, query });
  expect(items.map(({ name }) => name)).toEqual(names);
});

test('a task is found by its output', async () => {
  expect(await get('GET /task-search', { query: { search: 'orders' } })).toMatchObject([
    { name: 'load', output: 'dw.orders' },
  ]);
});

test('the task graph is bounded, expands on demand, and stops at a project that the user is not in', async () => {
  const names = async (query: object, api = server.api) => {
    const { nodes, truncated } = await api.call('GET /projects/:project/task-graph', { params, query });
    return [nodes.map(({ name, more }) => name + (more ? '+' : '')).join(' '), truncated];
  };
  const report = await server.world.taskId('report');
  expect(await names({ around: 'load', depth: 1 })).toEqual(['load report+', false]);
  expect(await names({ around: 'load', depth: 1, expand: [report] })).toEqual([
    'load weekly report mail+',
    false,
  ]);
  expect(await names({ limit: 2 })).toEqual(['load+ weekly+', true]);
  const { api } = await server.addUser('graph', { default: 'viewer' });
  expect(await names({ around: 'report', depth: 9 }, api)).toEqual(['load weekly report mail', false]);
  expect((await get('GET /projects/:project/task-graph', { params })).edges).toHaveLength(2);
});

test.each([
  {},
  { task: 'load' },
  { search: 'o' },
  { order: 'oldest' },
  { state: ['waiting', 'succeeded', 'failed'] },
])('pages of instances with %j join up to the whole list', async (query) => {
  const all = (await instances(query)).items;
  const paged = [];
  for (let after: string | null | undefined; after !== null;) {
    const page = await instances({ ...query, after, limit: 7 });
    paged.push(...page.items);
    after = page.next;
  }
  expect(all.length).toBeGreaterThan(27);
  expect(paged).toEqual(all);
  const times = all.map(({ planTime }) => Date.parse(planTime));
  expect(times).toEqual(times.toSorted((a, b) => ('order' in query ? a - b : b - a)));
});

test.each([
  [{ from: '2027/3/1', to: '2027-03-01' }, 4],
  [{ from: '2027-03-02', tag: 'raw' }, 24],
  [{ state: ['failed', 'succeeded'] }, 7],
  [{ from: '2027-03-02', tag: 'raw', state: ['waiting', 'running'] }, 21],
  [{ owner: 'ada' }, 1],
  [{ kind: ['manual'] }, 0],
])('instances are filtered by %j', async (query, count) => {
  expect((await instances(query)).items).toHaveLength(count);
  expect(await get('GET /projects/:project/instances/count', { params, query })).toEqual({
    count,
    capped: false,
  });
});

test('a task that does not exist, or a cursor that is none, is refused', async () => {
  expect((await refusalOf(instances({ task: 'laod' }))).status).toBe(404);
  expect((await refusalOf(instances({ after: '2027-13-45_1_1' }))).status).toBe(400);
});

test('in an export, a formula stays text', async () => {
  const response = await server.api.open('GET /projects/:project/instances/export', {
    params,
    query: { state: ['failed'] },
  });
  const [header, row, end] = (await response.text()).split('\r\n');
  expect([header, end]).toEqual([expect.stringMatching(/^"id","project","task"/), '']);
  expect(row).toMatch(/"load","scheduled","failed","exit_code","2027-03-02T02:35:00\+08:00".*,"'=cmd\(\)"$/);
});

test('an instance shows its missing upstream slots, and an upstream with nothing to wait for', async () => {
  const instanceId = (await server.world.instance('report', '03-02 02:00')).id;
  const { upstreams } = await get('GET /instances/:instanceId', { params: { instanceId } });
  expect(upstreams).toMatchObject([
    { task: 'load', total: 24, unmet: 20, missing: 20 },
    { task: 'weekly', total: 0, slots: [] },
  ]);
  const graph = (query: object) => get('GET /instances/:instanceId/graph', { params: { instanceId }, query });
  const { nodes, edges } = await graph({});
  expect(nodes).toMatchObject([
    { key: 'centre', task: 'report', more: false },
    { task: 'load', states: { succeeded: 4 }, missing: 20, more: false },
    { task: 'mail', states: { waiting: 1 }, more: true },
  ]);
  expect(edges).toEqual([
    { from: nodes[1]!.key, to: 'centre' },
    { from: 'centre', to: nodes[2]!.key },
  ]);
  expect((await graph({ expand: [nodes[2]!.key] })).nodes.at(-1)).toMatchObject({ task: 'archive' });
});

test("the day's summary counts states and completions, beside the usual day's", async () => {
  const day = await get('GET /projects/:project/day', { params });
  expect(day).toMatchObject({
    date: '2027-03-02',
    total: 25,
    states: { succeeded: 2, failed: 1, waiting: 22 },
  });
  expect(day.completions.slice(6).map(({ count }) => count)).toEqual([0, 2, 2, 2, 2, 2]);
  expect((await get('GET /projects/:project/day/usual', { params })).slice(-3)).toEqual([
    { at: '2027-03-02T23:30:00+08:00', count: 0 },
    { at: '2027-03-02T23:45:00+08:00', count: 4 },
    { at: '2027-03-03T00:00:00+08:00', count: 4 },
  ]);
});

test('the grid has a cell for each task and day', async () => {
  const query = { from: '2027-03-01', to: '2027-03-02', offset: 2, limit: 2 };
  expect((await get('GET /projects/:project/grid', { params, query })).rows).toMatchObject([
    { task: 'load', cells: [{ states: { succeeded: 4 }, instanceId: null }, { states: { failed: 1 } }] },
    {
      task: 'report',
      cells: [{ instanceId: null }, { states: { waiting: 1 }, instanceId: expect.any(Number) }],
    },
  ]);
});

test('an instance shows its attempts and history, and says that a newer version exists', async () => {
  await server.world.publish({ load: { shell: 'fixed', schedule: { hourly: '35:00' } } });
  const instanceId = (await server.world.instance('load', '03-02 02:35')).id;
  const instance = await get('GET /instances/:instanceId', { params: { instanceId } });
  expect(instance).toMatchObject({
    version: 1,
    newerVersion: 2,
    attemptList: [{ number: 1, exitCode: 1, worker: 'test' }],
  });
  expect(instance.history.map(({ state }) => state).slice(-2)).toEqual(['running', 'failed']);
});

test('a filter that takes many tasks gives the same pages and count', async () => {
  const many = { params: { project: 'many' } };
  const tasks = Array.from({ length: 130 }, (_, n) => [
    `t${n}`,
    { schedule: { daily: `${n % 2 ? 20 : 21}:00` }, effective: 'immediate', owner: n < 120 ? 'ada' : 'bo' },
  ]);
  await server.world.publish(Object.fromEntries(tasks), many.params);
  for (const query of [{ owner: 'ada' }, { owner: 'ada', state: ['waiting' as const] }]) {
    const first = await get('GET /projects/:project/instances', { ...many, query: { ...query, limit: 70 } });
    const rest = await get('GET /projects/:project/instances', {
      ...many,
      query: { ...query, after: first.next!, limit: 70 },
    });
    const hours = [...first.items, ...rest.items].map(({ planTime }) => planTime.slice(11, 13));
    expect(hours).toEqual([...Array(60).fill('21'), ...Array(60).fill('20')]);
    expect((await get('GET /projects/:project/instances/count', { ...many, query })).count).toBe(120);
  }
});

test('an instance with many upstreams lists the first, and counts the rest', async () => {
  const depends_on = Array.from({ length: 130 }, (_, n) => `t${n}`);
  const daily = { schedule: { daily: '23:00' } };
  const tasks = Object.fromEntries(depends_on.map((name) => [name, daily]));
  await server.world.publish({ ...tasks, foot: { ...daily, depends_on } }, { project: 'wide' });
  const [{ id }] = await server.world.instances('foot');
  const { upstreams, upstreamCount } = await get('GET /instances/:instanceId', {
    params: { instanceId: id },
  });
  expect([upstreams.length, upstreamCount]).toEqual([100, 130]);
});

test('a task that is only a draft is found by its labels too', async () => {
  const crm = { project: 'crm' };
  const body = { name: 'idea', definition: { shell: 'true', owner: 'eve', tags: ['new'] } };
  await server.api.call('POST /projects/:project/tasks', { params: crm, body });
  expect(await get('GET /projects/:project/task-labels', { params: crm })).toEqual({
    owners: ['eve'],
    tags: ['new'],
  });
  const { items } = await get('GET /projects/:project/tasks', { params: crm, query: { tag: 'new' } });
  expect(items.map(({ name }) => name)).toEqual(['idea']);
});
