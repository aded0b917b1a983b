import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { eventually } from '../packages/engine/test/support/engine';
import { REPOSITORY } from './support/command';
import { excuseBrowserErrors, expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';
import { temporaryFolder } from './support/folders';

const tasks = (name: string) => ({
  'tasks.yaml': `
tasks:
  ${name}:
    shell: echo "n=$((\${previous.n ?? 0} + 1))" >> "$DAYWHEEL_VALUES"; echo "after \${previous.n ?? 0}"
`,
});
const suite = useConsole(tasks('extract'));

test('a task is renamed at a question of the CLI, and then in the console, and keeps its values', async () => {
  const { product } = suite;
  await product.run('run', 'extract', '--time', '2026-01-01', '--wait');
  const args = ['push', temporaryFolder(tasks('orders')), '--prune'];
  const refused = await product.cli([...args, '--yes']);
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('add "renamed_from: extract" to orders'),
  });

  const onTerminal = [
    '-c',
    'import pty, sys; pty.spawn(sys.argv[1:])',
    process.execPath,
    join(REPOSITORY, 'bin/daywheel.js'),
  ];
  const cli = spawn('python3', [...onTerminal, ...args], {
    env: { PATH: process.env.PATH, DAYWHEEL_DATA_DIR: product.dataDir },
  });
  const ended = once(cli, 'close');
  let output = '';
  cli.stdout.on('data', (chunk) => (output += chunk));
  try {
    for (const question of [/Is orders the task extract/, /orders: renamed from extract[^]*\[y\/N\]/]) {
      await eventually(async () => expect(output).toMatch(question));
      cli.stdin.write('y\n');
    }
    await ended;
  } finally {
    cli.kill();
  }

  const page = await suite.open('tasks/extract');
  await page.waitForURL('**/tasks/orders');
  await button(page, 'Rename').click();
  await page.getByLabel('New name').fill('sales');
  await expectText(page.getByRole('dialog'), 'It was pushed from tasks.yaml');
  await expectAccessible(page);
  await confirm(page, 'Rename');
  await page.waitForURL('**/tasks/sales');
  await expectText(page, 'From orders to sales.');
  const { id } = await product.runTask('sales');
  expect(await product.run('logs', String(id))).toContain('after 1');
});

test('a project is renamed, archived and deleted in its settings, and restored from the command line', async () => {
  const { product } = suite;
  await product.push(tasks('load'), '-p', 'trial');
  const page = await suite.open('../trial/settings/general');
  const dialog = page.getByRole('dialog');
  await button(page, 'Rename').click();
  await page.getByLabel('New name').fill('pilot');
  await expectText(dialog, 'trial becomes pilot');
  await confirm(page, 'Rename');
  await page.waitForURL('**/pilot/settings/general');

  await button(page, 'Archive').click();
  await expectText(dialog, 'It takes 1 task offline');
  await expectAccessible(page);
  await confirm(page, 'Archive');
  await expectText(page, 'This project is archived');
  expect(await product.run('project', 'restore', 'pilot', '-y')).toContain('1 task back online');
  expect((await product.cli(['project', 'archive', '-y'])).stderr).toContain('Name the project');
  expect((await product.cli(['project', 'archive', 'trial', '-y'])).stderr).toContain(
    'old name of the project pilot',
  );
  await product.run('project', 'archive', '-p', 'pilot', '-y');

  await page.reload();
  await button(page, 'Delete').click();
  await expectText(dialog, 'This cannot be undone');
  await page.getByLabel('Type pilot to confirm').fill('pilot');
  await button(dialog, 'Delete').click();
  await page.waitForURL('**/projects/default');
  expect(await product.json('project', 'list')).toMatchObject([{ name: 'default' }]);
  // What was on screen is read once more before the page knows that its project has gone.
  excuseBrowserErrors(/status of 404.*projects\/pilot/);
});
