import { msg } from '@daywheel/core/messages/message';
import { serializeMessage } from '@daywheel/core/messages/serialize';
import { exchange } from '@daywheel/engine/scheduling/dispatch/exchange';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

let server: ServedWorld;

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 06:00');
});

afterAll(() => server.close());

const daily = (pool: string, time = '07:00') => ({ schedule: { daily: time }, pool });
const workerOf = async (id: number, api = server.api) =>
  (await api.call('GET /workers')).find((one) => one.id === id)!;
const reserve = (pool: string, reservedFor: string[] | null) =>
  server.api.call('PUT /pools/:pool', { params: { pool }, body: { reservedFor } });

test('a reserved pool refuses what is new, runs nothing that was there, and keeps its limit', async () => {
  const { api, world } = server;
  await world.publish({ train: daily('gpu') }, { project: 'ml' });
  await world.publish({ early: daily('gpu'), late: daily('gpu', '20:00') });
  await world.at('2027-03-01 07:00');
  await api.call('PUT /pools/:pool', { params: { pool: 'gpu' }, body: { limit: 5 } });
  expect((await refusalOf(reserve('gpu', ['mll']))).message).toMatch(/mll.*Did you mean "ml"/);
  await reserve('gpu', ['ml']);
  expect(await api.call('GET /pools')).toMatchObject([{ name: 'gpu', limit: 5, reservedFor: ['ml'] }]);
  expect(await world.claim(10, 'gpu')).toMatchObject([{ task: 'train' }]);

  const cause = /The pool gpu is reserved for other projects/;
  const { problems } = await refusalOf(
    server.push({ 'a.yaml': 'tasks:\n  fresh: {shell: "true", pool: gpu}' }),
  );
  expect(problems).toMatchObject([{ task: 'fresh', file: 'a.yaml', message: expect.stringMatching(cause) }]);
  const params = { project: 'default', task: 'early' };
  const run = await refusalOf(api.call('POST /projects/:project/tasks/:task/run', { params, body: {} }));
  expect(run.message).toMatch(cause);
  const body = { task: 'early', ranges: [{ from: '2027-02-01', to: '2027-02-02' }] };
  const backfill = await refusalOf(api.call('POST /projects/:project/backfills', { params, body }));
  expect(backfill.message).toMatch(/^early: The pool gpu is reserved for other projects/);
  expect(await world.publish({ early: daily('gpu'), marker: { virtual: true, pool: 'gpu' } })).toMatchObject({
    unchanged: 1,
  });
  const outlook = async () => {
    const { id } = await world.instance('late', '03-01 20:00');
    return api.call('GET /instances/:instanceId/critical-path', { params: { instanceId: id } });
  };
  expect(JSON.stringify(await outlook())).toContain('"kind":"pool_reserved"');

  await reserve('gpu', null);
  expect(await world.claim(10, 'gpu')).toMatchObject([{ task: 'early' }]);
});

test("a reservation keeps out another project's workflow steps, backfills and tests of drafts", async () => {
  const { api, world } = server;
  const [project, pool] = ['guest', 'lab'];
  await world.publish({ owned: { pool } }, { project: 'ml' });
  const flow = { workflow: { text: '+a:\n  echo>: hi\n' }, pool };
  await world.publish({ flow, past: daily(pool, '23:00') }, { project });
  await api.call('POST /projects/:project/tasks', {
    params: { project },
    body: { name: 'draft', definition: { shell: 'true', pool } },
  });
  const testRun = () =>
    api.call('POST /projects/:project/tasks/:task/test-run', {
      params: { project, task: 'draft' },
      body: {},
    });
  await api.call('POST /projects/:project/tasks/:task/run', { params: { project, task: 'flow' }, body: {} });
  const [root] = await world.claim(1, pool);
  await testRun();
  await api.call('POST /projects/:project/backfills', {
    params: { project },
    body: { task: 'past', ranges: [{ from: '2027-02-01', to: '2027-02-01' }] },
  });

  await reserve(pool, ['ml']);
  expect((await refusalOf(testRun())).message).toMatch(/reserved for other projects/);
  await world.at(world.clock.now());
  const children = [{ name: '+a', config: { 'echo>': 'hi' }, exports: {}, after: [], sees: null }];
  const result = { reason: null, exitCode: null, message: null, code: null };
  const { claims } = await exchange(world.engine, {
    ...(await world.caller(pool)),
    results: [{ ...result, attemptId: root.attemptId, step: { unfolding: { children, limit: null } } }],
    freeCapacity: 10,
  });
  expect([claims, await world.claim(10, pool)]).toEqual([[], []]);

  await reserve(pool, null);
  const started = await world.claim(10, pool);
  expect(started.map(({ task }) => task).sort()).toEqual(['draft', 'flow', 'past']);
});

test('a missing container engine is shown with the worker, and before a task with an image is published', async () => {
  const { world, engine } = server;
  const id = await world.worker('bare');
  const gap = serializeMessage(msg('engine_turned_off'));
  await engine.query('UPDATE worker SET container_gap = $2 WHERE id = $1', [id, gap]);
  expect((await workerOf(id)).containerGap).toContain('--container-engine');
  const { changes } = await world.publish(
    { boxed: { image: 'alpine', pool: 'bare' }, unboxed: { pool: 'bare' } },
    { dryRun: true },
  );
  expect(changes).toMatchObject([
    { task: 'boxed', notes: [expect.stringContaining('No worker of the pool bare can run containers')] },
    { task: 'unboxed', notes: [] },
  ]);
});

