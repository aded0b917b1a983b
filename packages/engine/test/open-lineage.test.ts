import { MAX_EVENT_REFUSALS } from '@daywheel/core/limits';
import { DAY, MINUTE, SECOND } from '@daywheel/core/time/duration';
import { collectEvents, placeCursor } from '../src/features/open-lineage/collect';
import { runEvent, type RunFacts } from '../src/features/open-lineage/event';
import { EventSender } from '../src/features/open-lineage/sender';
import { reapLostWorkers } from '../src/scheduling/dispatch/leases';
import { daily, operate } from './support/operator';
import { useReceivers } from './support/receiver';
import { useWorlds } from './support/world';

const start = useWorlds();
const newReceiver = useReceivers();
const OK = { status: 201, body: '' };

async function worldOf(tasks: Record<string, object>) {
  const world = await start('2027-03-01 06:59:30');
  await world.publish(tasks);
  await world.at('2027-03-01 07:00');
  const receiver = await newReceiver();
  await placeCursor(world.engine);
  const settings = {
    url: `${receiver.url}/`,
    endpoint: 'api/v1/lineage',
    namespace: 'prod',
    apiKey: 'key-1',
  };
  let sender = new EventSender(world.engine, settings);
  const send = async (id: number) => {
    while ((await sender.run(id, new AbortController().signal)) !== undefined);
  };
  return {
    world,
    receiver,
    send,
    restart: () => (sender = new EventSender(world.engine, settings)),
    /** What a server does this long from now, without its queue. Gives what was posted, taken or not. */
    round: async (after = SECOND) => {
      world.clock.set(world.clock.now() + after);
      const before = receiver.received.length;
      await Promise.all([collectEvents(world.engine), collectEvents(world.engine)]);
      for (const { id } of await sender.pending(100)) await send(id);
      return receiver
        .bodies()
        .slice(before)
        .map(({ eventType, job }) => `${job.name.replace('default.', '')} ${eventType}`);
    },
  };
}

test('each attempt is a run of its own, with a start and the end that it had', async () => {
  const { world, receiver, round } = await worldOf({
    flaky: { ...daily('07:00'), owner: 'ann', rerun: { times: 1, interval: '1m' } },
    killed: daily('07:00'),
    lost: daily('07:00'),
  });
  await world.claim();
  expect((await round()).sort()).toEqual(['flaky START', 'killed START', 'lost START']);
  await world.finish('flaky', 'exit_code', { message: 'password hunter2 is wrong', code: 'psql -p hunter2' });
  await operate(world, 'kill', await world.instance('killed', '03-01 07:00'));
  await world.finish('killed', 'killed');
  await world.at('2027-03-01 07:02');
  await world.drain();
  await world.engine.query("UPDATE worker SET lease_until = now() - interval '1 second'");
  await reapLostWorkers(world.engine);
  expect((await round()).sort()).toEqual([
    'flaky COMPLETE',
    'flaky FAIL',
    'flaky START',
    'killed ABORT',
    'lost ABORT',
  ]);
  expect(await round(MINUTE)).toEqual([]);

  const [first, failure, second, success] = receiver
    .bodies()
    .filter(({ job }) => job.name === 'default.flaky');
  expect([failure.run.runId, success.run.runId]).toEqual([first.run.runId, second.run.runId]);
  expect(first.run.runId).not.toBe(second.run.runId);
  const facet = (name: string) => ({
    _producer: 'urn:daywheel',
    _schemaURL: expect.stringMatching(
      `^https://openlineage.io/spec/facets/[\\d-]+/${name}.json#/\\$defs/${name}$`,
    ),
  });
  expect(failure).toEqual({
    eventType: 'FAIL',
    eventTime: '2027-02-28T23:00:01.000Z',
    producer: 'urn:daywheel',
    schemaURL: 'https://openlineage.io/spec/2-0-2/OpenLineage.json#/$defs/RunEvent',
    run: {
      runId: expect.stringMatching(/^[\da-f]{8}-[\da-f]{4}-7[\da-f]{3}-8[\da-f]{3}-[\da-f]{12}$/),
      facets: {
        nominalTime: { ...facet('NominalTimeRunFacet'), nominalStartTime: '2027-02-28T23:00:00.000Z' },
        errorMessage: {
          ...facet('ErrorMessageRunFacet'),
          message: 'flaky failed (exit code 1)',
          programmingLanguage: 'unknown',
        },
      },
    },
    job: {
      namespace: 'prod',
      name: 'default.flaky',
      facets: {
        jobType: {
          ...facet('JobTypeJobFacet'),
          processingType: 'BATCH',
          integration: 'DAYWHEEL',
          jobType: 'SHELL',
        },
        ownership: { ...facet('OwnershipJobFacet'), owners: [{ name: 'ann' }] },
      },
    },
    inputs: [],
    outputs: [],
  });
  expect(receiver.received[0]).toMatchObject({
    url: { pathname: '/api/v1/lineage' },
    headers: { authorization: 'Bearer key-1', 'content-type': 'application/json' },
  });
});

