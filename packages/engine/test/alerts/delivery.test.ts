import { randomBytes } from 'node:crypto';
import { translateAll } from '@daywheel/core/messages/answers';
import { MINUTE, SECOND } from '@daywheel/core/time/duration';
import { processAlerts } from '../../src/features/alerts/alerts-duty';
import { claimChannel, retryDelivery } from '../../src/features/alerts/deliver';
import { deliveryJobs } from '../../src/features/alerts/delivery-jobs';
import { listDeliveries } from '../../src/features/alerts/list';
import { saveChannel } from '../../src/features/channels/store';
import { saveCredential } from '../../src/runtime/credentials/store';
import { openAlerts } from '../support/alerts';
import { eventually } from '../support/engine';
import { startMailServer } from '../support/mail-server';
import { daily, operate, projectId } from '../support/operator';
import { useReceivers } from '../support/receiver';
import { useWorlds, type World } from '../support/world';

const start = useWorlds();
const newReceiver = useReceivers();
const deliveryOptions = { secretKey: randomBytes(32), publicUrl: 'https://wheel.example' };

async function addChannel(world: World, name: string, isDefault = true) {
  const receiver = await newReceiver();
  const channel = {
    projectId: await projectId(world),
    name,
    settings: { type: 'webhook' as const },
    secret: '',
  };
  await saveChannel(
    world.engine,
    deliveryOptions.secretKey,
    { ...channel, language: 'en', url: receiver.url },
    isDefault,
    'ann',
  );
  return receiver;
}

async function worldOf(tasks: Record<string, object>) {
  const world = await start('2027-03-01 06:59:30');
  await world.publish(tasks);
  await world.at('2027-03-01 07:00');
  return { world, team: await addChannel(world, 'team') };
}

/** What a server does for alerts, this long from now. */
async function round(world: World, after = 0) {
  world.clock.set(world.clock.now() + after);
  await processAlerts(world.engine);
  const jobs = deliveryJobs(world.engine, deliveryOptions);
  for (const { id } of await jobs.pending(100)) await jobs.run(id, new AbortController().signal);
}

test('a channel hears of a failure, what it blocks and where it is, and then that it was put right', async () => {
  const { world, team } = await worldOf({ load: daily('07:00'), report: daily('07:00', 'load') });
  await world.drain(['load']);
  const load = await world.instance('load', '03-01 07:00');
  await round(world);
  await operate(world, 'mark-success', load);
  await round(world, MINUTE);
  await round(world, MINUTE);
  const link = `https://wheel.example/projects/default/instances/${load.id}`;
  expect(team.bodies()).toMatchObject([
    { link, notices: [{ event: 'raised', alert: { blocked: { instances: 1, tasks: ['report'] } } }] },
    { link, notices: [{ event: 'closed', alert: { closedBy: null } }] },
  ]);
});

test("a task's own channels replace the default ones, which stand in for a name that is no channel", async () => {
  const { world, team } = await worldOf({
    own: { ...daily('07:00'), notify: ['finance'] },
    typo: { ...daily('07:00'), notify: ['finanse'] },
  });
  const finance = await addChannel(world, 'finance', false);
  await world.drain(['own', 'typo']);
  await round(world);
  await round(world, MINUTE);
  expect(finance.bodies()).toMatchObject([{ notices: [{ alert: { task: 'own' } }] }]);
  expect(team.bodies()).toMatchObject([
    { notices: [{ alert: { task: 'typo', unknownChannels: ['finanse'] } }] },
  ]);
});

test('a delivery that fails shows its error, and is tried less and less often until it is made', async () => {
  const { world, team } = await worldOf({ load: daily('07:00') });
  team.reply = { status: 503, body: 'down' };
  await world.drain(['load']);
  for (let n = 0; n < 40; n++) await round(world, 15 * SECOND);
  expect(team.received).toHaveLength(12);

  const [alert] = await openAlerts(world);
  const project = await projectId(world);
  const [delivery] = translateAll(await listDeliveries(world.engine, project, alert.id), 'en');
  expect(alert.deliveries).toEqual({ delivered: 0, partial: 0, pending: 0, failing: 1 });
  expect(delivery).toMatchObject({ attempts: 12, error: expect.stringContaining('(HTTP 503): down') });

  team.reply = { status: 204, body: '' };
  await retryDelivery(world.engine, project, delivery.id);
  await round(world);
  expect(translateAll(await listDeliveries(world.engine, project, alert.id), 'en')).toMatchObject([
    { state: 'delivered', error: null },
  ]);
});

test('two servers send one message, and a channel that hangs delays no other', async () => {
  const { world, team } = await worldOf({ a: daily('07:00'), b: daily('07:05') });
  const dead = await addChannel(world, 'dead');
  dead.reply = 'hang';
  const jobs = { ...deliveryJobs(world.engine, deliveryOptions), sweepEvery: 60 * MINUTE };
  const stops = [jobs, jobs].map((kind) => world.engine.queue.jobs.work(kind));
  for (const [n, time] of ['07:00', '07:05'].entries()) {
    await world.at(`2027-03-01 ${time}`);
    await world.drain(['a', 'b']);
    await Promise.all(stops.map(() => processAlerts(world.engine)));
    await eventually(async () => expect((await openAlerts(world))[n].deliveries.delivered).toBe(1));
  }
  dead.close();
  await Promise.all(stops.map((stop) => stop()));
  expect(team.bodies().map(({ notices }) => notices.length)).toEqual([1, 1]);
});

