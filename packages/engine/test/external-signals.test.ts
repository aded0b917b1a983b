import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { diagnosisRoutes } from '@daywheel/core/api/diagnosis';
import { publishingFaults } from '@daywheel/core/definition/publishable';
import { taskDefinitionSchema } from '@daywheel/core/definition/task';
import { translateAll } from '@daywheel/core/messages/answers';
import { parseTime } from '@daywheel/core/time/zone';
import { startBackfill } from '../src/features/backfill/start';
import { why } from '../src/features/diagnosis/why';
import { loadGraph } from '../src/features/forecast/graph';
import { signalAndRevive } from '../src/features/operations/after-signal';
import { runNow } from '../src/features/publishing/run-now';
import { removeLeftovers } from '../src/features/retention/records';
import { receiveSignal, type SignalCommand } from '../src/features/signals/receive';
import { openAlerts } from './support/alerts';
import { causesOn } from './support/attention';
import { admin } from './support/engine';
import { daily, historyOf, operate, projectId } from './support/operator';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const AT = '03-01 01:00';
const outside = (more = {}) => ({ ...daily('01:00'), external: true, ...more });
const PAIR = { outside: outside(), load: daily('01:00', 'outside') };

async function at(time: string, tasks: Record<string, object> = PAIR) {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  await world.at(`2027-03-01 ${time}`);
  return world;
}

async function signal(world: World, more: Partial<SignalCommand> = {}) {
  const project = { id: await projectId(world), name: 'default' };
  const command = { project, task: 'outside', time: '2027-03-01', fail: false, actor: admin, ...more };
  return (await receiveSignal(world.engine, command)).outcome;
}

async function reasons(world: World, language: 'en' | 'zh' = 'en') {
  const diagnosis = await why(world.engine, (await world.instance('outside', AT)).id, admin);
  return diagnosisRoutes['GET /instances/:instanceId/why'].response.parse(translateAll(diagnosis, language))
    .reasons;
}

async function backfill(world: World, task: string, date: string, more = {}) {
  const request = backfillRequestSchema.parse({ task, ranges: [{ from: date, to: date }], ...more });
  await startBackfill(world.engine, await projectId(world), request, admin);
  await world.at(world.clock.now());
}

const given = (world: World) => world.engine.query('SELECT given FROM instance_value ORDER BY instance_id');
const refused = (code: string) => ({ detail: expect.objectContaining({ code }) });

test('a signal completes its slot with values, once, and a success is not replaced', async () => {
  const world = await at('01:00');
  expect(await world.drain()).toEqual([]);
  expect(await reasons(world)).toMatchObject([
    {
      kind: 'signal',
      remedies: [{ command: 'daywheel signal default/outside --time 2027-03-01T01:00:00+08:00' }],
    },
  ]);
  expect((await reasons(world, 'zh'))[0].text).toContain('正在等待外部信号');

  const values = { rows: '1.10', file: 'a b' };
  const both = await Promise.all([signal(world, { values }), signal(world, { values })]);
  expect(both.sort()).toEqual(['repeated', 'taken']);
  expect(await given(world)).toEqual([{ given: '{"file":"a b","rows":1.10}' }]);
  expect(await world.drain()).toEqual([`load ${AT}`]);
  expect(await signal(world, { time: '2027-03-01T15:59Z', values: { file: 'a b', rows: '1.10' } })).toBe(
    'repeated',
  );
  for (const other of [{ values: { rows: '2' } }, { fail: true }, {}])
    await expect(signal(world, other)).rejects.toMatchObject(refused('signal_after_success'));
  expect(await historyOf(world, await world.instance('outside', AT))).toMatchObject([
    { state: 'succeeded', cause: 'signal', actor: admin.name },
  ]);
});

test("the worker that starts the downstream gets the signal's values with its claim", async () => {
  const world = await at('01:00');
  await world.caller();
  await signal(world, { values: { rows: '12' } });
  expect(await world.claim()).toMatchObject([{ up: [{ task: 'outside', values: '{"rows":12}' }] }]);
});

