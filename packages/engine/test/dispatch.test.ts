import { startScheduler } from '../src/assembly';
import { reapLostWorkers, renewLease } from '../src/scheduling/dispatch/leases';
import { stopIfRunning } from '../src/scheduling/dispatch/stop';
import { exchange } from '../src/scheduling/dispatch/exchange';
import { eventually } from './support/engine';
import { useWorlds, type World } from './support/world';

const start = useWorlds();
const daily = (more = {}) => ({ schedule: { daily: '07:00' }, ...more });

async function dueWorld(tasks: Record<string, object>, time = '07:00') {
  const world = await start('2027-03-01 06:00');
  await world.publish(tasks);
  await world.at(`2027-03-01 ${time}`);
  return world;
}

async function loseWorkers(world: World) {
  await world.engine.query("UPDATE worker SET lease_until = now() - interval '1 second'");
  await reapLostWorkers(world.engine);
}

test('a failure is rerun after the interval, as many times as asked', async () => {
  const world = await dueWorld({ a: daily({ rerun: { times: 2, interval: '5m' }, wait_timeout: '1m' }) });
  const runs = [];
  for (const time of ['07:00', '07:04:59', '07:05', '07:10', '07:15']) {
    await world.at(`2027-03-01 ${time}`);
    runs.push((await world.drain(['a'])).length);
  }
  expect(runs).toEqual([1, 0, 1, 1, 0]);
  expect(await world.instances()).toMatchObject([{ state: 'failed', reason: 'exit_code', attempts: 3 }]);
});

test('every change of state is in the history, with its cause', async () => {
  const world = await dueWorld({ a: daily({ rerun: { times: 1, interval: '0s' } }) });
  await world.finish(await world.claim(), 'timeout');
  await world.drain();
  const events = await world.engine.query<{ line: string }>(
    "SELECT state || ' ' || cause AS line FROM instance_event ORDER BY id",
  );
  expect(events.map(({ line }) => line)).toEqual([
    'queued schedule',
    'running claim',
    'retrying result',
    'queued schedule',
    'running claim',
    'succeeded result',
  ]);
});

test('higher priority goes first', async () => {
  const world = await dueWorld({ low: daily({ priority: 0 }), usual: daily(), high: daily({ priority: 9 }) });
  const order = [...(await world.claim(1)), ...(await world.claim(1)), ...(await world.claim(1))];
  expect(order.map(({ task }) => task)).toEqual(['high', 'usual', 'low']);
});

test('max_active lets a backlog through oldest first, and never more at once', async () => {
  const world = await dueWorld({ a: { schedule: { minutes_interval: 5 }, max_active: 20 } }, '10:02');
  const waves = [];
  for (let claims = await world.claim(); claims.length > 0; claims = await world.claim()) {
    waves.push(claims.map(({ at }) => at).sort());
    await world.finish(claims);
  }
  expect(waves.slice(0, 2).map((wave) => wave.length)).toEqual([20, 20]);
  expect(waves.flat()).toEqual(
    (await world.instances()).filter(({ at }) => at <= '03-01 10:02').map(({ at }) => at),
  );
});

test("a pool's limit holds, and a full pool delays no other", async () => {
  const world = await dueWorld({ a: daily({ pool: 'small' }), b: daily({ pool: 'small' }), c: daily() });
  await world.engine.query("INSERT INTO pool VALUES ('small', 1)");
  expect(await world.claim(10, 'small')).toMatchObject([{ task: 'a' }]);
  expect(await world.claim(10, 'small')).toEqual([]);
  expect(await world.claim()).toMatchObject([{ task: 'c' }]);
  await world.finish('a');
  expect(await world.claim(10, 'small')).toMatchObject([{ task: 'b' }]);
});

test('wait_timeout fails what is queued, and spares what is running', async () => {
  const world = await dueWorld({ a: daily({ wait_timeout: '1h' }), b: daily({ wait_timeout: '1h' }) });
  await world.claim(1);
  await world.at('2027-03-01 08:00');
  expect(await world.instances()).toMatchObject([
    { state: 'running' },
    { state: 'failed', reason: 'wait_timeout' },
  ]);
});

test("a lost worker's attempts are rerun by policy, and its late results are ignored", async () => {
  const world = await dueWorld({
    again: daily({ rerun: { times: 1 } }),
    once: daily({ rerun: { mode: 'never' } }),
  });
  const claims = await world.claim();
  expect(claims).toHaveLength(2);
  await loseWorkers(world);
  await expect(world.finish(claims)).rejects.toThrow(/no longer speaks/);
  await world.at('2027-03-01 07:01');
  await expect(renewLease(world.engine, await world.caller())).rejects.toThrow(/no longer speaks/);
  await expect(world.claim()).rejects.toThrow(/no longer speaks/);
  expect(await world.instances()).toMatchObject([
    { state: 'queued' },
    { state: 'failed', reason: 'worker_lost' },
  ]);
});