test.each([
  ['postgres://db:5432/shop', 'public."Order Lines"', 'postgres://db:5432', 'shop.public.Order Lines'],
  ['mysql://db:3306', 'shop.orders', 'mysql://db:3306', 'shop.orders'],
  ['trino://db:443', 'hive.web.hits', 'trino://db:443', 'hive.web.hits'],
  ['clickhouse://db:8123', 'web.hits', 'clickhouse://db:8123', 'web.hits'],
  ['declared://crm', 's3://me:hunter2@lake/raw/orders?sig=hunter2', 's3://lake', 'raw/orders'],
  ['declared://crm', 'ftp://me:hunter2@lake', 'ftp://lake', '/'],
  ['declared://crm', 'report', 'daywheel://crm', 'report'],
  ['unset://crm/warehouse', 'public.orders', 'daywheel://crm/warehouse', 'public.orders'],
])('in %s, %s is named as OpenLineage does', (database, table, namespace, name) => {
  const run = { project: 'crm', task: 'a', type: 'sql', owner: null, planTime: 0, startedAt: 0, reads: [] };
  const event = runEvent(
    { installation: '', namespace: '' },
    1,
    { ...run, environment: 'prod', writes: [{ database, name: table }] },
    null,
  );
  expect(event).toMatchObject({ outputs: [{ namespace, name }] });
});

test('outside prod, jobs and the names that Daywheel makes up say their environment', async () => {
  const world = await start('2027-03-01 06:00');
  await placeCursor(world.engine);
  await world.publish({ load: { ...daily('07:00'), outputs: ['orders'] } }, { environment: 'dev' });
  await world.at('2027-03-01 07:00');
  const [{ attemptId }] = await world.claim();
  await collectEvents(world.engine);
  const [{ facts }] = await world.engine.query<{ facts: RunFacts }>('SELECT facts FROM open_lineage_run');
  expect(runEvent({ installation: '', namespace: 'acme' }, attemptId, facts, null)).toMatchObject({
    job: { namespace: 'acme@dev', name: 'default.load' },
    outputs: [{ namespace: 'daywheel://default@dev', name: 'orders' }],
  });
});

test('a workflow is one run, which ends with its steps', async () => {
  const { world, round } = await worldOf({
    flow: { ...daily('07:00'), workflow: { text: '+a:\n  sh>: "true"\n' } },
  });
  const children = [{ name: '+a', config: { 'sh>': 'true' }, exports: {}, after: [], sees: null }];
  await world.finish(await world.claim(), null, { step: { unfolding: { children, limit: null } } });
  const steps = await world.claim();
  expect(steps).toHaveLength(1);
  expect(await round()).toEqual(['flow START']);
  await world.finish(steps, 'exit_code', { step: {} });
  expect(await round()).toEqual(['flow FAIL']);
});

test('an attempt that its `when` takes back is aborted', async () => {
  const { world, round } = await worldOf({ maybe: { ...daily('07:00'), when: '1 > 2' } });
  const claims = await world.claim();
  expect(await round()).toEqual(['maybe START']);
  await world.finish(claims, null, { isRuledOut: true });
  expect(await round()).toEqual(['maybe ABORT']);
});

