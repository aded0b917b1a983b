import type { BodyOf } from '@daywheel/core/api/client';
import { ValueSources } from '@daywheel/core/parameters/value-sources';
import { MINUTE, SECOND } from '@daywheel/core/time/duration';
import { deleteChange } from '@daywheel/engine/features/archive/delete';
import { releasedFiles } from '@daywheel/engine/features/archive/released-files';
import { summarize } from '@daywheel/engine/features/trends/duty';
import { pushing } from '@daywheel/engine/features/projects/push';
import { IN_PLACE_ITEMS } from '@daywheel/engine/runtime/changes/snapshot';
import { upstreamSources } from '@daywheel/engine/lifecycle/values/sources';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

let server: ServedWorld;

beforeAll(async () => {
  server = await createServedWorld('2027-03-10 00:00');
});
afterAll(() => server.close());
afterEach(() => jest.restoreAllMocks());

const job = (more = {}) => ({
  shell: 'sh run.sh',
  schedule: { cron: '0 2,14 * * *' },
  timezone: 'Asia/Shanghai',
  effective: 'immediate',
  ...more,
});

function push(project: string, tasks: Record<string, object>, files = {}, options = {}) {
  return server.push(
    { 'tasks.yaml': JSON.stringify({ tasks }), 'run.sh': 'true', ...files },
    { project, ...options },
  );
}

type Deed = 'archive' | 'restore' | 'delete' | 'rename';

function act<D extends Deed>(
  deed: D,
  project: string,
  body = {} as BodyOf<`POST /projects/:project/${D}`>,
  api = server.api,
) {
  return api.call(`POST /projects/:project/${deed}` as 'POST /projects/:project/delete', {
    params: { project },
    body,
  });
}

async function states(project: string) {
  const { items } = await server.api.call('GET /projects/:project/tasks', {
    params: { project },
    query: { state: ['scheduling', 'paused', 'offline'] },
  });
  return Object.fromEntries(items.map(({ name, state }) => [name, state]));
}

const backfill = (project: string, task: string, more = {}) =>
  server.api.call('POST /projects/:project/backfills', {
    params: { project },
    body: { task, ranges: [{ from: '2027-03-01', to: '2027-03-02' }], ...more },
  });

const run = (project: string, task: string) =>
  server.api.call('POST /projects/:project/tasks/:task/run', { params: { project, task }, body: {} });

const audit = async (project: string) =>
  (await server.api.call('GET /projects/:project/audit', { params: { project }, query: {} })).items.map(
    ({ route }) => route,
  );

/** How many rows each table has. */
async function census() {
  const tables = await server.engine.query<{ name: string }>(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'",
  );
  const rows = await server.engine.query<{ name: string; count: number }>(
    tables.map(({ name }) => `SELECT '${name}' AS name, count(*) FROM "${name}"`).join(' UNION ALL '),
  );
  return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
}

/** Tables that belong to the installation, whatever projects it has. */
const SHARED = `account audit_entry change credential request_key worker pool pool_turn log_object`.split(
  ' ',
);

