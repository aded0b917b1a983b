import { execFileSync } from 'node:child_process';
import { chmodSync, copyFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isRoot } from '@daywheel/cli/launcher/programs';
import { PASSWORD, startMariadb } from '../apps/worker/test/support/databases';
import { eventually } from '../packages/engine/test/support/engine';
import { REPOSITORY } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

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

describe('the packed tarball, run by an ordinary user outside the checkout', () => {
  let product: Product;
  beforeAll(async () => {
    const home = temporaryFolder();
    chmodSync(home, 0o777);
    product = await startProduct({
      ...installTarball(),
      ...(isRoot && NOBODY),
      cwd: home,
      dataDir: join(home, 'data'),
      args: ['--demo'],
    });
  });

  test.each(['/', '/api/docs', '/api/docs/swagger-ui-bundle.js'])('serves %s', async (path) => {
    expect((await fetch(product.url + path)).status).toBe(200);
  });

  test('holds the libraries that tasks load on demand', async () => {
    const mariadb = await startMariadb();
    try {
      await product.push({
        'tasks.yaml': `tasks:
          query: { sql: { connection: dw, query: select 1 } }
          request: { http: { url: "${product.url}/healthz" } }`,
        'expression.dig': '+check:\n  sh>: test ${moment("2027-01-31").add(1, "day").format("MM")} = 02',
      });
      const flags = `--type mysql --host 127.0.0.1 --port ${mariadb.settings.port} --user etl --password-stdin`;
      await product.cli(['connection', 'set', 'dw', ...flags.split(' ')], { input: PASSWORD });
      for (const task of ['query', 'request', 'expression']) {
        expect(await product.run('run', task, '--wait')).toContain('succeeded');
      }
    } finally {
      await mariadb.close();
    }
  });

  test('runs the demo, whose failing step recovers', async () => {
    const succeeded = (task: string) => product.json('instances', '--task', task, '--state', 'succeeded');
    await eventually(() => expect(readdirSync(join(product.dataDir, 'demo/orders'))).toHaveLength(1));
    await eventually(async () => expect(await succeeded('check_orders')).toHaveLength(1));
    expect(await succeeded('fetch_rates')).toMatchObject([{ kind: 'scheduled', attempts: 2 }]);
  });
});
