import { randomUUID } from 'node:crypto';
import { ApiClient, type TransportRequest } from '@daywheel/core/api/client';
import { RepeatingClient } from '@daywheel/core/api/repeating-client';
import { DAY, HOUR, MINUTE } from '@daywheel/core/time/duration';
import { forecastsFrom } from '@daywheel/engine/features/forecast/forecasts';
import { sweep } from '../../../packages/engine/test/support/sweep';
import { type Server, startServer } from '../src/start';
import { refusalOf } from './support/server';
import { createServedWorld, type ServedWorld } from './support/world';

const params = { project: 'default' };
const BACKFILL = 'POST /projects/:project/backfills';
const backfill = { task: 'load', ranges: [{ from: '2027-02-01', to: '2027-02-02' }] };

let server: ServedWorld;
let second: Server;

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 00:30');
  const { engine, secretKey } = server;
  second = await startServer({
    engine,
    secretKey,
    host: '127.0.0.1',
    port: 0,
    forecasts: forecastsFrom(engine),
  });
  await server.world.publish({ load: { schedule: { daily: '01:00' } } });
});
afterAll(() => second.close().then(server.close));

const count = async (table: string) => (await server.engine.query(`SELECT FROM ${table}`)).length;
const pass = (time: number) => server.world.clock.set(server.world.clock.now() + time);

/** A client whose next `lost` answers do not arrive, although the server has acted. */
function unluckyClient() {
  const line = { lost: 0 };
  async function transport(url: string, request: TransportRequest) {
    const response = await fetch(url, request);
    if (line.lost-- > 0) throw new TypeError('Failed to fetch');
    return response;
  }
  return { line, api: new RepeatingClient({ baseUrl: server.url, token: server.token, transport }) };
}

test('the same request, sent at once to two servers, has one effect, one answer and one audit entry', async () => {
  const other = new ApiClient({ baseUrl: second.url, token: second.token, transport: fetch });
  const [backfills, entries] = [await count('backfill'), await count('audit_entry')];
  const input = { params, body: backfill, idempotencyKey: randomUUID() };
  const answers = await Promise.all(
    [server.api, other, server.api, other].map((api) => api.call(BACKFILL, input)),
  );
  answers.push(await other.call(BACKFILL, input));
  expect(answers).toEqual(Array(5).fill(answers[0]));
  expect([await count('backfill'), await count('audit_entry')]).toEqual([backfills + 1, entries + 1]);
});

test('a repeat gets the same token or password, and neither is stored in clear', async () => {
  await server.addUser('ann');
  const tokenInput = { body: { name: 'ci' }, idempotencyKey: randomUUID() };
  const resetInput = { params: { user: 'ann' }, idempotencyKey: randomUUID() };
  const { token } = await server.api.call('POST /tokens', tokenInput);
  const { password } = await server.api.call('PUT /users/:user/password', resetInput);
  expect(await server.api.call('POST /tokens', tokenInput)).toMatchObject({ token });
  expect(await server.api.call('PUT /users/:user/password', resetInput)).toEqual({ password });

  const stored = JSON.stringify(
    await server.engine.query("SELECT id, request_hash, encode(answer, 'escape') FROM request_key"),
  );
  for (const secret of [token, password, tokenInput.idempotencyKey]) expect(stored).not.toContain(secret);
});

test('a key belongs to one caller and one request', async () => {
  const bob = await server.addUser('bob');
  const input = { body: { name: 'laptop' }, idempotencyKey: 'shared' };
  const own = await server.api.call('POST /tokens', input);
  expect((await bob.api.call('POST /tokens', input)).token).not.toBe(own.token);
  expect(await refusalOf(bob.api.call('POST /tokens', { ...input, body: { name: 'other' } }))).toMatchObject({
    status: 400,
    message: 'This Idempotency-Key was used for a different request.',
  });
  const tooLong = bob.api.call('POST /tokens', { ...input, idempotencyKey: 'k'.repeat(201) });
  expect(await refusalOf(tooLong)).toMatchObject({ status: 400 });
});

