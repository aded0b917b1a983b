import { backfillRequestSchema } from '@daywheel/core/api/backfills';
import { startBackfill } from '../../src/features/backfill/start';
import { renewLease, retireWorker } from '../../src/scheduling/dispatch/leases';
import { listPools, setPoolLimit } from '../../src/scheduling/dispatch/pools';
import { listWorkers } from '../../src/scheduling/dispatch/workers';
import { admin } from '../support/engine';
import { daily, historyOf, insider, operate, projectId } from '../support/operator';
import { useWorlds } from '../support/world';

const start = useWorlds();

/** A world at 04:00, with each task's instance of the day due. */
async function morning(tasks: Record<string, object>) {
  const world = await start('2027-03-01 00:00');
  await world.publish(tasks);
  await world.at('2027-03-01 04:00');
  const of = async (task: string) => (await world.instances(task))[0];
  return { world, of };
}

const CHAIN = { a: daily('01:00'), b: daily('01:00', 'a'), c: daily('01:00', 'b') };
const tasksOf = (ran: string[]) => ran.map((run) => run.split(' ')[0]);

test('last week is rerun with its downstream in order, and a downstream that is running is killed and run again', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish(CHAIN);
  for (let day = 1; day <= 6; day++) {
    await world.at(`2027-03-0${day} 02:00`);
    await world.drain();
  }
  await world.at('2027-03-07 02:00');
  await world.finish(await world.claim());
  const [running] = await world.claim();

  const filter = { task: 'a', from: '2027-03-01', to: '2027-03-07' };
  const outcome = await operate(world, 'rerun', undefined, { filter, scope: 'both' });
  expect(outcome).toMatchObject({ touched: { total: 21 }, killed: 1 });
  expect((await renewLease(world.engine, await world.caller())).stop).toEqual([running.attemptId]);
  const week = (task: string, days = 7) =>
    Array.from({ length: days }, (_, day) => `${task} 03-0${day + 1} 01:00`);
  expect(await world.drain()).toEqual([...week('a'), ...week('b', 6), ...week('c', 6)]);

  // Its success on the old data, reported before the kill arrived, does not count.
  await world.finish([running]);
  expect(await world.drain()).toEqual(['b 03-07 01:00', 'c 03-07 01:00']);
});

test('rerunning only the downstream leaves the instance, whatever its rerun mode', async () => {
  const { world, of } = await morning({ ...CHAIN, a: { ...CHAIN.a, rerun: { mode: 'never' } } });
  await world.drain();
  await operate(world, 'rerun', await of('a'), { scope: 'downstream' });
  expect(tasksOf(await world.drain())).toEqual(['b', 'c']);
});

test('a queued downstream waits again for an instance that is rerun or marked as failed', async () => {
  const { world, of } = await morning(CHAIN);
  await world.finish(await world.claim());
  await operate(world, 'rerun', await of('a'));
  expect((await of('b')).state).toBe('waiting');
  await world.finish(await world.claim());
  await operate(world, 'mark-failed', await of('a'));
  expect(await world.drain()).toEqual([]);
  await operate(world, 'mark-success', await of('a'));
  expect(tasksOf(await world.drain())).toEqual(['b', 'c']);
});

test('a downstream that may not be rerun is listed with the reason, as is what it leaves stale', async () => {
  const { world, of } = await morning({
    ...CHAIN,
    b: { ...CHAIN.b, rerun: { mode: 'never' } },
    d: daily('01:00', 'a', 'b'),
  });
  await world.drain();
  const { excluded, stale } = await operate(world, 'rerun', await of('a'), { scope: 'both' });
  expect(excluded.first).toMatchObject([{ task: 'b', refusal: 'rerun_never' }]);
  expect(stale.first).toMatchObject([{ task: 'c' }]);
  expect(tasksOf(await world.drain())).toEqual(['a', 'd']);
});

test('a rerun stops at a project where the operator has no role, and shows only names and states there', async () => {
  const world = await start('2027-03-01 00:00');
  await world.publish({ a: daily('01:00') });
  await world.publish({ b: daily('01:00', 'default/a') }, { project: 'other' });
  await world.at('2027-03-01 04:00');
  await world.drain();
  const [a, b] = await world.instances();
  const { excluded, results } = await operate(world, 'rerun', [a, b], {
    scope: 'both',
    actor: await insider(world),
  });
  expect(results[1]).toMatchObject({ refusal: 'not_found', task: null });
  expect(excluded.first).toEqual([
    {
      id: null,
      project: 'other',
      task: 'b',
      state: 'succeeded',
      reason: null,
      planTime: null,
      refusal: 'no_role',
    },
  ]);
  expect(tasksOf(await world.drain())).toEqual(['a']);
});

test('a rerun keeps its version unless the latest is asked for, which brings its pool and its upstreams', async () => {
  const { world, of } = await morning({ a: daily('01:00'), late: daily('05:00') });
  await world.drain();
  await world.publish({ a: { ...daily('01:00', 'late'), pool: 'big' } });
  expect((await operate(world, 'rerun', await of('a'))).outdated).toBe(1);
  expect(await world.claim()).toMatchObject([{ task: 'a', version: 1 }]);
  await world.finish('a');

  await operate(world, 'rerun', await of('a'), { latest: true });
  expect(await world.upstreams('a', '03-01 01:00')).toEqual(['late 03-01 05:00']);
  await world.at('2027-03-01 05:00');
  expect(tasksOf(await world.drain())).toEqual(['late']);
  expect(await world.claim(1, 'big')).toMatchObject([{ task: 'a', version: 2 }]);
});