test('a deleted project leaves no row in any table, even if a turn fails, and its namesake inherits nothing', async () => {
  const { world, engine, api } = server;
  await push('kept', { shares: { shell: 'sh run.sh' } });
  for await (const _ of summarize(engine));
  const before = await census();

  const params = { project: 'gone' };
  await push(
    'gone',
    {
      load: job({ outputs: ['sales.orders'], depends_on_previous: true }),
      'part_${n}': job({ for_each: { n: [1, 2] }, depends_on: 'load' }),
      feed: { ...job(), shell: undefined, external: true },
    },
    { 'private.txt': 'only here' },
  );
  await server.addUser('member', { gone: 'developer' });
  await api.call('PUT /projects/:project/secrets/:secret', {
    params: { ...params, secret: 'pg.password' },
    body: { value: 'hunter22' },
  });
  await api.call('PUT /projects/:project/channels/:channel', {
    params: { ...params, channel: 'ops' },
    body: { settings: { type: 'webhook' }, url: `${server.url}/healthz` },
  });
  await api.call('PUT /projects/:project/calendars/:calendar', {
    params: { ...params, calendar: 'cn' },
    body: { weekend: [0, 6], days: [], revision: 0 },
  });
  await api.call('PUT /pools/:pool', { params: { pool: 'own' }, body: { reservedFor: ['gone'] } });
  await api.call('POST /projects/:project/tasks', {
    params,
    body: { name: 'sketch', definition: { shell: 'true' } },
  });
  await api.call('POST /projects/:project/tasks/:task/signal', {
    params: { ...params, task: 'feed' },
    body: { time: '2027-03-10 14:00' },
  });
  await api.call('PUT /projects/:project/variables/:variable', {
    params: { ...params, variable: 'bucket' },
    body: { value: 'b' },
  });
  await api.call('PUT /projects/:project/groups', { params, body: { group: 'team', role: 'viewer' } });
  await api.call('POST /projects/:project/service-accounts', {
    params,
    body: { name: 'ci', role: 'developer' },
  });
  const { token } = await api.call('POST /projects/:project/service-accounts/:service/tokens', {
    params: { ...params, service: 'ci' },
    body: { name: 'ci' },
  });
  await backfill('gone', 'load');
  await run('gone', 'load');
  await world.at('2027-03-10 02:00');
  const claims = await world.claim();
  await world.at('2027-03-10 02:01');
  await world.finish(claims, null, { values: '{"n":1}' });
  await world.drain(['part_1']);
  for await (const _ of summarize(engine));
  await api.call('GET /code-search', { query: { search: 'only here' } });
  await engine.query("INSERT INTO log_chunk SELECT id, n, 'x' FROM attempt, generate_series(0, 60) n");
  await engine.query("INSERT INTO log_object SELECT min(id), 100, 1, false, 's3://logs', 'key' FROM attempt");
  const [{ id: projectId }] = await engine.query<{ id: number }>(
    "SELECT id FROM project WHERE name = 'gone'",
  );
  const full = await census();
  for (const table of [
    'alert',
    'dependency',
    'instance_value',
    'external_signal',
    'code_piece',
    'task_table',
    'task_family',
    'trend_series',
    'trend_rank',
    'trend_load',
  ])
    expect([table, full[table] > before[table]]).toEqual([table, true]);

  expect((await refusalOf(act('delete', 'gone'))).message).toMatch(/Archive gone first/);
  await act('archive', 'gone');
  const { fingerprint, effects } = await act('delete', 'gone', { dryRun: true });
  expect(effects[0]).toContain(`5 tasks and ${full.instance} instances`);
  const carryOut = deleteChange.carryOut.bind(deleteChange);
  let turns = 0;
  jest.spyOn(engine.log, 'error').mockImplementation(() => {});
  jest.spyOn(deleteChange, 'carryOut').mockImplementation(async (...args) => {
    const rest = await carryOut(...args);
    if (++turns === 3) throw new Error('The server dies before it commits.');
    return rest;
  });
  await act('delete', 'gone', { fingerprint });
  for (const duty = releasedFiles(); (await duty.run(engine)) === 0;);
  await api.call('GET /code-search', { query: { search: 'only here' } });

  const after = await census();
  const own = (counts: object) =>
    Object.entries(counts).filter(([table]) => ![...SHARED, 'code_piece', 'code_index'].includes(table));
  expect(own(after)).toEqual(own(before));
  const columns = await engine.query<{ name: string }>(
    "SELECT table_name AS name FROM information_schema.columns WHERE table_schema = 'public' AND column_name = 'project_id' AND table_name <> 'audit_entry'",
  );
  const naming = columns.map(({ name }) => `SELECT '${name}' FROM "${name}" WHERE project_id = $1`);
  expect(await engine.query(naming.join(' UNION '), [projectId])).toEqual([]);
  expect(await engine.query('SELECT is_removed FROM log_object')).toEqual([{ is_removed: true }]);
  expect(await engine.query("SELECT project_ids FROM pool WHERE name = 'own'")).toEqual([
    { project_ids: [] },
  ]);
  const { files } = await api.call('GET /projects/:project/files', { params: { project: 'kept' } });
  expect(files.map(({ path }) => path)).toContain('run.sh');

  await push('gone', { again: { shell: 'true' } });
  expect((await refusalOf(server.clientWith(token).call('GET /projects'))).status).toBe(401);
  expect(await audit('gone')).toEqual(['POST /projects/:project/push']);
  const { items } = await api.call('GET /audit', { query: {} });
  expect(items).toContainEqual(
    expect.objectContaining({ project: 'gone', route: 'POST /projects/:project/delete', status: 200 }),
  );
});

