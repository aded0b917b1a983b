import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { daywheel } from './support/command';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

let original: Product;
let archive: string;

beforeAll(async () => {
  original = await startProduct();
  await original.cli(['secret', 'set', 'word'], { input: 'open-sesame' });
  await original.push({ 'tasks.yaml': 'tasks:\n  knock:\n    shell: test "${secret:word}" = open-sesame' });
  await original.run('run', 'knock', '--wait');
  archive = join(temporaryFolder(), 'backup.tar');
  await original.run('backup', archive);
  await original.stop();
});
afterAll(cleanUp);

test('a backup taken while running brings back tasks, history and secrets', async () => {
  const dataDir = temporaryFolder();
  expect(await daywheel(['restore', archive, '--data-dir', dataDir])).toMatchObject({ status: 0 });
  const restored = await startProduct({ dataDir });
  expect(await restored.json('instances')).toMatchObject([{ task: 'knock', state: 'succeeded' }]);
  await restored.run('run', 'knock', '--wait');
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
