import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { reportAtRisk } from '../../src/features/alerts/at-risk';
import { closeByHand } from '../../src/features/alerts/close';
import { watchConditions } from '../../src/features/alerts/conditions';
import { startBackfill } from '../../src/features/backfill/start';
import { runNow } from '../../src/features/publishing/run-now';
import { Tx } from '../../src/lifecycle/tx';
import { openAlerts } from '../support/alerts';
import { admin } from '../support/engine';
import { daily, operate, operateTask, projectId } from '../support/operator';
import { useWorlds, type World } from '../support/world';

const start = useWorlds();

async function worldOf(tasks: Record<string, object>, at = '2027-03-01 07:00') {
  const world = await start('2027-03-01 06:00');
  await world.publish(tasks);
  await world.at(at);
  return world;
}

const many = (count: number, settings: object) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`t${n}`, settings]));

async function backfill(world: World, task: string, from: string, to: string) {
  const request = backfillRequestSchema.parse({ task, name: 'again', ranges: [{ from, to }] });
  await startBackfill(world.engine, await projectId(world), request, admin);
}

test('a failure raises an alert only after its last rerun, and a success closes it', async () => {
  const world = await worldOf({ load: { ...daily('07:00'), rerun: { times: 1, interval: '1m' } } });
  await world.drain(['load']);
  expect(await openAlerts(world)).toEqual([]);
  await world.at('2027-03-01 07:01');
  await world.drain(['load']);
  const load = await world.instance('load', '03-01 07:00');
  expect(await openAlerts(world)).toMatchObject([
    { instanceId: load.id, text: 'load at 2027-03-01T07:00:00+08:00 failed with exit code 1' },
  ]);
  await operate(world, 'rerun', load);
  expect(await openAlerts(world)).toHaveLength(1);
  await world.drain();
  expect(await openAlerts(world)).toEqual([]);
});

test('an ordinary success runs no statement on alerts', async () => {
  const world = await worldOf({ a: daily('07:00'), b: daily('07:00', 'a') });
  const spies = [jest.spyOn(Tx.prototype, 'query'), jest.spyOn(Tx.prototype, 'run')];
  expect(await world.drain()).toHaveLength(2);
  const statements = JSON.stringify(spies.map((spy) => spy.mock.calls));
  jest.restoreAllMocks();
  expect(statements).toContain('UPDATE attempt');
  expect(statements).not.toContain('alert');
});

test('one failure that blocks 500 instances is one alert, also after they give up waiting', async () => {
  const world = await worldOf({
    load: daily('07:00'),
    middle: { ...daily('07:00', 'load'), wait_timeout: '1h' },
    ...many(499, { ...daily('07:00', 'middle'), wait_timeout: '2h' }),
  });
  await world.drain(['load']);
  const expected = [{ task: 'load', blocked: { instances: 500, tasks: expect.arrayContaining(['middle']) } }];
  expect(await openAlerts(world)).toMatchObject(expected);
  await world.at('2027-03-01 08:00');
  await world.at('2027-03-01 09:00');
  expect(await world.states('t7')).toEqual(['03-01 07:00 failed wait_timeout']);
  expect(await openAlerts(world)).toMatchObject(expected);
});

test('a kill raises nothing, but those that give up waiting for it raise one alert', async () => {
  const world = await worldOf({
    load: daily('07:00'),
    middle: daily('07:00', 'load'),
    ...many(3, { ...daily('07:00', 'middle'), wait_timeout: '1h' }),
  });
  await operate(world, 'kill', await world.instance('load', '03-01 07:00'));
  expect(await openAlerts(world)).toEqual([]);
  await world.at('2027-03-01 08:00');
  expect(await openAlerts(world)).toMatchObject([
    { kind: 'wait_timeout', instances: 3, facts: { upstream: 'load' } },
  ]);
});

test("a project that gives up waiting for another project's failure is told too", async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ load: daily('07:00') });
  await world.publish(
    { report: { ...daily('07:00', 'default/load'), wait_timeout: '1h' } },
    { project: 'other' },
  );
  await world.at('2027-03-01 07:00');
  await world.drain(['load']);
  expect(await openAlerts(world)).toMatchObject([{ blocked: { instances: 1, tasks: [] } }]);
  await world.at('2027-03-01 08:00');
  expect(await openAlerts(world, 'other')).toMatchObject([{ kind: 'wait_timeout', task: 'report' }]);
});

test('marking as failed and a test run of a draft raise nothing; a run of the published task does', async () => {
  const world = await worldOf({ load: daily('07:00') });
  await world.drain();
  await operate(world, 'mark-failed', await world.instance('load', '03-01 07:00'));
  await world.engine.query(`UPDATE task SET draft = '{"shell": "false"}'`);
  const run = { taskId: await world.taskId('load'), actor: admin };
  await runNow(world.engine, { ...run, draft: true });
  expect(await world.drain(['load'])).toHaveLength(1);
  expect(await openAlerts(world)).toEqual([]);

  await runNow(world.engine, run);
  await world.drain(['load']);
  expect(await openAlerts(world)).toHaveLength(1);
  await world.at('2027-03-01 07:05');
  await runNow(world.engine, run);
  await world.drain();
  expect(await openAlerts(world)).toEqual([]);
});

