import { ValueSources } from '@daywheel/core/parameters/value-sources';
import { MINUTE } from '@daywheel/core/time/duration';
import { withRenameBatches } from '@daywheel/engine/features/publishing/renames/store';
import { requireSession } from '@daywheel/engine/features/steps/require';
import { summarize } from '@daywheel/engine/features/trends/duty';
import { previousSource, upstreamSources } from '@daywheel/engine/lifecycle/values/sources';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

let server: ServedWorld;
let projects = 0;
/** Each test has a project of its own. */
let project: string;

beforeAll(async () => {
  server = await createServedWorld('2027-03-10 00:00');
});
afterAll(() => server.close());
beforeEach(() => {
  project = `p${++projects}`;
});

const job = (code: string, more = {}) => ({ shell: `echo ${code}`, ...more });
const daily = { schedule: { daily: '23:00' }, timezone: 'Asia/Shanghai' };

function push(tasks: Record<string, object>, options: object = {}, files = {}) {
  return server.push({ 'tasks.yaml': JSON.stringify({ tasks }), ...files }, { project, ...options });
}

const outline = ({ changes }: { changes: { task: string; change: string; renamedFrom?: string }[] }) =>
  changes.map(({ task, change, renamedFrom }) => [task, change, renamedFrom].join(' ').trim()).sort();
const notesOf = ({ notes }: { notes: { message: string }[] }) =>
  notes.map(({ message }) => message).join('\n');
const problemsOf = async (call: Promise<unknown>) => notesOf({ notes: (await refusalOf(call)).problems });

async function ids(of = project) {
  const rows = await server.engine.query<{ name: string; id: number }>(
    'SELECT t.name, t.id FROM task t JOIN project p ON p.id = project_id WHERE p.name = $1',
    [of],
  );
  return Object.fromEntries(rows.map(({ name, id }) => [name, id]));
}

async function upstreamIds(taskId: number) {
  const rows = await server.engine.query<{ id: number }>(
    'SELECT upstream_id AS id FROM task_link WHERE task_id = $1',
    [taskId],
  );
  return rows.map(({ id }) => id);
}

function rename(task: string, name: string, stage = {}) {
  return server.api.call('POST /projects/:project/tasks/:task/rename', {
    params: { project, task },
    body: { name, ...stage },
  });
}

async function pull() {
  const { files } = await server.api.call('GET /projects/:project/files', { params: { project } });
  return Object.fromEntries(
    files.map(({ path, content }) => [path, Buffer.from(content, 'base64').toString()]),
  );
}

