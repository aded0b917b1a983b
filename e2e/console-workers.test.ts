import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../packages/engine/test/support/engine';
import { type RunningCommand, spawnDaywheel } from './support/command';
import { expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';
import { temporaryFolder } from './support/folders';

const released = join(temporaryFolder(), 'released');

const suite = useConsole({
  'tasks.yaml': `
tasks:
  long: { shell: "until test -e ${released}; do sleep 0.1; done", pool: far }
  short: { shell: "true", pool: far }
`,
});

const workers: RunningCommand[] = [];
afterEach(() => Promise.all(workers.splice(0).map((worker) => worker.stop('SIGKILL'))));

const reaches = (task: string, state: string) =>
  eventually(async () =>
    expect(await suite.product.json('instances', '--task', task)).toMatchObject([{ state }]),
  );

test('a worker joins with a token, is drained and put back to work, and stops when the token is revoked', async () => {
  const { product } = suite;
  const token = await product.run('worker-token', 'create', '--pool', 'far', '--yes');
  expect(token).toMatch(/^dww_\S+\n?$/);
  const worker = spawnDaywheel(['worker', '--isolation', 'none', '--work-dir', temporaryFolder()], {
    env: { DAYWHEEL_URL: product.url, DAYWHEEL_WORKER_TOKEN: token.trim() },
  });
  workers.push(worker);
  await product.run('run', 'long');
  await reaches('long', 'running');

  const page = await suite.open('workers');
  const row = page.getByRole('region', { name: 'Workers', exact: true }).getByRole('row', { name: /far/ });
  await button(row, 'Drain').click();
  await expectText(row, /Draining.*Still holds 1 attempt.*long/);
  await expectAccessible(page);
  await product.run('run', 'short');
  await button(page, 'Revoke').click();
  await expectText(page.getByRole('dialog'), /This stops 1 worker .* and kills 1 attempt/);
  await confirm(page, 'Cancel');

  const id = String((await suite.api.call('GET /workers')).find(({ pool }) => pool === 'far')!.id);
  const drained = product.json('workers', 'drain', id, '--wait');
  writeFileSync(released, '');
  expect(await drained).toMatchObject([{ state: 'drained', running: 0 }]);
  await reaches('long', 'succeeded');
  await reaches('short', 'queued');
  await button(row, 'Put back to work').click();
  await reaches('short', 'succeeded');

  const unconfirmed = await product.cli(['worker-token', 'revoke', '1']);
  expect(unconfirmed.stderr).toContain('This stops 1 worker');
  expect(await product.json('worker-token', 'list')).toHaveLength(1);
  await product.run('worker-token', 'revoke', '1', '--yes');
  await worker.printed(/revoked/);
  await expectText(page, 'No worker tokens');
});

test('a pool is reserved and a project limited, from the console and the command line', async () => {
  const { product } = suite;
  await product.run('project', 'create', 'ml');
  expect(await product.json('pool', 'far', '--reserve', 'ml')).toMatchObject([{ reservedFor: ['ml'] }]);
  expect((await product.cli(['run', 'short'])).stderr).toContain('reserved for other projects');
  expect(await product.json('project', 'limit', '3', '--project', 'ml')).toMatchObject([{ limit: 3 }]);

  const page = await suite.open('workers');
  await button(
    page.getByRole('region', { name: 'Pools' }).getByRole('row', { name: /far/ }),
    'Reserve',
  ).click();
  await page.getByLabel('Reserved for').fill('default');
  await page.keyboard.press('Enter');
  await page.getByRole('dialog').getByText('Reserve: far').click();
  await confirm(page, 'Save');
  await button(
    page.getByRole('region', { name: 'Projects' }).getByRole('row', { name: /ml/ }),
    'Set limit',
  ).click();
  await page.getByRole('spinbutton').fill('');
  await confirm(page, 'Save');
  expect(await product.json('pool', 'far')).toMatchObject([{ reservedFor: ['default', 'ml'] }]);
  expect(await product.json('project', 'limit')).toMatchObject([{ limit: null }, { limit: null }]);
});