test("a backfill's failures share an alert, and a backfill that succeeds closes those of its slots", async () => {
  const world = await worldOf({ load: daily('07:00') });
  await world.drain(['load']);
  await backfill(world, 'load', '2027-02-25', '2027-02-28');
  await world.drain(['load']);
  expect(await openAlerts(world)).toMatchObject([
    { instances: 1 },
    { instances: 4, facts: { backfill: 'again' } },
  ]);
  await backfill(world, 'load', '2027-02-25', '2027-03-01');
  await world.drain();
  expect(await openAlerts(world)).toEqual([]);
});

test('the SLAs missed behind one task are one alert, which their late success closes', async () => {
  const sla = { duration: '1h' };
  const world = await worldOf({
    load: daily('07:00'),
    ...many(3, { ...daily('07:00', 'load'), sla }),
    quiet: { ...daily('07:00'), sla: { ...sla, alert: false } },
  });
  await world.at('2027-03-01 08:01');
  expect(await openAlerts(world)).toMatchObject([
    { kind: 'sla_missed', instances: 3, facts: { upstream: 'load' } },
  ]);
  await world.drain();
  expect(await openAlerts(world)).toEqual([]);
});

test('a run that its SLA fails has one alert, not two', async () => {
  const world = await worldOf({ load: { ...daily('07:00'), sla: { duration: '1h', fail: true } } });
  await world.at('2027-03-01 08:01');
  await world.drain();
  expect(await world.states('load')).toEqual(['03-01 07:00 failed sla']);
  expect(await openAlerts(world)).toMatchObject([{ kind: 'sla_missed' }]);
});

test('a missing upstream has an alert until it is backfilled, and giving up on it raises no other', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ load: daily('05:00'), report: { ...daily('07:00', 'load'), wait_timeout: '1h' } });
  const watch = watchConditions();
  await watch.run(world.engine);
  await world.at('2027-03-01 08:00');
  await watch.run(world.engine);
  expect(await openAlerts(world)).toMatchObject([
    { kind: 'missing_upstream', task: 'report', facts: { upstream: 'load' } },
  ]);
  await backfill(world, 'load', '2027-03-01', '2027-03-01');
  await world.drain();
  await watch.run(world.engine);
  expect(await openAlerts(world)).toEqual([]);
});

test('a pool with work has an alert after a minute without a worker, and until one comes', async () => {
  const world = await worldOf({ load: { ...daily('07:00'), pool: 'gpu' } });
  const watch = watchConditions();
  await watch.run(world.engine);
  expect(await openAlerts(world)).toEqual([]);
  await world.at('2027-03-01 07:01');
  await watch.run(world.engine);
  await watchConditions().run(world.engine);
  expect(await openAlerts(world)).toMatchObject([{ text: 'The pool gpu has queued work and no worker' }]);
  await world.worker('gpu');
  await watch.run(world.engine);
  expect(await openAlerts(world)).toEqual([]);
});

test('a worker with no container engine counts as none only for a task with an image', async () => {
  const world = await worldOf({ plain: daily('07:00'), boxed: { ...daily('08:00'), image: 'python' } });
  await world.worker();
  await world.engine.query("UPDATE worker SET container_gap = 'no engine'");
  const watch = watchConditions();
  const alertsAt = async (time: string) => {
    await world.at(`2027-03-01 ${time}`);
    await watch.run(world.engine);
    return openAlerts(world);
  };
  for (const time of ['07:00', '07:05', '08:00']) expect(await alertsAt(time)).toEqual([]);
  expect(await alertsAt('08:02')).toMatchObject([{ kind: 'no_worker' }]);
  await world.engine.query('UPDATE worker SET container_gap = NULL');
  expect(await alertsAt('08:03')).toEqual([]);
});

test('a task that cannot be generated has an alert until it can', async () => {
  const world = await worldOf({ load: daily('07:00') });
  const level = world.engine.log.level;
  world.engine.log.level = 'silent';
  await world.engine.query('UPDATE version SET number = 2');
  await world.at('2027-03-01 22:00');
  world.engine.log.level = level;
  expect(await openAlerts(world)).toMatchObject([
    { kind: 'generation', facts: { message: 'Version 1 of the task is gone.' } },
  ]);
  await world.engine.query('UPDATE version SET number = 1');
  await world.at('2027-03-01 22:10');
  expect(await openAlerts(world)).toEqual([]);
});

test('a condition closed by hand is raised again only after it has ended', async () => {
  const world = await worldOf({ load: { ...daily('07:00'), sla: { duration: '1h' } } });
  await operateTask(world, 'pause', 'load');
  const { id } = await world.instance('load', '03-01 07:00');
  const risks = [
    { instanceId: id, expectedAt: null, responsibleTaskId: await world.taskId('load'), isTentative: false },
  ];
  await reportAtRisk(world.engine, risks);
  expect(await openAlerts(world)).toMatchObject([
    { kind: 'sla_at_risk', facts: { deadline: '2027-03-01T08:00:00+08:00' } },
  ]);
  await closeByHand(world.engine, await projectId(world), { ids: 'all' }, 'ann');
  await reportAtRisk(world.engine, risks);
  expect(await openAlerts(world)).toEqual([]);
  await reportAtRisk(world.engine, []);
  await reportAtRisk(world.engine, risks);
  expect(await openAlerts(world)).toHaveLength(1);
});