test('a rename at noon, with an instance running and a backfill under way, doubles and loses nothing', async () => {
  const { world, engine, api } = server;
  const often = { schedule: { cron: '0 2,11,18 * * *' }, timezone: 'Asia/Shanghai', effective: 'immediate' };
  const reader = job('${up.' + project + '/extract.mark}', { ...often, depends_on: `${project}/extract` });
  await push({ extract: job('x', often), held: job('h', often) });
  await push({ report: reader }, { project: 'readers' });
  await api.call('POST /projects/:project/task-operations', {
    params: { project },
    body: { operation: 'pause', tasks: ['held'] },
  });
  await world.at('2027-03-10 02:00');
  await world.finish(await world.claim(), null, { values: '{"mark":1}' });
  await world.drain();
  await world.at('2027-03-10 11:00');
  const [running] = await world.claim();
  await api.call('POST /projects/:project/backfills', {
    params: { project },
    body: { task: 'extract', ranges: [{ from: '2027-03-01', to: '2027-03-03' }], daysAtOnce: 1 },
  });
  await world.at('2027-03-10 12:00');
  await world.claim(1);
  const due = (await world.instances('extract')).filter(({ at }) => at < '03-10 12:00');
  expect(due.filter(({ state }) => state === 'running').map(({ at }) => at)).toEqual([
    '03-01 02:00',
    '03-10 11:00',
  ]);
  const before = { ids: await ids(), instances: (await world.instances()).map(({ id }) => id) };

  const renamed = {
    orders: job('x', { ...often, renamed_from: 'extract' }),
    kept: job('h', { ...often, renamed_from: 'held' }),
  };
  const { fingerprint, ...preview } = await push(renamed, { prune: true, dryRun: true });
  expect(outline(preview)).toEqual(['kept renamed held', 'orders renamed extract']);
  await push(renamed, { prune: true, fingerprint });
  expect(await ids()).toEqual({ orders: before.ids.extract, kept: before.ids.held });
  expect((await world.instances()).map(({ id }) => id)).toEqual(before.instances);
  expect(await previousSource(engine, running.instanceId)).toMatchObject({ values: '{"mark":1}' });

  const required = await requireSession(engine, {
    attemptId: running.attemptId,
    stepId: running.instanceId,
    project: { name: project },
    task: 'held',
    sessionTime: running.sessionTime,
    rerunOn: 'none',
    ignoreFailure: false,
    params: {},
  });
  expect(required).toBe((await world.instance('kept', '03-10 11:00')).id);

  await world.finish(world.running, null, { values: '{"mark":2}' });
  const report = await world.instance('report', '03-10 11:00');
  const values = new ValueSources(await upstreamSources(engine, report.id));
  for (const name of [`${project}/extract`, 'extract', 'orders'])
    expect(values.find(`up.${name}.mark`).value).toBe(2);
  for (const time of ['03-10 12:01', '03-10 18:00', '03-10 22:00', '03-11 02:00']) {
    await world.at(`2027-${time}`);
    await world.drain();
  }
  const ended = async (task: string) =>
    (await world.instances(task)).flatMap(({ at, state, attempts }) =>
      at <= '03-11 02:00' ? `${at} ${state} ${attempts}` : [],
    );
  const slots = (days: string[]) =>
    days.flatMap((day) => ['02', '11', '18'].map((hour) => `03-${day} ${hour}:00`));
  const today = [...slots(['10']), '03-11 02:00'];
  expect(await ended('orders')).toEqual(
    [...slots(['01', '02', '03']), ...today].map((at) => `${at} succeeded 1`),
  );
  expect(await ended('report')).toEqual(today.map((at) => `${at} succeeded 1`));
  expect(await ended('kept')).toEqual(today.map((at) => `${at} paused 0`));

  // The line may stay or go, and the other project's file need not change.
  expect((await push(renamed, { prune: true })).changes).toEqual([]);
  expect((await push({ orders: job('x', often), kept: job('h', often) })).changes).toEqual([]);
  const again = await push({ report: reader }, { project: 'readers' });
  expect(again.changes).toEqual([]);
  expect(notesOf(again)).toContain(`${project}/extract has been renamed to ${project}/orders`);
  expect(notesOf(again)).toContain(`up.${project}/extract has been renamed`);
});

test('tasks swap names, or pass them along, once', async () => {
  await push({ a: job('a'), b: job('b'), c: job('c') });
  const was = await ids();
  const swapped = { a: job('b', { renamed_from: 'b' }), b: job('a', { renamed_from: 'a' }), c: job('c') };
  expect(outline(await push(swapped))).toEqual(['a renamed b', 'b renamed a']);
  expect((await push(swapped)).changes).toEqual([]);
  expect(await ids()).toEqual({ a: was.b, b: was.a, c: was.c });

  const chain = { d: job('c', { renamed_from: 'c' }), c: job('a', { renamed_from: 'b' }), b: job('new') };
  expect(outline(await push(chain))).toEqual(['b new', 'c renamed b', 'd renamed c']);
  expect((await push(chain)).changes).toEqual([]);
  expect(await ids()).toMatchObject({ d: was.c, c: was.a });
});

test.each([
  ['that saw the swap', 1],
  ['that missed the swap', 0],
  ['that was created after the swap', 2],
])('names that are swapped back are promoted to an environment %s', async (_, begins) => {
  const promote = () =>
    server.api.call('POST /projects/:project/promote', { params: { project }, body: { from: 'dev' } });
  const swap = async () => {
    for (const [task, name] of ['at', 'ba', 'tb'])
      await server
        .apiIn('dev')
        .call('POST /projects/:project/tasks/:task/rename', { params: { project, task }, body: { name } });
  };
  const codes = () =>
    server.engine.query(
      `SELECT t.name, array_agg(DISTINCT v.definition->>'shell') AS codes FROM task t JOIN version v ON v.task_id = t.id
       JOIN project p ON p.id = t.project_id WHERE p.name = $1 AND p.environment = 'prod' GROUP BY 1 ORDER BY 1`,
      [project],
    );
  await push({ a: job('a'), b: job('b') }, { environment: 'dev' });
  if (begins < 2) await promote();
  await swap();
  if (begins > 0) await promote();
  for (const [a, b] of ['ab', 'ba']) {
    await swap();
    await promote();
    // No task's history has the other's code.
    expect(await codes()).toEqual([
      { name: 'a', codes: [`echo ${a}`] },
      { name: 'b', codes: [`echo ${b}`] },
    ]);
    expect((await promote()).changes).toEqual([]);
  }
});