test.each([503, 401, 400])(
  'a receiver that answers everything with %i for hours loses no event, even if the attempts are removed',
  async (status) => {
    const { world, receiver, round, restart } = await worldOf({ a: daily('07:00'), b: daily('07:00', 'a') });
    receiver.reply = { status, body: '' };
    await world.drain();
    for (let tries = 0; tries < MAX_EVENT_REFUSALS + 2; tries++)
      expect((await round(10 * MINUTE)).join()).toMatch(/^(. START,?)+$/);
    await world.engine.query('DELETE FROM attempt');
    receiver.reply = OK;
    restart();
    const sent = await round(10 * MINUTE);
    for (const task of 'ab')
      expect(sent.filter((event) => event.startsWith(task))).toEqual([`${task} START`, `${task} COMPLETE`]);
    expect(await world.engine.query('SELECT FROM open_lineage_run')).toEqual([]);
  },
);

test('an event that is always refused holds up no other run, and after a day not its own', async () => {
  const { world, receiver, round, send } = await worldOf({
    odd: daily('07:00'),
    usual: { schedule: { cron: '*/10 * * * *' } },
  });
  Object.defineProperty(receiver, 'reply', {
    get: () =>
      /"START".*default\.odd/.test(receiver.received.at(-1)!.body) ? { status: 422, body: '' } : OK,
  });
  const rounds = [];
  for (let tries = 0; tries <= MAX_EVENT_REFUSALS + 1; tries++) {
    await world.drain();
    rounds.push(await round(0));
    await world.at(world.clock.now() + 10 * MINUTE);
  }
  for (const sent of rounds) expect(sent).toEqual(expect.arrayContaining(['usual START', 'usual COMPLETE']));
  expect(rounds.flat().filter((event) => event.startsWith('odd'))).toEqual([
    ...Array<string>(MAX_EVENT_REFUSALS + 2).fill('odd START'),
  ]);
  expect(await round(DAY)).toEqual(['odd START', 'odd COMPLETE']);

  await world.drain();
  const { ids } = await collectEvents(world.engine);
  const before = receiver.received.length;
  await Promise.all([send(ids[0]), send(ids[0])]);
  expect(receiver.received).toHaveLength(before + 2);
});

test("a slow receiver's backlog waits in PostgreSQL, and not in the queue", async () => {
  const { world, receiver } = await worldOf({ a: daily('07:00'), b: daily('07:01') });
  const sender = new EventSender(world.engine, { url: receiver.url, endpoint: '', namespace: '' });
  const add = jest.spyOn(world.engine.queue.jobs, 'add').mockReturnValue();
  await world.drain();
  await sender.collect();
  expect(add).toHaveBeenCalledTimes(1);
  await world.engine.query(
    'INSERT INTO open_lineage_run (attempt_id, facts, ending) SELECT -n, facts, ending FROM open_lineage_run, generate_series(1, 1000) n',
  );
  await world.at('2027-03-01 07:01');
  await world.drain();
  add.mockClear();
  await sender.collect();
  expect(add).not.toHaveBeenCalled();
  expect(await sender.pending(2000)).toHaveLength(1002);
});

test('a first receiver gets no history, and one that was taken away for days gets the last day', async () => {
  const { world, receiver, round } = await worldOf({ a: daily('07:00') });
  await world.drain();
  await world.engine.query('DELETE FROM open_lineage_cursor');
  await placeCursor(world.engine);
  expect(await round()).toEqual([]);
  for (const time of ['03-02 07:00', '03-03 07:30', '03-04 07:00']) {
    await world.at(`2027-${time}`);
    await world.drain();
  }
  await placeCursor(world.engine);
  await round();
  expect(receiver.bodies().map(({ run }) => run.facets.nominalTime.nominalStartTime.slice(5, 10))).toEqual([
    '03-02',
    '03-02',
    '03-03',
    '03-03',
  ]);
});
