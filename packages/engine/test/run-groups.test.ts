import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { MAX_RUN_TASKS } from '@daywheel/core/limits';
import { parseTime } from '@daywheel/core/time/zone';
import { startBackfill } from '../src/features/backfill/start';
import { rejudge } from '../src/features/conditions/rejudge';
import { why } from '../src/features/diagnosis/why';
import { loadGraph } from '../src/features/forecast/graph';
import { operateOnRunGroup } from '../src/features/operations/on-run-group';
import { removeInstances } from '../src/features/retention/instances';
import { showRunGroup } from '../src/features/runs/group';
import { previewRun, type StartRequest, startRun } from '../src/features/runs/start';
import { receiveSignal } from '../src/features/signals/receive';
import { upstreamSources } from '../src/lifecycle/values/sources';
import { causesOn } from './support/attention';
import { admin } from './support/engine';
import { daily, insider, operate, projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const below = (...upstreams: (string | object)[]) => ({ depends_on: upstreams });
const DIAMOND = { a: {}, b: below('a'), c: below('a'), d: below('b', 'c', 'other'), other: {} };

async function published(tasks: Record<string, object>) {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  return world;
}

const run = async (world: World, more: Partial<StartRequest> = {}) =>
  startRun(world.engine, { taskId: await world.taskId('a'), downstream: true, actor: admin, ...more });
const stateOf = async (world: World, id: number) => (await showRunGroup(world.engine, id, admin)).state;
const command = async (world: World, id: number) => ({ id, projectId: await projectId(world), actor: admin });
const cancel = async (world: World, id: number, more = {}) =>
  operateOnRunGroup(world.engine, {
    ...(await command(world, id)),
    operation: 'cancel',
    kill: false,
    ...more,
  });
const rerun = async (world: World, id: number, more = {}) =>
  operateOnRunGroup(world.engine, {
    ...(await command(world, id)),
    operation: 'rerun',
    latest: false,
    ...more,
  });
const refused = (code: string) => ({ detail: expect.objectContaining({ mainCode: code }) });

const problem = (text: string) => ({ problems: [{ message: expect.stringContaining(text) }] });

/** The names of the tasks that ran, in order. */
async function drain(world: World, failing: string[] = []) {
  const ran = await world.drain(failing);
  while ((await rejudge(world.engine)) === 0) ran.push(...(await world.drain(failing)));
  return ran.map((line) => line.split(' ')[0]).join(' ');
}

const paramsOf = (world: World) =>
  world.engine.query(
    'SELECT t.name, i.params FROM instance i JOIN task t ON t.id = task_id WHERE kind <> $1 ORDER BY 1',
    ['scheduled'],
  );

test('tasks with no schedule run in order, and two runs of one plan time keep apart', async () => {
  const world = await published(DIAMOND);
  const first = await run(world);
  expect(first).toMatchObject({ below: 3, repeated: false });
  const held = await world.claim();
  expect((await loadGraph(world.engine)).byId.get(first.id)?.downstreams).toHaveLength(2);
  const second = await run(world);
  expect(await drain(world)).toBe('a b c d');
  expect([await stateOf(world, first.id), await stateOf(world, second.id)]).toEqual(['running', 'succeeded']);
  await world.finish(held);
  expect(await drain(world)).toBe('b c d');
  await operate(world, 'rerun', first, { scope: 'both' });
  expect(await drain(world)).toBe('a b c d');
});

test('a key gives back the first run of its task, also to a request at the same moment', async () => {
  const world = await published(DIAMOND);
  const [one, two] = await Promise.all([run(world, { key: 'k' }), run(world, { key: 'k' })]);
  expect([one.id, one.repeated !== two.repeated]).toEqual([two.id, true]);
  expect(await drain(world)).toBe('a b c d');
  expect(await run(world, { key: 'k', downstream: false })).toEqual({ id: one.id, below: 3, repeated: true });
  expect(await run(world, { key: 'k', taskId: await world.taskId('other') })).toMatchObject({
    repeated: false,
  });
  expect(await run(world, { key: 'other' })).toMatchObject({ repeated: false });
});

test('a task that follows its upstream has one session time: alone, in a group and as a draft', async () => {
  const b = { schedule: 'upstream', depends_on: 'a' };
  const world = await published({ a: { ...daily('01:00'), timezone: 'Asia/Tokyo' }, b });
  await world.engine.query('UPDATE task SET draft = (SELECT definition FROM version WHERE id = version_id)');
  const alone = { taskId: await world.taskId('b'), downstream: false };
  for (const more of [alone, {}, { ...alone, draft: true }])
    await run(world, { planTime: '2027-03-05 12:00', ...more });
  expect(
    await world.engine.query("SELECT DISTINCT plan_time, session_time FROM instance WHERE kind = 'manual'"),
  ).toEqual([
    { plan_time: Date.parse('2027-03-05T12:00+09:00'), session_time: Date.parse('2027-03-05T00:00+09:00') },
  ]);
});

test('a preview refuses what a run would, and starts nothing', async () => {
  const world = await published({ a: {}, b: { ...below('a'), params: { x: '0' } } });
  const preview = async (more: Partial<StartRequest>) =>
    previewRun(world.engine, { taskId: await world.taskId('a'), downstream: true, actor: admin, ...more });
  expect(await preview({ params: { x: '1' }, key: 'k' })).toMatchObject({
    tasks: [{ task: 'a' }, { task: 'b' }],
  });
  for (const more of [
    { params: { y: '1' } },
    { params: { x: '1' }, downstream: false },
  ] as Partial<StartRequest>[])
    await expect(preview(more)).rejects.toMatchObject(refused('task_lacks_parameter'));
  await expect(preview({ planTime: 'soon' })).rejects.toMatchObject({ kind: 'invalid' });
  expect(await world.instances()).toEqual([]);
  const { id } = await run(world, { key: 'k' });
  expect(await preview({ key: 'k' })).toEqual({ tasks: [], repeats: id });
});

test('a failure blocks the group and is diagnosed, and a rerun goes on from it', async () => {
  const world = await published(DIAMOND);
  const { id } = await run(world);
  expect(await drain(world, ['b'])).toBe('a b c');
  expect(await showRunGroup(world.engine, id, admin)).toMatchObject({
    state: 'blocked',
    rerunnable: 1,
    unended: 1,
  });
  expect((await why(world.engine, (await world.instances('d'))[0].id, admin)).roots).toMatchObject([
    { task: 'b', kind: 'failed' },
  ]);
  expect(await causesOn(world, '2027-03-01')).toMatchObject([{ task: 'b', blocks: { instances: 1 } }]);
  await world.publish({ d: { ...DIAMOND.d, shell: 'echo new' } });
  await rerun(world, id, { latest: true });
  await expect(rerun(world, id)).rejects.toMatchObject(refused('run_has_no_failure'));
  expect(await drain(world)).toBe('b d');
  expect(await world.instances('d')).toMatchObject([{ version: 2 }]);
  expect(await stateOf(world, id)).toBe('succeeded');
});

test('a cancelled group starts nothing more, not even an automatic rerun or a clean-up, until it is rerun', async () => {
  const world = await published({
    a: { rerun: { times: 2 } },
    b: below('a'),
    c: below({ task: 'b', on: 'done' }),
  });
  const { id } = await run(world);
  await world.claim();
  expect(await cancel(world, id)).toMatchObject({ state: 'running', unended: 1 });
  await world.finish('a', 'exit_code');
  expect([await drain(world), await stateOf(world, id)]).toEqual(['', 'cancelled']);
  await expect(cancel(world, id)).rejects.toMatchObject(refused('run_has_ended'));
  await rerun(world, id);
  expect([await drain(world), await stateOf(world, id)]).toEqual(['a b c', 'succeeded']);
});

test('a confirmed cancel or rerun does no more than its preview showed', async () => {
  const world = await published(DIAMOND);
  const { id } = await run(world);
  const idle = await cancel(world, id, { kill: true, dryRun: true });
  expect(idle).toMatchObject({ touched: { total: 4 }, killed: 0, state: 'running' });
  await world.claim();
  await expect(cancel(world, id, { kill: true, fingerprint: idle.fingerprint })).rejects.toMatchObject({
    kind: 'outdated',
  });

  await world.finish('a');
  await world.claim();
  await world.finish('b', 'exit_code');
  const { fingerprint } = await rerun(world, id, { dryRun: true });
  await world.finish('c', 'exit_code');
  expect((await rerun(world, id, { fingerprint })).touched.first).toMatchObject([{ task: 'b' }]);
  expect(await drain(world, ['b'])).toBe('b');
  await expect(rerun(world, id, { fingerprint })).rejects.toMatchObject({ kind: 'outdated' });
});

test('the largest group is cancelled and rerun in several turns, and nothing starts between them', async () => {
  const fan = Array.from({ length: MAX_RUN_TASKS - 1 }, (_, n) => [
    `t${n}`,
    below({ task: 'a', on: 'done' }),
  ]);
  const world = await published({ a: {}, ...Object.fromEntries(fan) });
  const { id } = await run(world);
  expect(await cancel(world, id)).toMatchObject({ state: 'cancelled', rerunnable: MAX_RUN_TASKS });
  expect(await rerun(world, id)).toMatchObject({ unended: MAX_RUN_TASKS });
  await world.at(world.clock.now());
  expect(await world.claim()).toMatchObject([{ task: 'a' }]);
});

test('`on` holds inside a group, and an upstream outside it is not heeded', async () => {
  const world = await published({
    other: {},
    a: below({ task: 'other', on: 'failure' }),
    b: below('a'),
    clean: below({ task: 'b', on: 'done' }),
    rescue: below({ task: 'a', on: 'failure' }),
  });
  const good = await run(world);
  expect([await drain(world), await stateOf(world, good.id)]).toEqual(['a b clean', 'succeeded']);
  const bad = await run(world);
  expect((await drain(world, ['a'])).split(' ').sort()).toEqual(['a', 'clean', 'rescue']);
  expect(await stateOf(world, bad.id)).toBe('blocked');
});

test("a group reads its own values, and neither meets nor is met by a schedule's slots", async () => {
  const world = await published({ a: { schedule: { cron: '0 1,5 * * *' } }, b: daily('02:00', 'a') });
  const planTime = parseTime('2027-03-01 02:00', world.zone);
  await run(world, { planTime });
  expect(await drain(world)).toBe('a b');
  expect(await world.upstreams('b', '03-01 02:00')).toEqual(['a 03-01 01:00', 'a 03-01 05:00']);
  await world.at('2027-03-01 06:00');
  await drain(world);
  const { id } = await run(world, { planTime });
  expect(await drain(world)).toBe('a b');
  expect(await upstreamSources(world.engine, id + 1)).toMatchObject([{ instanceId: id }]);
});

test('each task of a run or a backfill gets only the parameters that it declares', async () => {
  const tasks = {
    a: { ...daily('01:00'), params: { x: '0' } },
    b: { ...daily('01:00', 'a'), params: { x: '0', y: '0' } },
    c: daily('01:00', 'b'),
  };
  const params = { x: '1', y: '2' };
  const backfill = async (world: World, given: Record<string, string>) => {
    const ranges = [{ from: '2027-02-01', to: '2027-02-01' }];
    const request = backfillRequestSchema.parse({ task: 'a', ranges, downstream: 'all', params: given });
    return startBackfill(world.engine, await projectId(world), request, admin);
  };
  for (const begin of [
    backfill,
    (world: World, given: Record<string, string>) => run(world, { params: given }),
  ]) {
    const world = await published(tasks);
    await expect(begin(world, { LD_PRELOAD: 'x' })).rejects.toMatchObject(refused('task_lacks_parameter'));
    await begin(world, params);
    expect(await paramsOf(world)).toEqual([
      { name: 'a', params: { x: '1' } },
      { name: 'b', params },
      { name: 'c', params: null },
    ]);
  }
});

test('a misspelt parameter is refused even though a workflow in the group would take it', async () => {
  const flow = { ...below('a'), workflow: { text: '+a:\n  echo>: hello' } };
  const world = await published({ a: { params: { region: 'eu' } }, flow });
  await expect(run(world, { params: { regoin: 'us' } })).rejects.toThrow('Did you mean "region"?');
  expect(await run(world, { params: { region: 'us', customer: 'acme' } })).toMatchObject({ below: 1 });
});

test('an external task in a group waits for the signal of the slot that holds the plan time', async () => {
  const world = await published({
    a: daily('01:00'),
    out: { ...daily('01:00', 'a'), external: true },
    b: below('out'),
  });
  await run(world);
  expect(await drain(world)).toBe('a');
  const project = { id: await projectId(world), name: 'default' };
  await receiveSignal(world.engine, { project, task: 'out', time: '2027-03-01', fail: false, actor: admin });
  expect(await drain(world)).toBe('b');
});

test('retention keeps the whole group while part of it is open, and then frees its key', async () => {
  const world = await published({ a: {}, b: below('a') });
  const { id } = await run(world, { key: 'k' });
  await world.claim();
  await world.finish('a');
  const left = async () => {
    for await (const _ of removeInstances(world.engine, parseTime('2027-04-01', world.zone)));
    return (await world.instances()).length;
  };
  expect(await left()).toBe(2);
  await drain(world);
  expect(await left()).toBe(0);
  expect((await run(world, { key: 'k' })).id).toBeGreaterThan(id);
});

test('a run is refused for a role, a change since its listing, or its size', async () => {
  const world = await published({ a: {}, b: below('a') });
  await expect(run(world, { downstream: [] })).rejects.toMatchObject(refused('run_downstream_changed'));
  await world.publish({ far: below('default/b') }, { project: 'other' });
  const actor = await insider(world);
  await expect(run(world, { actor })).rejects.toMatchObject(refused('run_needs_operator'));
  const { id } = await run(world, { downstream: ['other/far', 'b'] });
  expect((await showRunGroup(world.engine, id, actor)).instances.at(-1)).toMatchObject({
    task: 'far',
    id: null,
  });
  await expect(cancel(world, id, { actor, kill: true })).rejects.toMatchObject(refused('run_needs_operator'));
  await world.publish(
    Object.fromEntries(Array.from({ length: MAX_RUN_TASKS - 2 }, (_, n) => [`t${n}`, below('b')])),
  );
  await expect(run(world)).rejects.toMatchObject(refused('run_too_large'));
});

test('a scheduled task never comes to depend on one with no schedule', async () => {
  const world = await published({ a: daily('01:00'), b: daily('02:00', 'a'), c: below('b'), d: below('c') });
  await expect(world.publish({ a: {} })).rejects.toMatchObject(problem('b depends on'));
  await expect(world.publish({ d: daily('03:00', 'c') })).rejects.toMatchObject(problem('has no schedule'));
  await expect(world.publish({ d: { ...below('c'), schedule: 'upstream' } })).rejects.toMatchObject(
    problem('has no schedule'),
  );
  await world.publish({ b: below('a') });
  await world.publish({ a: {} });
  await run(world);
  expect(await drain(world)).toBe('a b c d');
});