test('many renames take several turns, and no turn gives a name that is still in use', () => {
  const pairs = Array.from({ length: 1200 }, (_, n) => [`chain${n}`, `chain${n + 1}`]);
  pairs.splice(499, 0, ['x', 'y'], ['y', 'z'], ['z', 'x']);
  const moves = [...pairs.slice(300), ...pairs.slice(0, 300)].map(([from, to], taskId) => ({
    taskId,
    from,
    to,
  }));
  const inUse = new Set(moves.map(({ from }) => from));
  const renames = { moves, noted: [], tasks: [], unpublished: [], notes: [] };
  const turns = [...withRenameBatches<never>(renames, [])].map((turn) => ('moves' in turn ? turn.moves : []));
  for (const turn of turns) {
    for (const { from } of turn) inUse.delete(from);
    expect(turn.filter(({ to }) => inUse.has(to))).toEqual([]);
    for (const { to } of turn) inUse.add(to);
  }
  expect(turns.map(({ length }) => length)).toEqual([500, 500, 203]);
});

test('where the old name never was, the task is new, answers to it, and leaves a later namesake alone', async () => {
  const tasks = { b: job('b', { renamed_from: 'a' }), reader: job('${up.b.n}', { depends_on: 'a' }) };
  expect(outline(await push(tasks))).toEqual(['b new', 'reader new']);
  await push({ ...tasks, reader: job('r'), a: job('other') });
  expect((await push({ ...tasks, reader: job('r'), a: job('other') })).changes).toEqual([]);
});

test('an environment that missed a rename finds the task by an earlier name', async () => {
  await push({ a: job('x') });
  expect(outline(await push({ c: job('x', { renamed_from: ['b', 'a'] }) }))).toEqual(['c renamed a']);
  expect(outline(await push({ d: job('x', { renamed_from: 'b' }) }))).toEqual(['d renamed c']);
});

test('a name that is taken is refused, but an offline task gives it up', async () => {
  await push({ a: job('a'), b: job('b') });
  const was = await ids();
  const twice = { x: job('a', { renamed_from: 'a' }), y: job('a', { renamed_from: 'a' }) };
  expect(await problemsOf(push(twice))).toMatch(/Both x and y are renamed from a/);
  expect(await problemsOf(push({ b: job('a', { renamed_from: 'a' }) }))).toMatch(/which is another task/);
  await server.api.call('POST /projects/:project/tasks', {
    params: { project },
    body: { name: 'sketch', definition: job('s') },
  });
  expect(await problemsOf(rename('a', 'sketch'))).toMatch(/which is a draft/);
  expect(outline(await rename('sketch', 'idea'))).toEqual(['idea renamed sketch']);

  await push({ a: job('a') }, { prune: true });
  await push({ b: job('a', { renamed_from: 'a' }) });
  expect(await ids()).toMatchObject({ b: was.a, [`b-old-${was.b}`]: was.b });
  const { items } = await server.api.call('GET /projects/:project/tasks', {
    params: { project },
    query: { state: ['draft', 'offline'] },
  });
  expect(items.map(({ name }) => name).sort()).toEqual([`b-old-${was.b}`, 'idea']);
});

test("another project's dependent stays with its task when the old name is used again", async () => {
  await push({ a: job('a', daily) });
  const theirs = { [`far${projects}`]: job('r', { ...daily, depends_on: `${project}/a` }) };
  await push(theirs, { project: 'readers' });
  const near = job('n', { ...daily, depends_on: 'a' });
  await push({ a: job('a', daily), near });
  const own = await push({ b: job('a', { ...daily, renamed_from: 'a' }), a: job('new', daily), near });
  expect(notesOf(own)).toContain('a now means another task');
  expect(notesOf(await push(theirs, { project: 'readers' }))).toContain('still depends on that one');
  const now = await ids();
  expect(await upstreamIds((await ids('readers'))[`far${projects}`])).toEqual([now.b]);
  expect(await upstreamIds(now.near)).toEqual([now.a]);

  const rollBack = (task: string) =>
    server.api.call('POST /projects/:project/tasks/:task/versions/:versionNumber/roll-back', {
      params: { project, task, versionNumber: 1 },
      body: {},
    });
  await rollBack('near');
  await rollBack('b');
  expect(await upstreamIds(now.near)).toEqual([now.b]);
  expect(await ids()).toEqual(now);
});

