import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createDatabase, eventually } from '../packages/engine/test/support/engine';
import { daywheel, type RunningCommand, spawnDaywheel } from './support/command';
import { removeTemporaryFolders, temporaryFolder } from './support/folders';
import { createToken } from './support/token';

const PASSWORD = randomBytes(12).toString('hex');
const running: RunningCommand[] = [];
let database;
let env;
let server: RunningCommand;
let client;
let gate: string;

function launch(...args: string[]) {
  running.push(spawnDaywheel(args, { env }));
  return running.at(-1)!;
}

beforeAll(async () => {
  database = await createDatabase();
  env = {
    DATABASE_URL: database.url,
    DAYWHEEL_DATA_DIR: temporaryFolder(),
    REDIS_URL: process.env.TEST_REDIS_URL,
    DAYWHEEL_SECRET_KEY: randomBytes(32).toString('hex'),
    DAYWHEEL_ADMIN_PASSWORD: PASSWORD,
  };
  server = launch('server', '--port', '0');
  const [url] = await server.printed(/http:\S+/);
  client = { env: { DAYWHEEL_URL: url, DAYWHEEL_TOKEN: await createToken(url, PASSWORD) } };
  const { stdout } = await daywheel(['worker-token', 'create', '--pool', 'default'], client);
  env = { DAYWHEEL_URL: url, DAYWHEEL_WORKER_TOKEN: stdout.trim(), DAYWHEEL_DATA_DIR: temporaryFolder() };
  gate = temporaryFolder();
  const script = `touch ${gate}/$GATE.started; until [ -e ${gate}/$GATE.open ]; do sleep 0.05; done`;
  const project = temporaryFolder({
    'tasks.yaml': `tasks:\n${['patient', 'late', 'hurried'].map((name) => `  ${name}: { shell: "${script}", env: { GATE: ${name} } }`).join('\n')}`,
  });
  await daywheel(['push', project, '--yes'], client);
});

afterAll(async () => {
  await Promise.all(running.map((command) => command.stop('SIGKILL')));
  await database.drop();
  removeTemporaryFolders();
});

/** A worker that has been told to stop in the middle of this task. */
async function drainingWorker(task: string, ...args: string[]) {
  const worker = launch('worker', ...args);
  await daywheel(['run', task], client);
  await eventually(() => expect(existsSync(join(gate, `${task}.started`))).toBe(true));
  worker.process.kill('SIGTERM');
  await worker.printed(new RegExp(`Waiting for ${task} \\(instance \\d+\\) to end`));
  return worker;
}

async function instancesOf(task: string) {
  return JSON.parse((await daywheel(['instances', '--task', task, '--json'], client)).stdout);
}

test('a server never prints a password that it was given', () => {
  expect(server.output()).toContain('DAYWHEEL_ADMIN_PASSWORD');
  expect(server.output()).not.toContain(PASSWORD);
});

test('on SIGTERM a worker lets its task finish', async () => {
  const worker = await drainingWorker('patient');
  writeFileSync(join(gate, 'patient.open'), '');
  expect((await worker.ended).status).toBe(0);
  expect(await instancesOf('patient')).toMatchObject([{ state: 'succeeded' }]);
});

test('a worker waits no longer than its drain timeout', async () => {
  const worker = await drainingWorker('late', '--drain-timeout', '1s');
  await worker.ended;
  expect(await instancesOf('late')).toMatchObject([{ state: 'failed', reason: 'worker_lost' }]);
});

test('a second signal ends the wait', async () => {
  const worker = await drainingWorker('hurried');
  await worker.stop('SIGINT');
  expect(await instancesOf('hurried')).toMatchObject([{ state: 'failed', reason: 'worker_lost' }]);
});

test.each([
  [{ DAYWHEEL_URL: '', DATABASE_URL: 'postgres:///db' }, /needs DAYWHEEL_URL and DAYWHEEL_WORKER_TOKEN/],
  [{ DAYWHEEL_WORKER_TOKEN: '' }, /DAYWHEEL_WORKER_TOKEN is not set/],
  [{ DAYWHEEL_WORKER_TOKEN: 'mistyped' }, /does not know this worker token/],
  [{ DAYWHEEL_WORKER_TOKEN: 'mistyped', LC_ALL: 'zh_CN.UTF-8' }, /不认识这个执行节点令牌/],
  [{ DAYWHEEL_POOL: 'gpu' }, /is for the pool default, not gpu/],
])('a worker with %j is refused in one line', async (changes, line) => {
  const { status, stderr } = await daywheel(['worker'], { env: { ...env, ...changes } });
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(line)]);
  expect(status).toBe(1);
});

test.each([
  [
    409,
    '{"code":"worker_version_differs"}',
    /speaks version 1 of the workers' protocol, and the server version 7/,
  ],
  [404, 'Not found', /takes no workers \(HTTP 404\)/],
])(
  'a worker whose server is of another release, and answers %d, says so in one line',
  async (code, body, line) => {
    const other = createServer((_, response) =>
      response.writeHead(code, { 'daywheel-protocol': '7' }).end(body),
    );
    await once(other.listen(0, '127.0.0.1'), 'listening');
    const DAYWHEEL_URL = `http://127.0.0.1:${(other.address() as AddressInfo).port}`;
    const { status, stderr } = await daywheel(['worker'], { env: { ...env, DAYWHEEL_URL } }).finally(() =>
      other.close(),
    );
    expect([status, ...stderr.trimEnd().split('\n')]).toEqual([1, expect.stringMatching(line)]);
  },
);

test('a request that offers an upgrade to HTTP/2, as Java sends them, is answered as any other', async () => {
  const headers = { connection: 'Upgrade, HTTP2-Settings', upgrade: 'h2c', 'http2-settings': '' };
  const [response] = await once(get(`${env.DAYWHEEL_URL}/healthz`, { headers }), 'response');
  expect(response.resume().statusCode).toBe(200);
});

test.each([
  [{ DATABASE_URL: '' }, /DATABASE_URL is not set/],
  [{ DAYWHEEL_SECRET_KEY: '' }, /DAYWHEEL_SECRET_KEY is not set/],
  [{ DATABASE_URL: 'postgres://me@localhost/db?host=/no/such/folder' }, /Cannot open the database/],
])('a server with %j is refused in one line', async (changes, line) => {
  const given = { DATABASE_URL: database.url, DAYWHEEL_SECRET_KEY: '0'.repeat(64), ...changes };
  const { status, stderr } = await daywheel(['server', '--port', '0'], { env: given });
  expect([status, ...stderr.trimEnd().split('\n')]).toEqual([1, expect.stringMatching(line)]);
});
