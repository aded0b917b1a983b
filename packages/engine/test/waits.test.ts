import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { diagnosisRoutes } from '@daywheel/core/api/diagnosis';
import { translateAll } from '@daywheel/core/messages/answers';
import { watchConditions } from '../src/features/alerts/conditions';
import { controlBackfill } from '../src/features/backfill/control';
import { startBackfill } from '../src/features/backfill/start';
import { why } from '../src/features/diagnosis/why';
import { Durations } from '../src/features/forecast/durations';
import { makeForecast } from '../src/features/forecast/forecast';
import { setConnectionLimit } from '../src/scheduling/dispatch/connection-limits';
import { retireWorker } from '../src/scheduling/dispatch/leases';
import { changePool } from '../src/scheduling/dispatch/pools';
import { setDrained } from '../src/scheduling/dispatch/workers';
import { openAlerts } from './support/alerts';
import { causesOn } from './support/attention';
import { admin } from './support/engine';
import { daily, historyOf, operate, projectId } from './support/operator';
import { answerProbes, probe, takeProbes } from './support/probes';
import { joinAfresh, useWorlds, type World } from './support/world';

const start = useWorlds();
const AT = '03-01 01:00';
const FILE = { wait_for: { file: '/drop/${bizdate}' } };
const waiter = (more = {}) => ({ ...daily('01:00'), ...FILE, ...more });

async function atPlanTime(tasks: Record<string, object>) {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  await world.at('2027-03-01 01:00');
  return world;
}

async function reasons(world: World, task: string, language: 'en' | 'zh' = 'en') {
  const diagnosis = translateAll(
    await why(world.engine, (await world.instance(task, AT)).id, admin),
    language,
  );
  return diagnosisRoutes['GET /instances/:instanceId/why'].response.parse(diagnosis).reasons;
}

test('probing starts when all else is ready, repeats at its interval, and is no attempt', async () => {
  const world = await atPlanTime({
    up: daily('01:00'),
    load: waiter({ depends_on: ['up'] }),
    gate: waiter({ virtual: true, wait_for: { shell: 'true', every: '10m' } }),
    later: { ...daily('02:00'), ...FILE },
  });
  expect(await probe(world, 'not_yet')).toEqual(['gate']);
  expect(await world.drain()).toEqual([`up ${AT}`]);
  expect(await probe(world, 'not_yet')).toEqual(['load']);
  await world.at('2027-03-01 01:00:50');
  expect(await probe(world, 'met')).toEqual([]);
  await world.at('2027-03-01 01:01');
  expect(await world.instance('load', AT)).toMatchObject({ state: 'waiting', attempts: 0 });
  expect(await probe(world, 'met')).toEqual(['load']);
  expect(await world.drain()).toEqual([`load ${AT}`]);
  expect((await historyOf(world, await world.instance('load', AT)))[0]).toMatchObject({
    state: 'queued',
    cause: 'data',
  });
  await world.at('2027-03-01 01:10');
  expect(await probe(world, 'met')).toEqual(['gate']);
  expect(await world.states('gate')).toEqual([`${AT} succeeded`]);
});

test('why says what it waits for, since when and the last answer, until wait_timeout ends the wait', async () => {
  const world = await atPlanTime({ load: waiter({ wait_timeout: '1h' }) });
  await world.at('2027-03-01 01:02');
  await probe(world, 'not_yet');
  expect(await reasons(world, 'load')).toMatchObject([
    {
      kind: 'data',
      text: expect.stringMatching(
        /for the file \/drop\/0301 since \S+T01:00:00\S+, and was last probed at \S+T01:02:00\S+: The file is not there/,
      ),
      remedies: [{ operation: 'probe' }, { operation: 'waive-wait' }],
    },
  ]);
  expect((await reasons(world, 'load', 'zh'))[0].text).toMatch(/等待文件 \/drop\/0301.*文件不存在/);
  expect(await causesOn(world, '2027-03-01')).toEqual([]);
  await world.at('2027-03-01 02:00');
  expect(await world.states('load')).toEqual([`${AT} failed wait_timeout`]);
  expect((await reasons(world, 'load'))[0].text).toMatch(/gave up waiting for the file \/drop\/0301/);
  expect(await world.engine.query('SELECT FROM wait WHERE due_at IS NOT NULL')).toEqual([]);
});