test('an archive stops all that is to run, takes no more, and a restore brings the tasks back as they were', async () => {
  const { world, api } = server;
  await world.at('2027-03-10 02:30');
  await push('shop', { sell: job(), rest: job(), old: job() });
  const operate = (operation: 'pause' | 'offline', task: string) =>
    api.call('POST /projects/:project/task-operations', {
      params: { project: 'shop' },
      body: { operation, tasks: [task] },
    });
  await operate('pause', 'rest');
  await operate('offline', 'old');
  await run('shop', 'sell');
  await world.claim();
  const stale = await act('archive', 'shop', { dryRun: true });
  const { id } = (await backfill('shop', 'sell')) as { id: number };
  expect((await refusalOf(act('archive', 'shop', { fingerprint: stale.fingerprint }))).status).toBe(412);

  const { fingerprint, effects } = await act('archive', 'shop', { dryRun: true });
  expect(effects.join(' ')).toMatch(/2 tasks offline.*1 backfill.*1 running instance/);
  await act('archive', 'shop', { fingerprint });
  for (const refused of [
    () => push('shop', { sell: job() }),
    () => run('shop', 'sell'),
    () => backfill('shop', 'sell'),
  ])
    expect((await refusalOf(refused())).message).toMatch(/shop is archived/);
  expect((await refusalOf(act('delete', 'shop'))).message).toMatch(/1 running instance/);
  await world.finish('sell');
  await world.at('2027-03-10 03:00');
  expect(await world.drain()).toEqual([]);
  expect(
    await api.call('GET /projects/:project/backfills/:backfillId', {
      params: { project: 'shop', backfillId: id },
    }),
  ).toMatchObject({ state: 'cancelled' });

  await act('restore', 'shop');
  expect(await states('shop')).toEqual({ sell: 'scheduling', rest: 'paused', old: 'offline' });
  expect((await world.instance('rest', '03-10 14:00')).state).toBe('paused');
  expect((await world.instance('sell', '03-10 14:00')).state).toBe('waiting');
  await act('archive', 'shop');
  await act('restore', 'shop', { keepOffline: true });
  expect((await states('shop')).sell).toBe('offline');
});

test("other projects' dependents are shown, go offline only with a role there, and outlive the deletion", async () => {
  const { world, api } = server;
  await push('source', { origin: job() });
  await push('mart', { direct: job({ depends_on: 'source/origin' }), hidden: job({ depends_on: 'direct' }) });
  await push('late', { leaving: job({ depends_on: 'source/origin' }) });
  await push('late', { leaving: job({ effective: 'next_day' }) });
  const { id } = (await backfill('source', 'origin', { downstream: 'all' })) as { id: number };
  await world.at('2027-03-10 03:01');
  await world.drain();

  const owner = (await server.addUser('owner', { source: 'admin' })).api;
  const blocked = await act('archive', 'source', { dryRun: true }, owner);
  expect(blocked.dependents.first).toEqual([{ project: 'mart', task: 'direct', fate: 'blocks' }]);
  expect((await refusalOf(act('archive', 'source', {}, owner))).message).toContain('mart/direct');
  const barred = await act('archive', 'source', { dryRun: true, downstream: true }, owner);
  expect(barred).toMatchObject({
    dependents: { total: 2, first: [{ task: 'direct' }] },
    obstacles: [expect.stringMatching(/operator role/)],
  });

  await act('archive', 'source', { downstream: true });
  expect(await states('mart')).toEqual({ direct: 'offline', hidden: 'offline' });
  const stranded = await world.instance('leaving', '03-10 14:00');
  expect(stranded).toMatchObject({ state: 'failed', reason: 'wait_timeout' });
  const alerts = await server.engine.query('SELECT FROM alert WHERE instance_id = $1', [stranded.id]);
  expect(alerts).toHaveLength(1);

  await act('delete', 'source', {}, owner);
  const dangling = await server.engine.query(
    `SELECT upstream_id FROM (SELECT upstream_id FROM dependency UNION SELECT upstream_id FROM dependency_range
       UNION SELECT upstream_id FROM task_link UNION SELECT (jsonb_array_elements(upstreams)->>'taskId')::int FROM version) u
     WHERE upstream_id NOT IN (SELECT id FROM task)`,
  );
  expect(dangling).toEqual([]);
  expect(
    await api.call('GET /projects/:project/backfills/:backfillId', {
      params: { project: 'mart', backfillId: id },
    }),
  ).toMatchObject({ project: 'mart' });
  await api.call('POST /instances/:instanceId/operations', {
    params: { instanceId: stranded.id },
    body: { operation: 'rerun' },
  });
  expect(await world.instance('leaving', '03-10 14:00')).toMatchObject({ state: 'waiting', unmet: 0 });
});

