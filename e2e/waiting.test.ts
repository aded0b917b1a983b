import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { createServedWorld, type ServedWorld } from '../apps/server/test/support/world';
import { appendLogs } from '../packages/engine/src/runtime/logs/write';
import { spawnDaywheel } from './support/command';

let server: ServedWorld;
const sockets = new Set<Socket>();
let isAway = false;

/** Stands between the command and the server, so that a test can take the server away. */
const relay = createServer((client) => {
  if (isAway) return void client.destroy();
  const upstream = connect(Number(new URL(server.url).port), '127.0.0.1');
  for (const socket of [client, upstream]) sockets.add(socket.on('error', () => {}));
  client.pipe(upstream).pipe(client);
});

function takeServerAway() {
  isAway = true;
  for (const socket of sockets) socket.destroy();
}

function spawn(...args: string[]) {
  const url = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  return spawnDaywheel(args, { env: { DAYWHEEL_URL: url, DAYWHEEL_TOKEN: server.token } });
}

beforeAll(async () => {
  server = await createServedWorld('2027-03-01 20:00');
  await server.push({ 'tasks.yaml': 'tasks: { load: { shell: load, schedule: { daily: "07:00" } } }' });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
});

afterAll(async () => {
  takeServerAway();
  relay.close();
  await server.close();
});

test('run --wait outlasts the absence of the server, and prints each line once', async () => {
  const run = spawn('run', 'load', '--wait');
  await run.printed(/Started instance/);
  const [{ attemptId }] = await server.world.claim();
  await appendLogs(server.engine, [{ attemptId, position: 0, content: Buffer.from('one\n') }]);
  await run.printed(/one/);
  takeServerAway();
  await run.printed(/went away/);
  await appendLogs(server.engine, [{ attemptId, position: 4, content: Buffer.from('two\n') }]);
  await server.world.finish('load');
  isAway = false;
  expect(await run.ended).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/load\.\none\ntwo\nInstance \d+ succeeded\.\n$/),
  });
});

test('backfill --wait outlasts it too', async () => {
  const backfill = spawn('backfill', 'load', '--from', '2027-02-01', '--to', '2027-02-01', '--wait');
  await backfill.printed(/0\/1/);
  takeServerAway();
  await backfill.printed(/went away/);
  await server.world.drain();
  isAway = false;
  expect(await backfill.ended).toMatchObject({ status: 0, stdout: expect.stringContaining('succeeded') });
});
