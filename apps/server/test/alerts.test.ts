import { processAlerts } from '@daywheel/engine/features/alerts/alerts-duty';
import { useReceivers } from '../../../packages/engine/test/support/receiver';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

const SET = 'PUT /projects/:project/channels/:channel';
const params = { project: 'default' };
const team = { ...params, channel: 'team' };
const newReceiver = useReceivers();

let server: ServedWorld;
beforeAll(async () => {
  server = await createServedWorld('2027-03-01 06:00');
  const daily = { schedule: { daily: '07:00' } };
  await server.world.publish({ a: daily, b: daily, c: daily, d: daily });
  await server.world.publish({}, { project: 'other' });
});
afterAll(() => server.close());

test("a channel's URL and secret can be set, kept and used, and never read", async () => {
  const { api, engine } = server;
  const receiver = await newReceiver();
  const settings = { type: 'dingtalk' } as const;
  await api.call(SET, {
    params: team,
    body: { settings, url: `${receiver.url}/?t=canary-1`, secret: 'canary-2' },
  });
  await api.call(SET, { params: team, body: { settings, isDefault: true } });
  const tryIt = () => api.call('POST /projects/:project/channels/:channel/test', { params: team, body: {} });
  expect(await tryIt()).toMatchObject({ ok: true });
  expect(receiver.received[0].url.search).toMatch(/^\?t=canary-1&timestamp=\d+&sign=/);

  receiver.reply = { status: 200, body: '{"errcode":300001,"errmsg":"no token canary-1"}' };
  const [failed, channels] = [await tryIt(), await api.call('GET /projects/:project/channels', { params })];
  expect(failed).toEqual({ ok: false, message: expect.stringContaining('300001') });
  expect(channels).toMatchObject([{ name: 'team', host: new URL(receiver.url).host, hasSecret: true }]);
  const stored = await engine.query("SELECT c::text, encode(sealed, 'escape') FROM channel c");
  const audit = await api.call('GET /audit', { query: {} });
  expect(JSON.stringify([failed, channels, stored, audit])).not.toContain('canary');
});

test.each([
  [{ settings: { type: 'slack' } }, 'needs a URL'],
  [{ settings: { type: 'slack' }, url: 'file:///canary' }, 'http or https'],
  [{ settings: { type: 'wecom' }, url: 'https://example.com', secret: 'x' }, 'takes no secret'],
  [{ settings: { type: 'email', connection: 'none', to: ['a@example.com'] } }, 'no connection'],
  [{ settings: { type: 'email', connection: 'none', to: ['a@example.com\nBcc: b'] } }, 'email address'],
])('the channel %j is refused', async (body, cause) => {
  const refusal = await refusalOf(
    server.api.call(SET, { params: { ...params, channel: 'bad' }, body: body as never }),
  );
  expect(JSON.stringify(refusal)).toContain(cause);
});

test('metrics need a sign-in but no role, and count each attempt once', async () => {
  const { world, url } = server;
  const { token } = await server.addUser('prometheus');
  const scrape = async () => {
    const response = await fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
    return (await response.text()).split('\n');
  };
  expect((await fetch(`${url}/metrics`)).status).toBe(401);
  await world.at('2027-03-01 07:00');
  await world.at('2027-03-01 07:02');
  expect(await scrape()).toEqual(
    expect.arrayContaining(['daywheel_pool_queued{pool="default"} 4', 'daywheel_queue_age_seconds 120']),
  );
  const claims = await world.claim();
  expect(await scrape()).toContain('daywheel_pool_running{pool="default"} 4');
  await world.finish(claims.slice(0, 1));
  await world.finish(claims.slice(1), 'exit_code');
  await Promise.all([scrape(), scrape()]);
  expect(await scrape()).toEqual(
    expect.arrayContaining([
      'daywheel_attempts_total{outcome="succeeded"} 1',
      'daywheel_attempts_total{outcome="exit_code"} 3',
      'daywheel_start_lateness_seconds_sum 480',
      'daywheel_alerts_open{kind="failure"} 3',
      'daywheel_generation_lag_seconds 0',
    ]),
  );
});

test('alerts are paged, counted and closed, each in its own project', async () => {
  const { api } = server;
  await processAlerts(server.engine);
  const list = (query: object) => api.call('GET /projects/:project/alerts', { params, query });
  const first = await list({ limit: 2 });
  expect(await list({ after: first.next })).toMatchObject({ items: [{ kind: 'failure' }], next: null });

  const alertId = first.items[0].id;
  const close = (project: string) =>
    api.call('POST /projects/:project/alerts/close', { params: { project }, body: { ids: [alertId] } });
  const deliveries = (project: string) =>
    api.call('GET /projects/:project/alerts/:alertId/deliveries', { params: { project, alertId } });
  expect(await close('other')).toEqual({ closed: 0 });
  expect(await refusalOf(deliveries('other'))).toMatchObject({ status: 404 });
  expect(await close('default')).toEqual({ closed: 1 });
  expect(await deliveries('default')).toMatchObject([{ event: 'closed' }, { event: 'raised' }]);
  expect((await list({ state: 'closed' })).items).toMatchObject([
    { id: alertId, closedBy: expect.any(String) },
  ]);
  expect(await api.call('GET /projects/:project/alert-count', { params })).toMatchObject({ open: 2 });
});