test('neither a refusal nor a preview uses up a key, and a request without an answer body repeats too', async () => {
  const input = { params: { ...params, user: 'cy' }, idempotencyKey: randomUUID() };
  const remove = () => server.api.call('DELETE /projects/:project/members/:user', input);
  expect(await refusalOf(remove())).toMatchObject({ status: 404 });
  await server.addUser('cy', { default: 'viewer' });
  expect([await remove(), await remove()]).toEqual([undefined, undefined]);

  const idempotencyKey = randomUUID();
  await server.api.call(BACKFILL, { params, body: { ...backfill, dryRun: true }, idempotencyKey });
  expect((await server.api.call(BACKFILL, { params, body: backfill, idempotencyKey })).id).not.toBeNull();
});

test('a request whose server died before it could answer is not carried out again', async () => {
  const input = { body: { name: 'cut off' }, idempotencyKey: randomUUID() };
  await server.api.call('POST /tokens', input);
  const tokens = await count('credential');
  await server.engine.query('UPDATE request_key SET answer = NULL');
  const repeat = refusalOf(server.api.call('POST /tokens', input));
  pass(MINUTE);
  expect(await repeat).toMatchObject({ status: 409, message: expect.stringContaining('was cut off') });
  expect(await count('credential')).toBe(tokens);
});

test('a backfill whose server died before it could answer is found by its repeat', async () => {
  const input = { params, body: backfill, idempotencyKey: randomUUID() };
  const started = await server.api.call(BACKFILL, input);
  const backfills = await count('backfill');
  await server.engine.query('UPDATE request_key SET answer = NULL');
  const repeat = server.api.call(BACKFILL, input);
  pass(MINUTE);
  expect(await repeat).toEqual(started);
  expect(await count('backfill')).toBe(backfills);
});

test('the client repeats a change whose answer was lost, by itself and when asked again', async () => {
  const { api, line } = unluckyClient();
  const backfills = await count('backfill');
  line.lost = 1;
  await api.call(BACKFILL, { params, body: { ...backfill, name: 'once lost' } });
  line.lost = 3;
  const input = { params, body: { ...backfill, name: 'thrice lost' } };
  await expect(api.call(BACKFILL, input)).rejects.toThrow('Failed to fetch');
  await api.call(BACKFILL, input);
  expect(await count('backfill')).toBe(backfills + 2);
});

test('the client takes a double click for one change, but not a change that is undone and made again', async () => {
  const { api } = unluckyClient();
  const act = (operation: 'pause' | 'start') =>
    api.call('POST /projects/:project/tasks/:task/operations', {
      params: { ...params, task: 'load' },
      body: { operation },
    });
  await Promise.all([act('pause'), act('pause')]);
  await act('start');
  await act('pause');
  const history = await server.api.call('GET /projects/:project/tasks/:task/history', {
    params: { ...params, task: 'load' },
  });
  expect(history.map(({ state }) => state)).toEqual(['paused', 'scheduling', 'paused', 'scheduling']);
});

test('a save that is sent again without a key does not conflict with itself, but does with another', async () => {
  const created = await server.api.call('POST /projects/:project/tasks', {
    params,
    body: { name: 'draft', definition: { shell: 'true' } },
  });
  const save = (shell: string) =>
    server.api.call('PUT /projects/:project/tasks/:task/draft', {
      params: { ...params, task: 'draft' },
      body: { revision: created.revision, definition: { shell } },
    });
  expect(await save('echo mine')).toEqual(await save('echo mine'));
  expect(await refusalOf(save('echo theirs'))).toMatchObject({ status: 409 });

  const saveCalendar = (date: string) =>
    server.api.call('PUT /projects/:project/calendars/:calendar', {
      params: { ...params, calendar: 'office' },
      body: { revision: 0, days: [{ date, working: false }] },
    });
  await saveCalendar('2027-05-03');
  expect(await saveCalendar('2027-05-03')).toMatchObject({ applied: true, becomeOff: [] });
  expect(await refusalOf(saveCalendar('2027-05-04'))).toMatchObject({ status: 409 });
});

test('keys are kept for a day, and no longer', async () => {
  await server.api.call('POST /tokens', { body: { name: 'old' }, idempotencyKey: randomUUID() });
  const keys = await count('request_key');
  pass(DAY - HOUR);
  await sweep(server.world, {});
  expect(await count('request_key')).toBe(keys);
  pass(2 * HOUR);
  await sweep(server.world, {});
  expect(await count('request_key')).toBe(0);
});