test("an archive names the workflows that require it, and cancels no other project's work without a role there", async () => {
  const { world, api } = server;
  await push('feeder', { first: job() });
  await push('eater', { second: job({ depends_on: 'feeder/first' }) });
  const flow = (project: string) => `+wait:\n  require>: first\n  project_name: ${project}\n`;
  const flows = { 'asks.dig': flow('feeder'), 'other.dig': flow('eater') };
  await server.push(flows, { project: 'flows' });
  await server.push(flows, { project: 'flows', environment: 'staging' });
  const { id } = (await backfill('feeder', 'first', { downstream: 'all' })) as { id: number };
  await api.call('POST /projects/:project/tasks/:task/run', {
    params: { project: 'feeder', task: 'first' },
    body: { downstream: true },
  });
  await push('eater', { second: job() });

  const keeper = (await server.addUser('keeper', { feeder: 'admin' })).api;
  expect(await act('archive', 'feeder', { dryRun: true }, keeper)).toMatchObject({
    dependents: { total: 1, first: [{ project: 'flows', task: 'asks', fate: 'requires' }] },
    obstacles: [expect.stringContaining(`Backfill ${id} also`), expect.stringContaining('A manual run also')],
  });
  await world.at('2027-03-10 03:02');
  await world.drain();
  await act('archive', 'feeder', {}, keeper);
});

test('the clean-up after a deletion keeps every file that is still needed, also by a push that is not yet decided', async () => {
  const { engine, api } = server;
  const duty = releasedFiles();
  const cleanUp = async () => {
    for (let pause = 0; ; pause = await duty.run(engine)) if (pause > 0) return pause;
  };
  const holders = ['version', 'folder', 'request', 'race', 'nobody'];
  const stored = async () =>
    (
      await engine.query<{ text: string }>(
        "SELECT convert_from(content, 'UTF8') AS text FROM blob WHERE content LIKE 'held by %' ORDER BY 1",
      )
    ).map(({ text }) => text.slice('held by '.length));
  const pushFor = (project: string, holder: string, task: object = { shell: 'true' }, options = {}) =>
    push(project, { [holder]: task }, { 'held.txt': `held by ${holder}` }, options);
  const inDev = { environment: 'dev' };
  for (const holder of holders) await pushFor('doomed', holder, undefined, inDev);
  await pushFor('heir', 'version');
  await push('heir', { version: { shell: 'true' } });
  await pushFor('heir', 'folder', { external: true, schedule: { daily: '01:00' } });
  await push('doomed', { stays: { shell: 'true' } });
  const params = { project: 'doomed' };
  await api.call('PUT /projects/:project/approval', { params, body: { required: true } });
  const { request } = await api.call('POST /projects/:project/promote', {
    params,
    body: { from: 'dev', tasks: ['request'] },
  });
  await act('archive', 'doomed', {}, server.apiIn('dev'));
  await act('delete', 'doomed', {}, server.apiIn('dev'));

  // This push has found its files stored, and no version names them yet.
  const plan = pushing.plan.bind(pushing);
  const pauses: number[] = [];
  jest.spyOn(pushing, 'plan').mockImplementation(async (snapshot, asked) => {
    snapshot.weigh(IN_PLACE_ITEMS + 1);
    const planned = await plan(snapshot, asked);
    const prepare: typeof planned.prepare = async (db) => {
      await planned.prepare!(db);
      pauses.push(await cleanUp());
    };
    return { ...planned, prepare };
  });
  await pushFor('heir', 'race');
  jest.restoreAllMocks();
  expect(pauses).toEqual([SECOND]);
  expect(await cleanUp()).toBe(MINUTE);
  expect(await stored()).toEqual(['folder', 'race', 'request', 'version']);

  await api.call('POST /projects/:project/requests/:requestId/withdraw', {
    params: { ...params, requestId: request!.id },
    body: {},
  });
  // This push comes when the bundles have gone, and their files are about to.
  await engine.query('INSERT INTO file_sweep DEFAULT VALUES');
  while ((await engine.query('SELECT FROM released_blob')).length === 0) await duty.run(engine);
  for (let turn = 0; turn < 2; turn++) await duty.run(engine);
  expect(await engine.query('SELECT FROM released_blob')).toHaveLength(1);
  await pushFor('heir', 'request');
  await cleanUp();
  expect(await stored()).toEqual(['folder', 'race', 'request', 'version']);
  // A push that was cancelled during a clean-up may leave a bundle without its files.
  await engine.query("DELETE FROM blob WHERE content = 'held by request'");
  await pushFor('heir', 'request');
  expect(await stored()).toContain('request');
  expect(
    await engine.query(
      `SELECT bundle_hash FROM version WHERE bundle_hash IS NOT NULL UNION SELECT folder_hash FROM pushed_folder
       EXCEPT SELECT hash FROM bundle`,
    ),
  ).toEqual([]);
});