test("a project's administrator sees its limit and cannot lift it, and the change is in its audit log", async () => {
  const { api, world } = server;
  await world.publish({ one: daily('team', '08:00'), two: daily('team', '08:00') }, { project: 'team' });
  await world.at('2027-03-01 08:00');
  const own = (await server.addUser('lead', { team: 'admin' })).api;
  const params = { project: 'team' };
  await api.call('PUT /projects/:project/limit', { params, body: { limit: 1 } });
  const lift = own.call('PUT /projects/:project/limit', { params, body: { limit: null } });
  expect((await refusalOf(lift)).status).toBe(403);
  await world.claim(10, 'team');
  expect(await own.call('GET /project-limits')).toEqual([
    { project: 'team', limit: 1, running: 1, queued: 1, unlimitedIn: [] },
  ]);
  expect((await own.call('GET /projects/:project/audit', { params, query: {} })).items).toContainEqual(
    expect.objectContaining({ user: 'admin', status: 204, target: expect.objectContaining({ limit: 1 }) }),
  );
  const unknown = api.call('PUT /projects/:project/limit', {
    params: { project: 'nope' },
    body: { limit: 1 },
  });
  expect((await refusalOf(unknown)).status).toBe(404);
});

test('a drained or silent worker is no capacity, and shows what it holds to those who may see it', async () => {
  const { api, world, engine } = server;
  await world.publish({ long: daily('etl', '09:00') });
  await world.at('2027-03-01 09:00');
  await world.claim(1, 'etl');
  const params = { workerId: await world.worker('etl') };
  const capacity = async () => (await api.call('GET /pools')).find(({ name }) => name === 'etl')!.capacity;

  await api.call('POST /workers/:workerId/drain', { params });
  expect(await workerOf(params.workerId)).toMatchObject({ state: 'draining', instances: [{ task: 'long' }] });
  const outsider = (await server.addUser('outsider')).api;
  expect(await workerOf(params.workerId, outsider)).toMatchObject({ running: 1, instances: [] });
  expect(await capacity()).toBe(0);
  await api.call('POST /workers/:workerId/resume', { params });
  expect(await capacity()).toBe(16);

  await engine.query(
    "UPDATE worker SET seen_at = now() - interval '21 seconds', lease_until = '2099-01-01T00:00Z' WHERE id = $1",
    [params.workerId],
  );
  expect(await workerOf(params.workerId)).toMatchObject({
    state: 'silent',
    givenUpAt: '2099-01-01T00:00:00+00:00',
  });
  expect(await capacity()).toBe(0);
});

test('a worker token lists its workers, opens nothing in the API, and stays revoked', async () => {
  const { api, world, engine } = server;
  const { id, token } = await api.call('POST /worker-tokens', { body: { pool: 'far' } });
  expect((await refusalOf(server.clientWith(token).call('GET /workers'))).status).toBe(401);
  expect(await api.call('GET /pools')).toContainEqual(expect.objectContaining({ name: 'far', workers: 0 }));
  const workerId = await world.worker('far');
  await engine.query('UPDATE worker SET token_id = $1 WHERE id = $2', [id, workerId]);
  const listed = await api.call('GET /worker-tokens');
  expect(listed).toMatchObject([
    { id, name: 'far', createdBy: 'admin', workers: [{ id: workerId, running: 0 }] },
  ]);
  expect(JSON.stringify([listed, await api.call('GET /audit', { query: {} })])).not.toContain(token);

  await api.call('DELETE /worker-tokens/:tokenId', { params: { tokenId: id } });
  expect(await api.call('GET /worker-tokens')).toEqual([]);
  expect((await workerOf(workerId)).state).toBe('revoked');
  expect((await refusalOf(api.call('POST /workers/:workerId/resume', { params: { workerId } }))).status).toBe(
    409,
  );
});

test("a connection's limit shows in the list, in why, in the forecast and among what needs attention", async () => {
  const { api, world } = server;
  const params = { project: 'loads', connection: 'dw' };
  const load = { ...daily('loads', '23:50'), sql: { connection: 'dw', query: 'SELECT 1' } };
  await world.publish(
    {
      one: load,
      two: { ...daily('loads', '23:50'), checks: [{ connection: 'dw', table: 't', min_rows: 1 }] },
    },
    params,
  );
  const setLimit = (limit: number | null) =>
    api.call('PUT /projects/:project/connections/:connection/limit', { params, body: { limit } });
  expect((await refusalOf(setLimit(1))).status).toBe(404);
  const settings = { type: 'postgres', host: 'db.invalid', user: 'etl' } as const;
  await api.call('PUT /projects/:project/connections/:connection', { params, body: { settings } });
  await setLimit(1);
  await world.at('2027-03-01 23:50');
  const [running, ...others] = await world.claim(10, 'loads');
  expect(others).toEqual([]);
  expect(await api.call('GET /projects/:project/connections', { params })).toMatchObject([
    { limit: 1, running: 1 },
  ]);

  const waiting = { instanceId: (await world.instance('two', '03-01 23:50')).id };
  expect((await api.call('GET /instances/:instanceId/why', { params: waiting })).reasons).toMatchObject([
    {
      kind: 'connection_limit',
      text: expect.stringContaining('its connection dw is at its limit of 1 attempt'),
      holders: [{ id: running.id }],
      remedies: [{ command: expect.stringContaining('connection set dw --limit 2') }],
    },
  ]);
  await setLimit(0);
  const outlook = await api.call('GET /instances/:instanceId/critical-path', { params: waiting });
  const attention = await api.call('GET /projects/:project/attention', { params });
  for (const answer of [outlook, attention])
    expect(JSON.stringify(answer)).toContain('"kind":"connection_limit"');

  await api.call('DELETE /projects/:project/connections/:connection', { params });
  expect(await world.claim(10, 'loads')).toMatchObject([{ task: 'two' }]);
});