test('a probe that cannot be made, or that no worker takes, needs attention and alerts until it is put right', async () => {
  const world = await atPlanTime({
    load: waiter(),
    report: daily('01:00', 'load'),
    far: waiter({ pool: 'empty' }),
  });
  const causeInForecast = async () => {
    const { jobs } = await makeForecast(world.engine, new Durations(world.engine));
    const { id } = await world.instance('load', AT);
    return jobs.find((job) => job.id === id)!.cause?.kind;
  };
  const alerts = async () => {
    await watchConditions().run(world.engine);
    return (await openAlerts(world)).map(({ kind, task, facts }) => `${kind} ${task}: ${facts.message}`);
  };
  await probe(world, 'broken');
  expect(await causesOn(world, '2027-03-01')).toMatchObject([
    {
      kind: 'probe_failed',
      task: 'load',
      message: expect.stringMatching(/may not look/),
      blocks: { instances: 1 },
    },
    { kind: 'not_probed', task: 'far', pool: 'empty' },
  ]);
  expect(await causeInForecast()).toBe('probe_failed');
  expect(await alerts()).toEqual(["probe load: The project's tasks may not look into /drop."]);
  await world.at('2027-03-01 01:01');
  await probe(world, 'not_yet');
  expect(await causeInForecast()).toBe('data');
  expect(await alerts()).toEqual(['probe far: No worker of the pool empty takes its probes.']);

  await setDrained(world.engine, await world.worker('empty'), true);
  const [{ remedies }] = await causesOn(world, '2027-03-01');
  expect(remedies[0]).toMatchObject({ type: 'resume_worker' });
});

test('a rerun waits afresh, even after a waiver, and an automatic rerun does not', async () => {
  const world = await atPlanTime({ load: waiter({ rerun: { times: 1, interval: '1m' } }) });
  const load = await world.instance('load', AT);
  await probe(world, 'met');
  await world.drain(['load']);
  await world.at('2027-03-01 01:01');
  expect(await world.drain()).toEqual([`load ${AT}`]);
  for (const end of [() => operate(world, 'waive-wait', load), () => probe(world, 'met')]) {
    await operate(world, 'rerun', load);
    expect(await world.drain()).toEqual([]);
    await end();
    expect(await world.drain()).toEqual([`load ${AT}`]);
  }
});

test('data that was found before an upstream ran again is looked for again', async () => {
  const world = await atPlanTime({ up: daily('01:00'), load: waiter({ depends_on: ['up'] }) });
  await world.drain();
  await probe(world, 'met');
  await operate(world, 'rerun', await world.instance('up', AT));
  expect(await world.drain()).toEqual([`up ${AT}`]);
  expect(await probe(world, 'met')).toEqual(['load']);
});

test('an operator probes now, or waives a wait, also ahead of it', async () => {
  const world = await atPlanTime({
    load: waiter(),
    later: { ...daily('02:00'), ...FILE },
    plain: daily('03:00'),
  });
  const [load, later, plain] = await world.instances();
  const early = await takeProbes(world);
  await operate(world, 'probe', load);
  await answerProbes(world, early, 'not_yet');
  expect(await probe(world, 'not_yet')).toEqual(['load']);
  await expect(operate(world, 'probe', later)).rejects.toThrow(/not waiting for data now/);
  const { results } = await operate(world, 'waive-wait', [load, later, plain], { comment: 'no file today' });
  expect(results.map(({ refusal }) => refusal)).toEqual([null, null, 'no_wait_to_waive']);
  await expect(operate(world, 'waive-wait', later)).rejects.toThrow(/no wait for data/);
  expect((await historyOf(world, load))[1]).toMatchObject({ cause: 'waive_wait', comment: 'no file today' });
  expect(await world.drain()).toEqual([`load ${AT}`]);
  await world.at('2027-03-01 02:00');
  expect(await world.drain()).toEqual(['later 03-01 02:00']);
});