test('an early signal is kept through generation and a move of the plan time, and the latest counts', async () => {
  const world = await at('00:30');
  expect(await signal(world, { fail: true })).toBe('kept');
  expect(await signal(world)).toBe('kept');
  expect(await signal(world)).toBe('repeated');
  expect(await signal(world, { time: '2027-03-02 23:00', values: { n: '2' } })).toBe('kept');
  await world.publish({ outside: outside(daily('00:45')) });
  expect(await world.states('outside')).toEqual(['03-01 00:45 waiting']);
  await world.at('2027-03-03 01:00');
  expect(await world.drain()).toEqual([`load ${AT}`, 'load 03-02 01:00']);
  expect(await given(world)).toEqual([{ given: '{"n":2}' }]);
});

test('a signal does not get past an upstream or a pause', async () => {
  const world = await at('01:00', { ask: daily('01:00'), outside: outside({ depends_on: ['ask'] }) });
  const instance = await world.instance('outside', AT);
  expect(await signal(world)).toBe('kept');
  await operate(world, 'pause', instance);
  await world.drain();
  expect(await world.states('outside')).toEqual([`${AT} paused`]);
  await operate(world, 'resume', instance);
  expect(await world.states('outside')).toEqual([`${AT} succeeded`]);
});

test('a failure alerts and needs attention, until a success puts it right', async () => {
  const world = await at('01:00', { ...PAIR, outside: outside({ rerun: { times: 3 } }) });
  expect(await signal(world, { fail: true, comment: 'The disk is full' })).toBe('taken');
  expect(await signal(world, { fail: true })).toBe('repeated');
  expect(await reasons(world)).toMatchObject([
    { reason: 'signal', actor: admin.name, message: 'The disk is full' },
  ]);
  expect(await causesOn(world, '2027-03-01')).toHaveLength(1);
  expect(await openAlerts(world)).toHaveLength(1);
  expect(await signal(world)).toBe('taken');
  expect(await world.drain()).toEqual([`load ${AT}`]);
  expect(await openAlerts(world)).toEqual([]);

  await operate(world, 'mark-failed', await world.instance('outside', AT));
  expect(await signal(world)).toBe('repeated');
  expect(await signal(world, { values: { n: '1' } })).toBe('ended');
  expect(await world.states('outside')).toEqual([`${AT} failed marked`]);
});

test('a missing signal needs attention after the deadline, and a late one ends a wait that timed out', async () => {
  const world = await at('01:30', { outside: outside({ sla: { time: '02:00' }, wait_timeout: '2h' }) });
  expect(await causesOn(world, '2027-03-01')).toEqual([]);
  await world.at('2027-03-01 02:01');
  expect(JSON.stringify(await causesOn(world, '2027-03-01'))).toContain('signal');
  await world.at('2027-03-01 03:00');
  expect(await world.states('outside')).toEqual([`${AT} failed wait_timeout`]);
  expect(await signal(world)).toBe('taken');
  expect(await world.states('outside')).toEqual([`${AT} succeeded`]);
});

test('a late signal offers to rerun what gave up waiting below it, as a mark of success does', async () => {
  const soon = { wait_timeout: '1h' };
  const world = await at('03:00', {
    outside: outside(soon),
    load: daily('01:00', 'outside'),
    report: { ...daily('01:00', 'load'), ...soon },
    copy: { ...daily('01:00', 'outside'), ...soon },
  });
  const project = { id: await projectId(world), name: 'default' };
  const send = async (reviveTimedOut: boolean) => {
    const command = {
      project,
      task: 'outside',
      time: '2027-03-01',
      fail: false,
      actor: admin,
      reviveTimedOut,
    };
    return (await signalAndRevive(world.engine, command)).timedOut.first.map(({ task }) => task).sort();
  };
  expect(await send(false)).toEqual(['copy', 'report']);
  expect(await world.drain()).toEqual([`load ${AT}`]);
  expect(await send(true)).toEqual(['copy', 'report']);
  expect(await world.drain()).toEqual([`copy ${AT}`, `report ${AT}`]);
  expect(await send(true)).toEqual([]);
});

test('a rerun waits for a new signal, which may say the same', async () => {
  const world = await at('01:00');
  await signal(world, { values: { n: '1' } });
  await world.drain();
  await operate(world, 'rerun', await world.instance('outside', AT), { scope: 'both' });
  expect([await world.drain(), await given(world)]).toEqual([[], []]);
  expect(await signal(world, { values: { n: '1' } })).toBe('taken');
  expect(await world.drain()).toEqual([`load ${AT}`]);
});

