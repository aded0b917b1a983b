import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isRoot } from '@daywheel/cli/launcher/programs';
import { eventually } from '../packages/engine/test/support/engine';
import { REPOSITORY } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, startProduct } from './support/product';

afterAll(cleanUp);

const NOBODY = { uid: 65_534, gid: 65_534 };

function installTarball() {
  const prefix = temporaryFolder();
  const npm = (...args: string[]) => execFileSync('npm', args, { cwd: prefix, stdio: 'pipe' });
  npm('pack', '--ignore-scripts', REPOSITORY);
  npm('install', '--global', '--offline', '--prefix', prefix, `./${readdirSync(prefix)[0]}`);
  // Root's own Node may lie in its closed home.
  copyFileSync(process.execPath, join(prefix, 'bin/node'));
  chmodSync(prefix, 0o755);
  return { node: join(prefix, 'bin/node'), bin: join(prefix, 'bin/daywheel') };
}

test('the packed tarball runs the demo for an ordinary user, outside the checkout', async () => {
  const home = temporaryFolder();
  chmodSync(home, 0o777);
  const product = await startProduct({
    ...installTarball(),
    ...(isRoot && NOBODY),
    cwd: home,
    dataDir: join(home, 'data'),
    args: ['--demo'],
  });
  for (const path of ['/', '/api/docs', '/api/docs/swagger-ui-bundle.js']) {
    expect((await fetch(product.url + path)).status).toBe(200);
  }

  await eventually(() => expect(readdirSync(join(home, 'data/demo/orders'))).toHaveLength(1));
  await eventually(async () => {
    expect(await product.json('instances', '--task', 'check_orders', '--state', 'succeeded')).toHaveLength(1);
  });
  expect(await product.json('instances', '--task', 'fetch_rates', '--state', 'succeeded')).toMatchObject([
    { kind: 'scheduled', attempts: 2 },
  ]);
}, 90_000);