test('what a server had claimed when it died is sent by the next', async () => {
  const { world, team } = await worldOf({ load: daily('07:00') });
  await world.drain(['load']);
  await processAlerts(world.engine);
  const [channel] = await deliveryJobs(world.engine, deliveryOptions).pending(1);
  await claimChannel(world.engine, channel.id);
  await round(world, MINUTE);
  expect(team.received).toHaveLength(0);
  await round(world, 2 * MINUTE);
  expect(team.received).toHaveLength(1);
});

test('a task that fails all night is one alert, with ever rarer reminders', async () => {
  const { world, team } = await worldOf({ tick: { schedule: { minutes_interval: 20 } } });
  for (let n = 0; n <= 24; n++) {
    await world.drain(['tick']);
    await round(world);
    await world.at(world.clock.now() + 20 * MINUTE);
  }
  expect(team.bodies().map(({ notices }) => notices[0].alert.instances)).toEqual([1, 4, 7, 13, 25]);
});

test('a cause that comes and goes is announced three times an hour', async () => {
  const { world, team } = await worldOf({
    tick: { schedule: { minutes_interval: 5 }, sla: { duration: '1m' } },
  });
  for (let n = 0; n < 8; n++) {
    await world.at(world.clock.now() + 2 * MINUTE);
    await round(world);
    await world.drain();
    await round(world, MINUTE);
    await world.at(world.clock.now() + 2 * MINUTE);
  }
  expect(
    team
      .bodies()
      .map(({ notices }) => notices[0].event)
      .join(' '),
  ).toBe('raised closed raised closed raised closed');
});

test('many tasks that fail at once make one digest, led by the one that blocks most, with a link to each', async () => {
  const names = Array.from({ length: 600 }, (_, n) => `t${n}`);
  const { world, team } = await worldOf({
    ...Object.fromEntries(names.map((name) => [name, daily('07:00')])),
    report: daily('07:00', 't590'),
  });
  const project = await projectId(world);
  const chat = await newReceiver();
  const channel = {
    projectId: project,
    name: 'chat',
    settings: { type: 'wecom' as const },
    url: chat.url,
    secret: '',
  };
  await saveChannel(world.engine, deliveryOptions.secretKey, { ...channel, language: 'en' }, true, 'ann');
  await world.drain(names);
  await round(world);
  await round(world, MINUTE);
  expect(chat.bodies()).toMatchObject([
    { text: { content: expect.stringMatching(/600 alerts raised\n- t590 .*it blocks 1\n/) } },
  ]);
  const { content } = (chat.bodies()[0] as { text: { content: string } }).text;
  const entries = [...content.matchAll(/^- (t\d+) .*\n {2}http.*\/instances\/(\d+)$/gm)];
  expect(entries.length).toBeGreaterThan(5);
  expect(content).toContain(`- and ${600 - entries.length} more`);
  const linked = await world.engine.query<{ name: string }>(
    `SELECT t.name FROM unnest($1::bigint[]) WITH ORDINALITY AS given (id, place)
     JOIN instance i USING (id) JOIN task t ON t.id = i.task_id ORDER BY place`,
    [entries.map(([, , id]) => id)],
  );
  expect(linked.map(({ name }) => name)).toEqual(entries.map(([, task]) => task));
  expect(team.titles()).toEqual(['500 alerts raised', '100 alerts raised']);
});

test('a mail that one address refused is partly delivered, names that address, and is not sent again', async () => {
  const { world } = await worldOf({ load: daily('07:00') });
  const [project, server] = [await projectId(world), await startMailServer()];
  const connection = { name: 'mail', settings: server.settings, value: server.connection.password };
  await saveCredential(
    world.engine,
    deliveryOptions.secretKey,
    { projectId: project, kind: 'connection' },
    connection,
    'ann',
  );
  const settings = {
    type: 'email' as const,
    connection: 'mail',
    to: ['ann@example.com', 'nobody@example.com'],
  };
  await saveChannel(
    world.engine,
    deliveryOptions.secretKey,
    { projectId: project, name: 'mail', settings, language: 'en', url: '', secret: '' },
    true,
    'ann',
  );
  await world.drain(['load']);
  for (const after of [0, 10 * SECOND, 10 * MINUTE]) await round(world, after);
  await server.close();

  const [alert] = await openAlerts(world);
  expect(alert.deliveries).toEqual({ delivered: 1, partial: 1, pending: 0, failing: 0 });
  expect(translateAll(await listDeliveries(world.engine, project, alert.id), 'en')).toContainEqual(
    expect.objectContaining({
      channel: 'mail',
      state: 'partial',
      error: expect.stringContaining('nobody@example.com'),
    }),
  );
  expect(server.received).toHaveLength(1);
});