test("a backfill takes its slot's signal, or waits for one", async () => {
  const world = await at('01:00');
  await signal(world);
  await world.drain();
  expect(await signal(world, { time: '2027-02-27' })).toBe('unscheduled');
  await backfill(world, 'outside', '2027-02-27', {
    ranges: [{ from: '2027-02-27', to: '2027-03-01' }],
    downstream: 'all',
  });
  expect(await world.drain()).toEqual(['load 02-27 01:00']);
  expect(await signal(world, { time: '2027-02-28', fail: true })).toBe('taken');
  // The next day has taken the backfill's lane.
  expect(await signal(world, { time: '2027-02-28' })).toBe('kept');
  expect((await world.drain()).sort()).toEqual(['load 02-28 01:00', `load ${AT}`]);
});

test('below an upstream, a backfill waits for a signal of its own', async () => {
  const world = await at('01:00', { ask: daily('01:00'), outside: outside({ depends_on: ['ask'] }) });
  await world.drain();
  await signal(world);
  await backfill(world, 'ask', '2027-03-01', { downstream: 'all' });
  await world.drain();
  expect(await world.states('outside')).toEqual([`${AT} succeeded`, `${AT} waiting`]);
  expect(await signal(world)).toBe('taken');
  expect(await world.states('outside')).toEqual([`${AT} succeeded`, `${AT} succeeded`]);
});

test('an instance that has not started follows a change of type, either way', async () => {
  const world = await at('01:00', { outside: outside(), code: daily('01:00') });
  const tasks = { outside: daily('01:00'), code: outside() };
  await world.publish(tasks);
  for (const task of Object.keys(tasks)) {
    const instance = await world.instance(task, AT);
    if (instance.version === 1) {
      await operate(world, 'kill', [instance]);
      if (task === 'outside') await signal(world, { fail: true });
      await operate(world, 'rerun', instance, { latest: true });
    }
  }
  expect(await world.drain()).toEqual([`outside ${AT}`]);
  expect(await signal(world, { task: 'code' })).toBe('taken');
});

test('the forecast is in doubt until a signal has come', async () => {
  const world = await at('00:30');
  const { id } = await world.instance('outside', AT);
  const job = async () => (await loadGraph(world.engine)).byId.get(id);
  expect(await job()).toMatchObject({ pool: null, cause: { kind: 'signal' } });
  await signal(world);
  expect(await job()).toMatchObject({ usual: 0, cause: null });
});

test('retention removes a signal only once it and its slot are old, and nothing waits', async () => {
  const world = await at('01:00', { ...PAIR, held: outside({ depends_on: ['load'] }) });
  for (const more of [{}, { time: '2027-03-09' }, { task: 'held' }]) await signal(world, more);
  for await (const _ of removeLeftovers(world.engine, parseTime('2027-03-05', world.zone)));
  const left = await world.engine.query<{ time: number }>(
    'SELECT plan_time AS time FROM external_signal ORDER BY 1',
  );
  expect(left.map(({ time }) => world.short(time))).toEqual([AT, '03-09 01:00']);
});

test('what cannot be signalled, run or published is refused with the cause', async () => {
  const world = await at('01:00', { ...PAIR, weekly: outside({ schedule: { cron: '0 1 * * 1' } }) });
  const cases: [Partial<SignalCommand>, string][] = [
    [{ task: 'load' }, 'not_external'],
    [{ task: 'load', time: '2027-03-09' }, 'not_external'],
    [{ task: 'nobody' }, 'no_such_task'],
    [{ task: 'weekly', time: '2027-03-02' }, 'no_slot_for_signal'],
    [{ time: '2072-03-01' }, 'signal_too_early'],
    [{ values: { big: 'x'.repeat(70_000) } }, 'values_too_large'],
  ];
  for (const [more, code] of cases) await expect(signal(world, more)).rejects.toMatchObject(refused(code));
  await expect(
    runNow(world.engine, { taskId: await world.taskId('outside'), actor: admin }),
  ).rejects.toMatchObject(refused('external_not_run'));
  const faulty = taskDefinitionSchema.parse({ external: true, when: 'true', wait_for: { file: '/drop/x' } });
  expect(publishingFaults(faulty).map(({ path }) => path)).toEqual([['wait_for'], ['when'], ['external']]);
  const checks = [{ connection: 'db', table: 'orders', min_rows: 1 }];
  expect(taskDefinitionSchema.safeParse(outside({ checks })).success).toBe(false);
});