test('a kill gives up on the data', async () => {
  const world = await atPlanTime({ load: waiter() });
  await operate(world, 'kill', await world.instance('load', AT));
  expect(await world.states('load')).toEqual([`${AT} failed killed`]);
  expect(await world.engine.query('SELECT state FROM wait')).toEqual([{ state: 'idle' }]);
});

test('a pause stops the probes, and the answer of one under way starts nothing', async () => {
  const world = await atPlanTime({ load: waiter() });
  const load = await world.instance('load', AT);
  const underWay = await takeProbes(world);
  await operate(world, 'pause', load);
  await world.at('2027-03-01 01:10');
  expect(await takeProbes(world)).toEqual([]);
  await operate(world, 'resume', load);
  await answerProbes(world, underWay, 'met');
  expect(await world.drain()).toEqual([]);
  expect(await probe(world, 'met')).toEqual(['load']);
});

test('a publish that changes or removes the wait takes over from the probe under way', async () => {
  const world = await atPlanTime({ moved: waiter(), freed: waiter() });
  const underWay = await takeProbes(world);
  await world.publish({
    moved: waiter({ wait_for: { file: '/other' }, pool: 'far' }),
    freed: daily('01:00'),
  });
  await answerProbes(world, underWay, 'met');
  await world.at('2027-03-01 01:00:01');
  expect(await world.drain()).toEqual([`freed ${AT}`]);
  expect(await takeProbes(world)).toEqual([]);
  expect(await takeProbes(world, {}, await world.caller('far'))).toMatchObject([{ task: 'moved' }]);
});

test('a probe is made again when its answer is lost, its worker is gone, or it is never reported', async () => {
  const world = await atPlanTime({ load: waiter() });
  const other = await joinAfresh(world.engine);
  const [first] = await takeProbes(world, {}, other);
  expect(await takeProbes(world, { known: [first.probeId] }, other)).toEqual([]);
  expect(await takeProbes(world, { known: [] }, other)).toHaveLength(1);
  expect(await takeProbes(world)).toEqual([]);
  await retireWorker(world.engine, other.workerId);
  const unreported = await takeProbes(world);
  expect(unreported).toHaveLength(1);
  await world.at('2027-03-01 01:01:30');
  const last = await takeProbes(world);
  await answerProbes(world, [first, ...unreported], 'met');
  await answerProbes(world, last, 'met', await joinAfresh(world.engine));
  expect(await world.drain()).toEqual([]);
  await answerProbes(world, last, 'met');
  expect(await world.drain()).toEqual([`load ${AT}`]);
});

test("a project's probes take only its own room, and a file that hangs leaves the batch until it answers", async () => {
  const world = await start('2027-03-01 00:00');
  const slow = waiter({ wait_for: { shell: 'sleep 600' } });
  await world.publish({ a: slow, b: slow, file: waiter() });
  await world.publish({ theirs: slow }, { project: 'other' });
  await world.at('2027-03-01 01:00');
  const busy = [{ projectId: await projectId(world), batched: 500, single: 0 }];
  const taken = await takeProbes(world, { busy });
  expect(taken.map(({ task, isBatched }) => `${task} ${isBatched}`).sort()).toEqual([
    'file true',
    'theirs false',
  ]);
  await answerProbes(
    world,
    taken.filter(({ isBatched }) => isBatched),
    'unanswered',
  );
  expect(await takeProbes(world, { busy })).toEqual([]);
  expect(await probe(world, 'not_yet')).toEqual(['a', 'b', 'file']);
  await world.at('2027-03-01 01:01');
  expect(await takeProbes(world, { busy })).toMatchObject([{ task: 'file', isBatched: true }]);
});

