import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isListening } from '@daywheel/cli/launcher/sockets';
import { eventually } from '../packages/engine/test/support/engine';
import { daywheel } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

afterAll(cleanUp);

const HELLO = { 'tasks.yaml': 'tasks: { hello: { shell: echo hello } }' };

const pidIn = (product: Product, file: string) => parseInt(readFileSync(join(product.dataDir, file), 'utf8'));
const storePids = (product: Product) =>
  ['postgres/data/postmaster.pid', 'redis/pid'].map((file) => pidIn(product, file));

async function expectRefusal(args: string[], line: RegExp) {
  const { status, stderr } = await daywheel(args);
  expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(line)]);
  expect(status).toBe(1);
}

async function expectStoresGone(dataDir: string) {
  for (const socket of ['postgres/data/.s.PGSQL.5432', 'redis/socket']) {
    expect(await isListening(join(dataDir, socket))).toBe(false);
  }
}

describe('a data directory', () => {
  let product: Product;
  beforeAll(async () => {
    product = await startProduct();
    await product.push(HELLO);
  });

  async function expectToRunAgain() {
    product = await startProduct({ dataDir: product.dataDir });
    await product.run('run', 'hello', '--wait');
    expect(product.password).toBe('');
  }

  test('is served on loopback, and closed to other users', () => {
    expect(product.url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    for (const name of ['postgres', 'redis', 'lock', 'secret.key', 'server.json']) {
      expect(statSync(join(product.dataDir, name)).mode & 0o077).toBe(0);
    }
  });

  test('lets admin in with the password that its first start printed', async () => {
    const response = await fetch(`${product.url}/api/v1/session`, {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ name: 'admin', password: product.password }),
    });
    expect(await response.json()).toMatchObject({ name: 'admin' });
  });

  test('is refused to a second start, which leaves the first alone', async () => {
    await expectRefusal(
      ['start', '--data-dir', product.dataDir, '--port', '0'],
      new RegExp(`in use by another Daywheel \\(process ${product.process.pid}\\)`),
    );
    expect(await product.json('tasks')).toHaveLength(1);
  });

  test('keeps its port from others, who are told in one line', async () => {
    const { port } = new URL(product.url);
    await expectRefusal(['start', '--data-dir', temporaryFolder(), '--port', port], /Port \d+ is in use/);
  });

  test('can have another beside it, under a path too long for a socket', async () => {
    const other = await startProduct({ dataDir: join(temporaryFolder(), '数据 & data '.repeat(8), 'here') });
    expect(await other.json('tasks')).toEqual([]);
    await other.push(HELLO);
    await other.run('run', 'hello', '--wait');
    expect((await other.stop()).status).toBe(0);
  });

  test('gets its stores back when they die', async () => {
    for (const pid of storePids(product)) process.kill(pid, 'SIGKILL');
    await product.printed(/PostgreSQL stopped unexpectedly/);
    await eventually(() => product.run('run', 'hello', '--wait'));
    expect(await isListening(join(product.dataDir, 'redis/socket'))).toBe(true);
  });

  test('keeps no store running after a kill -9, and starts again', async () => {
    await product.stop('SIGKILL');
    await eventually(() => expectStoresGone(product.dataDir));
    await expectToRunAgain();
  });

  test('starts again after every process was killed at once', async () => {
    for (const pid of storePids(product)) process.kill(-pid, 'SIGKILL');
    await product.stop('SIGKILL');
    await expectToRunAgain();
  });

  test('is left with nothing running after SIGTERM', async () => {
    expect((await product.stop()).status).toBe(0);
    await expectStoresGone(product.dataDir);
    expect(existsSync(join(product.dataDir, 'server.json'))).toBe(false);
  });

  test('names the PostgreSQL that it needs, if that is not installed', async () => {
    writeFileSync(join(product.dataDir, 'postgres/data/PG_VERSION'), '99\n');
    await expectRefusal(
      ['start', '--data-dir', product.dataDir, '--port', '0'],
      /PostgreSQL 99, which is not installed/,
    );
  });

  test('never gets a second secret key', async () => {
    rmSync(join(product.dataDir, 'secret.key'));
    await expectRefusal(['start', '--data-dir', product.dataDir, '--port', '0'], /secret\.key is missing/);
  });
});

test('a file is refused as a data directory', async () => {
  await expectRefusal(
    ['start', '--data-dir', join(temporaryFolder({ file: '' }), 'file')],
    /Cannot use .* as the data directory/,
  );
});