test('time in which no server ran counts against no lease', async () => {
  const world = await dueWorld({ a: daily() });
  await world.claim();
  const leaveAlone = async (withServer: string, without: string) => {
    await world.engine.query('UPDATE worker SET lease_until = lease_until - $1::interval - $2::interval', [
      withServer,
      without,
    ]);
    await world.engine.query('UPDATE installation SET leases_checked_at = now() - $1::interval', [without]);
    await reapLostWorkers(world.engine);
    return world.states('a');
  };
  // The lease lasts an hour here.
  expect(await leaveAlone('50 minutes', '3 days')).toEqual(['03-01 07:00 running']);
  expect(await leaveAlone('9 minutes', '2 hours')).toEqual(['03-01 07:00 running']);
  expect(await leaveAlone('2 minutes', '0')).toEqual(['03-01 07:00 failed worker_lost']);
});

test('a drained worker reports its results and gets no work', async () => {
  const world = await dueWorld({ a: daily(), b: daily() });
  const claims = await world.claim(1);
  await world.engine.query('UPDATE worker SET drained = true');
  await world.finish(claims);
  expect(await world.claim()).toEqual([]);
  expect((await world.instances()).map(({ state }) => state).sort()).toEqual(['queued', 'succeeded']);
});

test('a killed attempt is not rerun, even when its worker is gone', async () => {
  const world = await dueWorld({ a: daily({ rerun: { times: 3 } }) });
  const [{ instanceId, attemptId }] = await world.claim();
  await world.engine.transact((tx) => stopIfRunning(tx, [instanceId], 'kill'));
  expect(await renewLease(world.engine, await world.caller())).toEqual({ stop: [attemptId] });
  await loseWorkers(world);
  expect(await world.states('a')).toEqual(['03-01 07:00 failed killed']);
});

test('the last executed and last succeeded sessions are fixed at the first attempt', async () => {
  const world = await dueWorld({
    a: { schedule: { cron: '0 7-9 * * *' }, rerun: { times: 1, interval: '0s' } },
  });
  await world.drain();
  await world.at('2027-03-01 09:00');
  const session = (hour: string) => String(Date.parse(`2027-03-01T${hour}:00+08:00`));
  const [second] = await world.claim(1);
  const [third] = await world.claim(1);
  expect(third.params).toEqual({
    last_executed_session: session('08'),
    last_succeeded_session: session('07'),
  });
  await world.finish([second]);
  await world.finish([third], 'error');
  expect(await world.claim()).toMatchObject([{ number: 2, params: third.params }]);
});

test('one of two schedulers leads, wakes a worker for what is due, and hands over when it stops', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({ a: daily() });
  world.clock.set('2027-03-01T07:00+08:00');
  const woken = jest.fn();
  const stopListening = world.engine.queue.listen('default', {
    hasRoom: () => true,
    isWaiting: () => false,
    onHint: woken,
  });
  const schedulers = [startScheduler(world.engine), startScheduler(world.engine)];
  await eventually(async () => expect(await world.states('a')).toEqual(['03-01 07:00 queued']));
  await eventually(() => expect(woken).toHaveBeenCalled());
  const [follower, leader] = schedulers.sort((a, b) => Number(a.isLeader()) - Number(b.isLeader()));
  expect([follower.isLeader(), leader.isLeader()]).toEqual([false, true]);
  await leader.close();
  await eventually(() => expect(follower.isLeader()).toBe(true));
  await Promise.all([follower.close(), stopListening()]);
});

test.each([
  ['the success', ['succeeded', 'queued']],
  ['the sweep', ['retrying', 'waiting']],
])(
  'when a success meets the sweep for lost workers and %s is first, it wins wholly',
  async (first, states) => {
    const world = await start('2027-03-01 00:30');
    const schedule = { daily: '01:00' };
    await world.publish({ up: { schedule, rerun: { times: 1 } }, down: { schedule, depends_on: ['up'] } });
    await world.at('2027-03-01 01:00');
    await world.claim();
    await world.engine.query("UPDATE worker SET lease_until = now() - interval '1 minute'");

    // The sweep has already seen the lease run out when the two line up for the lock.
    const transact = world.engine.transact.bind(world.engine);
    let success: Promise<unknown> | undefined;
    jest.spyOn(world.engine, 'transact').mockImplementationOnce(async (sweep) => {
      if (first === 'the success') return world.finish('up').then(() => transact(sweep));
      const swept = transact(sweep);
      success = world.finish('up').catch(() => {});
      return swept;
    });
    await reapLostWorkers(world.engine);
    await success;
    expect(
      [...(await world.instances('up')), ...(await world.instances('down'))].map(({ state }) => state),
    ).toEqual(states);
    const reason = first === 'the success' ? null : 'worker_lost';
    expect(await world.engine.query('SELECT reason FROM attempt')).toEqual([{ reason }]);
  },
);

test('a hand-off brings the values with the claim, and a repeated result does not replace them', async () => {
  const world = await start('2027-03-01 00:00');
  const schedule = { daily: '01:00' };
  await world.publish({ up: { schedule }, down: { schedule, depends_on: ['up'] } });
  await world.at('2027-03-01 01:00');
  const [{ attemptId }] = await world.claim();
  const caller = await world.caller();
  const report = (values: string) =>
    exchange(world.engine, {
      ...caller,
      results: [{ attemptId, reason: null, exitCode: 0, message: null, code: null, values }],
      freeCapacity: 4,
    });
  expect((await report('{"rows":1}')).claims).toMatchObject([{ up: [{ task: 'up', values: '{"rows":1}' }] }]);
  await report('{"rows":2}');
  expect(await world.engine.query('SELECT given FROM instance_value')).toEqual([{ given: '{"rows":1}' }]);
});