test('code is not started a second time on a latest version whose rerun mode is never', async () => {
  const { world, of } = await morning({ a: daily('01:00') });
  await world.drain(['a']);
  await world.publish({ a: { ...daily('01:00'), rerun: { mode: 'never' } } });
  await expect(operate(world, 'rerun', await of('a'), { latest: true })).rejects.toThrow('"never"');
});

test('a killed instance is running until its processes are gone, or its worker is; then it is not rerun automatically', async () => {
  const retried = { ...daily('01:00'), rerun: { times: 3 } };
  const { world, of } = await morning({ a: retried, b: retried });
  await world.claim();
  await operate(world, 'kill', undefined, { filter: { state: ['running'] } });
  expect((await of('a')).state).toBe('running');
  await expect(operate(world, 'kill', await of('a'))).rejects.toThrow('being killed already');
  await world.finish('a', 'exit_code');
  await retireWorker(world.engine, await world.worker());
  expect(await world.instances()).toMatchObject([1, 2].map(() => ({ state: 'failed', reason: 'killed' })));
});

test('two operators who act at once get one effect', async () => {
  const { world, of } = await morning(CHAIN);
  await world.drain();
  const a = await of('a');
  const both = await Promise.allSettled([1, 2].map(() => operate(world, 'rerun', a, { scope: 'both' })));
  expect(both.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect((await historyOf(world, await of('c'))).filter(({ cause }) => cause === 'rerun')).toHaveLength(1);
});

test('resuming starts the wait for a timeout again, and never reruns what has ended', async () => {
  const { world, of } = await morning({
    a: daily('01:00'),
    b: { ...daily('01:00', 'a'), wait_timeout: '4h' },
  });
  await world.claim();
  await operate(world, 'pause', await world.instances());
  await world.finish('a', 'exit_code');
  await world.at('2027-03-01 10:00');
  await operate(world, 'resume', await world.instances());
  await world.at('2027-03-01 13:59');
  expect([(await of('a')).state, (await of('b')).state]).toEqual(['failed', 'waiting']);
  await world.at('2027-03-01 14:00');
  expect((await of('b')).reason).toBe('wait_timeout');

  await operate(world, 'mark-success', await of('a'), { reviveTimedOut: true });
  expect(tasksOf(await world.drain())).toEqual(['b']);
});

test('a waiver covers the upstream that it names, until that upstream is rerun with its downstream', async () => {
  const { world, of } = await morning({ a: daily('01:00'), b: daily('01:00'), c: daily('01:00', 'a', 'b') });
  await world.drain(['a', 'b']);
  await expect(operate(world, 'waive', await of('c'), { upstream: 'nobody' })).rejects.toThrow(
    'such an upstream',
  );
  await operate(world, 'waive', await of('c'), { upstream: 'a' });
  expect(await world.drain()).toEqual([]);
  await operate(world, 'waive', await of('c'), { upstream: 'default/b' });
  expect(tasksOf(await world.drain())).toEqual(['c']);
  await operate(world, 'rerun', await of('b'), { scope: 'both' });
  expect(await world.claim()).toMatchObject([{ task: 'b' }]);
  await world.finish('b');
  expect(tasksOf(await world.drain())).toEqual(['c']);
});

test('a backfill that stood in for a failed slot still does after that slot is paused, and its rerun reaches the downstream', async () => {
  const { world, of } = await morning(CHAIN);
  await world.drain(['a']);
  const request = backfillRequestSchema.parse({
    task: 'a',
    ranges: [{ from: '2027-03-01', to: '2027-03-01' }],
  });
  await startBackfill(world.engine, await projectId(world), request, admin);
  await world.drain();
  await operate(world, 'pause', await of('a'));
  await operate(world, 'rerun', await of('b'));
  expect(tasksOf(await world.drain())).toEqual(['b']);

  await operate(world, 'rerun', await world.instance('a', '03-01 01:00', 'backfill'), { scope: 'both' });
  expect(tasksOf(await world.drain())).toEqual(['a', 'b', 'c']);
});

test("a pool's limit holds its queue back until it is lifted", async () => {
  const { world } = await morning({
    a: daily('01:00'),
    b: daily('01:00'),
    c: { ...daily('01:00'), pool: 'gpu' },
  });
  await setPoolLimit(world.engine, 'default', 1);
  await world.claim();
  expect(await listPools(world.engine)).toMatchObject([
    { name: 'default', limit: 1, workers: 1, capacity: 16, running: 1, queued: 1, isolationGap: null },
    { name: 'gpu', limit: null, workers: 0, capacity: 0, running: 0, queued: 1, isolationGap: null },
  ]);
  await setPoolLimit(world.engine, 'default', null);
  await world.claim();
  expect(await listWorkers(world.engine, admin)).toMatchObject([{ state: 'online', running: 2 }]);
});

test('rerunning an instance that was skipped for overtime reaches the downstream that ran on its stand-in', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({
    a: { schedule: { daily: '07:00', skip_on_overtime: true } },
    b: daily('08:00', 'a'),
  });
  await world.at('2027-03-01 07:00');
  await world.claim();
  await world.at('2027-03-02 08:00');
  await world.finish('a');
  await world.at('2027-03-03 08:00');
  expect(await world.drain()).toContain('b 03-02 08:00');
  await operate(world, 'rerun', await world.instance('a', '03-02 07:00'), { scope: 'both' });
  expect(await world.drain()).toEqual(['a 03-02 07:00', 'b 03-02 08:00']);
});

test('the rerun mode never outweighs a number of automatic reruns', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ a: { ...daily('07:00'), rerun: { mode: 'never', times: 3 } } });
  await world.at('2027-03-01 07:00');
  await world.drain(['a']);
  expect(await world.states('a')).toEqual(['03-01 07:00 failed exit_code']);
});
