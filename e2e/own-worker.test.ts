import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from 'node:events';
import { eventually } from '../packages/engine/test/support/engine';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

const gates = temporaryFolder();
const TASKS = ['crash', 'death', 'patient', 'hurried'];
const env = { DAYWHEEL_SECRET_KEY: '7'.repeat(64), DAYWHEEL_ADMIN_PASSWORD: 'a password of the server' };
let product: Product;

beforeAll(async () => {
  product = await startProduct({ env });
  const task = (name: string) => ({
    shell: `echo before; echo >> ${gates}/${name}.started; until [ -e ${gates}/${name}.open ]; do sleep 0.05; done; echo after`,
    rerun: { mode: 'never' },
  });
  await product.push({
    'tasks.yaml': JSON.stringify({ tasks: Object.fromEntries(TASKS.map((name) => [name, task(name)])) }),
  });
});
afterAll(cleanUp);

async function begin(task: string) {
  await product.run('run', task);
  await eventually(() => expect(existsSync(join(gates, `${task}.started`))).toBe(true));
}

const open = (task: string) => writeFileSync(join(gates, `${task}.open`), '');
const startAgain = async () => (product = await startProduct({ env, dataDir: product.dataDir }));
const workerPids = async () => (await product.json<{ pid: number }>('workers')).map(({ pid }) => pid);

const ended = (task: string, expected: object) =>
  eventually(async () => {
    const instances = await product.json<{ id: number }>('instances', '--task', task);
    expect(instances).toMatchObject([{ attempts: 1, ...expected }]);
    return instances[0].id;
  });

test("the worker is a process of its own, without the server's credentials", async () => {
  const [pid] = await workerPids();
  expect(pid).not.toBe(product.process.pid);
  const environment = process.platform === 'linux' ? readFileSync(`/proc/${pid}/environ`, 'utf8') : '';
  expect(Object.values(env).filter((value) => environment.includes(value))).toEqual([]);
});

test('a worker that is killed is started again, and its attempt counts as lost at once', async () => {
  await begin('death');
  const [pid] = await workerPids();
  process.kill(pid, 'SIGKILL');
  await ended('death', { state: 'failed', reason: 'worker_lost' });
  await product.printed(/The worker stopped unexpectedly/);
  await eventually(async () => expect(await workerPids()).toHaveLength(1));
});

test('an attempt outlasts a kill -9 of the server, and is reported to the next start', async () => {
  await begin('crash');
  const killed = product;
  killed.process.kill('SIGKILL');
  await once(killed.process, 'exit');
  open('crash');
  await startAgain();
  const id = await ended('crash', { state: 'succeeded' });
  expect(await product.run('logs', String(id))).toBe('before\nafter\n');
  // The old worker holds the output open until it has gone.
  await killed.ended;
  expect(await workerPids()).toHaveLength(1);
});

test('on SIGTERM it names the attempts that it waits for, and lets them end', async () => {
  await begin('patient');
  product.process.kill('SIGTERM');
  await product.printed(/Waiting for patient \(instance \d+\) to end/);
  open('patient');
  expect((await product.ended).status).toBe(0);
  await startAgain();
  await ended('patient', { state: 'succeeded' });
});

test('a signal that reaches both processes counts once, and a second one kills the attempts', async () => {
  await begin('hurried');
  for (const pid of [product.process.pid!, ...(await workerPids())]) process.kill(pid, 'SIGINT');
  await product.printed(/Waiting for hurried/);
  await ended('hurried', { state: 'running' });
  expect((await product.stop('SIGTERM')).status).toBe(0);
  await startAgain();
  await ended('hurried', { state: 'failed', reason: 'worker_lost' });
});