test('a renamed project keeps its dependents, running attempts and audit log, in every environment', async () => {
  const { world, engine } = server;
  await push('crm', { sync: job() });
  await push('crm', { sync: job() }, {}, { environment: 'dev' });
  const reader = { use: job({ shell: 'echo ${up.crm/sync.n}', depends_on: 'crm/sync' }) };
  await push('bi', reader);
  await world.at('2027-03-10 14:00');
  await world.claim();

  const { api: half } = await server.addUser('half', { crm: 'admin', bi: 'admin' });
  expect((await refusalOf(act('rename', 'crm', { name: 'people' }, half))).status).toBe(403);
  expect((await refusalOf(act('rename', 'crm', { name: 'bi' }))).status).toBe(409);
  const { fingerprint, dependents } = await act('rename', 'crm', { name: 'people', dryRun: true });
  expect(dependents.first).toEqual([{ project: 'bi', task: 'use', fate: 'stays' }]);
  expect((await refusalOf(act('rename', 'crm', { name: 'other', fingerprint }))).status).toBe(412);
  await act('rename', 'crm', { name: 'people', fingerprint });
  expect(await server.apiIn('dev').call('GET /projects')).toMatchObject([
    { name: 'people', oldNames: ['crm'] },
  ]);
  expect((await refusalOf(act('rename', 'bi', { name: 'crm' }, half))).message).toMatch(
    /old name of another/,
  );

  await world.finish('sync', null, { values: '{"n":7}' });
  const use = await world.instance('use', '03-10 14:00');
  expect(use.state).toBe('queued');
  expect(new ValueSources(await upstreamSources(engine, use.id)).find('up.crm/sync.n').value).toBe(7);
  const pushed = await push('bi', reader);
  expect(pushed.changes).toEqual([]);
  expect(pushed.notes[0].message).toContain('crm/sync has been renamed to people/sync');

  // A pipeline that still says the old name makes no second project.
  const old = await push('crm', { sync: job() });
  expect(old).toMatchObject({
    changes: [],
    notes: [{ message: expect.stringContaining('renamed to people') }],
  });
  await push('crm', { sync: job() }, {}, { environment: 'test' });
  expect(await server.apiIn('test').call('GET /projects')).toMatchObject([
    { name: 'people', oldNames: ['crm'] },
  ]);
  expect((await audit('people')).at(-1)).toBe('POST /projects/:project/push');
  expect(await audit('people')).toContain('POST /projects/:project/rename');
});

test('under approval a request outlives a rename, and neither a restore nor a deletion gets around the rule', async () => {
  const { api } = server;
  const requestRows = async () =>
    Object.entries(await census()).filter(([table]) => table.startsWith('publish_request'));
  const before = await requestRows();
  await push('strict', { guarded: job() });
  const second = (await server.addUser('second', { strict: 'admin' })).api;
  // A token that an author has made approves nothing.
  await server.engine.query('UPDATE credential SET issued_by = NULL');
  const requireApproval = (project: string, required: boolean) =>
    api.call('PUT /projects/:project/approval', { params: { project }, body: { required } });
  const approve = (requestId: number) =>
    second.call('POST /projects/:project/requests/:requestId/approve', {
      params: { project: 'stricter', requestId },
      body: {},
    });
  await requireApproval('strict', true);
  const { request } = await api.call('POST /projects/:project/tasks/:task/rename', {
    params: { project: 'strict', task: 'guarded' },
    body: { name: 'watched' },
  });
  await act('rename', 'strict', { name: 'stricter' });
  expect(await states('stricter')).toEqual({ guarded: 'scheduling' });
  await approve(request!.id);
  expect(await states('stricter')).toEqual({ watched: 'scheduling' });

  const waiting = (await push('stricter', { watched: job({ owner: 'ana' }) })).request!;
  await act('archive', 'stricter');
  await refusalOf(approve(waiting.id));
  await act('restore', 'stricter');
  expect(await states('stricter')).toEqual({ watched: 'offline' });
  await act('archive', 'stricter');
  expect((await refusalOf(act('delete', 'stricter'))).message).toMatch(/approval switched off/);
  await approve((await requireApproval('stricter', false)).requestId!);
  await act('delete', 'stricter');
  expect(await requestRows()).toEqual(before);
});