test('a value may be read by the old name after depends_on has the new one, and only from an upstream', async () => {
  await push({ a: job('a'), other: job('o') });
  await rename('a', 'b');
  const pushed = await push({ reader: job('${up.a.n}', { depends_on: 'b' }) });
  expect(notesOf(pushed)).toContain('up.a has been renamed to up.b');
  expect(await problemsOf(push({ wrong: job('${up.a.n}', { depends_on: 'other' }) }))).toMatch(/depends_on/);
});

test('a for_each and a workflow are renamed, and a require> of the old name is noted', async () => {
  const family = (name: string, more = {}) => ({
    [name]: job('${t}', { for_each: { t: ['x', 'y'] }, ...more }),
  });
  const [flow, caller] = ['+a:\n  echo>: hi\n', '+r:\n  require>: old\n'];
  await push(family('load_${t}'), {}, { 'old.dig': flow, 'caller.dig': caller });
  const twin = await push(family('load_${t}'), { dryRun: true }, { 'fresh.dig': flow, 'caller.dig': caller });
  expect(notesOf(twin)).toContain('add the line "# renamed_from: old"');

  const files = { 'fresh.dig': `# renamed_from: old\n${flow}`, 'caller.dig': caller };
  const pushed = await push(family('copy_${t}', { renamed_from: 'load_${t}' }), { prune: true }, files);
  expect(outline(pushed).filter((line) => !line.startsWith('caller'))).toEqual([
    'copy_x renamed load_x',
    'copy_y renamed load_y',
    'fresh renamed old',
  ]);
  expect(pushed.notes).toMatchObject([
    { file: 'caller.dig', line: 2, message: expect.stringContaining('old has been renamed to fresh') },
  ]);
});

test('a twin is not pruned until the push says what it is', async () => {
  await push({ a: job('same'), b: job('too') });
  const was = await ids();
  const twins = { c: job('same'), d: job('too', { owner: 'ana' }) };
  expect((await push(twins, { prune: true, dryRun: true })).twins).toEqual([
    { from: 'a', to: 'c' },
    { from: 'b', to: 'd' },
  ]);
  expect(await problemsOf(push(twins, { prune: true }))).toContain('add "renamed_from: a" to c');
  const answered = await push(twins, { prune: true, renames: [{ from: 'a', to: 'c' }], notRenamed: true });
  expect(outline(answered)).toEqual(['b offline', 'c renamed a', 'd new']);
  expect((await ids()).c).toBe(was.a);
});

test('a rename in the console keeps the draft and takes signals, and a pull carries it to the files', async () => {
  const tasks = { feed: { external: true, ...daily, effective: 'immediate' } };
  await push(tasks);
  const params = { project, task: 'feed' };
  const draft = { ...tasks.feed, owner: 'ana' };
  await server.api.call('PUT /projects/:project/tasks/:task/draft', {
    params,
    body: { revision: 1, definition: draft },
  });
  const { fingerprint, changes } = await rename('feed', 'input', { dryRun: true });
  expect(changes[0].notes.join()).toContain('It was pushed from tasks.yaml');
  expect((await refusalOf(rename('feed', 'other', { fingerprint }))).status).toBe(412);
  await rename('feed', 'input', { fingerprint });
  expect((await rename('feed', 'input')).changes).toEqual([]);

  expect(await server.api.call('GET /projects/:project/tasks/:task', { params })).toMatchObject({
    name: 'input',
    draft: { owner: 'ana' },
  });
  await server.api.call('POST /projects/:project/tasks/:task/signal', {
    params,
    body: { time: '2027-03-11' },
  });
  expect(await server.engine.query('SELECT task_id AS id FROM external_signal')).toEqual([
    { id: (await ids()).input },
  ]);

  // The old folder would run it twice, under both names.
  expect(await problemsOf(push(tasks))).toContain('feed has been renamed to input');
  const pulled = await pull();
  expect(pulled['tasks.yaml']).toContain('renamed_from: feed');
  expect((await server.push(pulled, { project, prune: true })).changes).toEqual([]);
});

test('Trends has the runs from both sides of a rename under the new name', async () => {
  const fail = async (task: string) => {
    await server.api.call('POST /projects/:project/tasks/:task/run', { params: { project, task }, body: {} });
    await server.world.finish(await server.world.claim(), 'exit_code');
    await server.world.at(server.world.clock.now() + 6 * MINUTE);
    for await (const _ of summarize(server.engine));
  };
  await push({ load: job('a') });
  await fail('load');
  await rename('load', 'orders');
  await fail('orders');
  const { items } = await server.api.call('GET /projects/:project/trends/tasks', {
    params: { project },
    query: { by: 'failures' },
  });
  expect(items).toMatchObject([{ task: 'orders', runs: 2, failed: 2 }]);
});
