import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { launchBrowser } from './support/browser';
import { daywheel } from './support/command';
import { confirmOperation, expectAccessible, expectNoBrowserErrors, signedInPage } from './support/console';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

let original: Product;
let archive: string;

beforeAll(async () => {
  original = await startProduct();
  await original.cli(['secret', 'set', 'word'], { input: 'open-sesame' });
  await original.push({ 'tasks.yaml': 'tasks:\n  knock:\n    shell: test "${secret:word}" = open-sesame' });
  await original.run('run', 'knock', '--wait');
  // Queued when the backup is taken, since its pool lets nothing run.
  await original.run('pool', 'default', '--limit', '0');
  await original.run('run', 'knock');
  await original.run('run', 'knock');
  archive = join(temporaryFolder(), 'backup.tar');
  await original.run('backup', archive);
  await original.stop();
});
afterAll(cleanUp);

async function statesOf(product: Product) {
  return (await product.json<{ state: string }>('instances')).map(({ state }) => state);
}

test('a backup taken while running brings back tasks, history and secrets, and holds what was due', async () => {
  const dataDir = temporaryFolder();
  expect(await daywheel(['restore', archive, '--data-dir', dataDir])).toMatchObject({ status: 0 });
  const restored = await startProduct({ dataDir });
  await restored.run('pool', 'default', '--limit', 'none');
  await restored.run('run', 'knock', '--wait');
  expect(await statesOf(restored)).toEqual(['succeeded', 'paused', 'paused', 'succeeded']);
  await restored.stop();
});

test('a dump loaded into another PostgreSQL is noticed unasked, and what it holds can be marked or run', async () => {
  const dataDir = temporaryFolder();
  await daywheel(['restore', archive, '--data-dir', dataDir]);
  // What is left is what pg_restore alone gives.
  rmSync(join(dataDir, 'restored'));
  const restored = { ...(await startProduct({ dataDir })), password: original.password };
  await restored.run('pool', 'default', '--limit', 'none');
  const [first, second] = await restored.json<{ id: number }>('instances', '--held');
  expect(await restored.run('why', String(first.id))).toContain(`instance drop ${first.id}`);

  const browser = await launchBrowser();
  try {
    const page = await signedInPage(browser, restored);
    await page.goto('/projects/default');
    await page.getByText('2 instances held after a restore').waitFor();
    await page.getByRole('link', { name: 'List them' }).click();
    await page.getByLabel(`Select knock #${first.id}`).check();
    await expectAccessible(page);
    await page.getByRole('button', { name: 'Mark success' }).click();
    await confirmOperation(page, 'Mark success', 'Affects 1 instance');
    await restored.run('instance', 'resume', '--held', '--yes');
    await page.getByRole('link', { name: 'List them' }).waitFor({ state: 'detached' });
  } finally {
    await browser.close();
  }
  expectNoBrowserErrors();
  await restored.run('logs', String(second.id), '--follow');
  expect(await restored.json('instances')).toMatchObject([
    { id: first.id, state: 'succeeded', attempts: 0 },
    { id: second.id, state: 'succeeded', attempts: 1 },
    { state: 'succeeded' },
  ]);
});

test('a stopped Daywheel can be backed up, to a file that only its user can read', async () => {
  const folder = temporaryFolder();
  await original.run('backup', join(folder, 'stopped.tar'));
  expect(readdirSync(folder)).toEqual(['stopped.tar']);
  expect(statSync(join(folder, 'stopped.tar')).mode & 0o077).toBe(0);
});

test('neither a backup nor a restore writes over anything', async () => {
  expect((await original.cli(['backup', archive])).stderr).toContain('exists already');
  expect((await original.cli(['restore', archive])).stderr).toContain('already holds data');
});

test('a backup that was cut short is refused, and leaves no database', async () => {
  const dataDir = temporaryFolder();
  const half = join(temporaryFolder(), 'half.tar');
  writeFileSync(half, readFileSync(archive).subarray(0, statSync(archive).size / 2));
  expect((await daywheel(['restore', half, '--data-dir', dataDir])).stderr).toContain(
    'not a whole Daywheel backup',
  );
  expect(existsSync(join(dataDir, 'postgres'))).toBe(false);
});