test('a worker probes only for what it may run', async () => {
  const world = await atPlanTime({
    boxed: waiter({ image: 'alpine', wait_for: { shell: 'true' } }),
    load: waiter(),
  });
  const caller = await world.caller();
  expect(await takeProbes(world, {}, { ...caller, onlyTrusted: true })).toEqual([]);
  await world.publish({ theirs: daily('05:00') }, { project: 'other' });
  await changePool(world.engine, 'default', { reservedFor: ['other'] });
  expect(await takeProbes(world)).toEqual([]);
  await changePool(world.engine, 'default', { reservedFor: null });
  expect(await takeProbes(world, {}, { ...caller, lacksEngine: true })).toMatchObject([{ task: 'load' }]);
  expect(await takeProbes(world)).toMatchObject([{ task: 'boxed' }]);
});

test("a backfill waits for each day's data in turn, and not while it is paused", async () => {
  const world = await start('2027-03-10 12:00');
  await world.publish({ load: waiter({ effective: 'next_day' }) });
  const request = backfillRequestSchema.parse({
    task: 'load',
    ranges: [{ from: '2027-03-01', to: '2027-03-02' }],
  });
  const own = await projectId(world);
  const { id } = await startBackfill(world.engine, own, request, admin);
  const control = (operation: 'pause' | 'resume') =>
    controlBackfill(world.engine, {
      projectId: own,
      id: id!,
      operation,
      kill: false,
      latest: false,
      actor: admin,
    });
  expect(await probe(world, 'met')).toEqual(['load']);
  expect(await world.drain()).toEqual([`load ${AT}`]);
  await control('pause');
  expect(await takeProbes(world)).toEqual([]);
  await control('resume');
  expect(await probe(world, 'met')).toEqual(['load']);
  expect(await world.drain()).toEqual(['load 03-02 01:00']);
});

test('a when is judged until a probe has got past it, and again when the wait begins anew', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ load: { schedule: { daily: '01:00' }, wait_for: { file: '/drop' }, when: 'true' } });
  const judgesAt = async (time: string, outcome: 'broken' | 'not_yet') => {
    await world.at(`2027-03-01 ${time}`);
    const probes = await takeProbes(world);
    await answerProbes(world, probes, outcome);
    return probes[0].judgesWhen;
  };
  expect([
    await judgesAt('01:00', 'broken'),
    await judgesAt('01:01', 'not_yet'),
    await judgesAt('01:02', 'not_yet'),
  ]).toEqual([true, true, false]);
  for (const operation of ['pause', 'resume'] as const)
    await operate(world, operation, await world.instances('load'));
  expect(await judgesAt('01:03', 'not_yet')).toBe(true);
});

test("a pool's workers make one probe at a time on a connection with a limit, and each wait gets its turn", async () => {
  const world = await start('2027-03-01 00:00');
  const schedule = { daily: '01:00' };
  const on = (connection: string) => ({ schedule, wait_for: { sql: { connection, query: 'SELECT 1' } } });
  const command = { schedule, wait_for: { shell: 'psql' }, connections: ['small'] };
  await world.publish({ a: on('small'), b: on('small'), c: command, free: on('big'), too: on('big') });
  const limit = async (attempts: number) =>
    setConnectionLimit(world.engine, await projectId(world), 'small', attempts);
  await limit(0);
  await world.at('2027-03-01 01:00');
  expect(await probe(world, 'met')).toEqual(['free', 'too']);
  await limit(5);
  const workers = [await joinAfresh(world.engine), await joinAfresh(world.engine)];
  const take = () => Promise.all(workers.map((worker) => takeProbes(world, {}, worker)));
  const probed: string[][] = [];
  for (let turn = 0; turn < 3; turn++) {
    const taken = await take();
    probed.push([...taken, ...(await take())].flat().map(({ task }) => task));
    for (const [at, probes] of taken.entries()) await answerProbes(world, probes, 'not_yet', workers[at]);
  }
  expect(probed.sort((a, b) => a[0].localeCompare(b[0]))).toEqual([['a'], ['b'], ['c']]);
});
