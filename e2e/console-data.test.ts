import { chmodSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { PASSWORD, startPostgres } from '../apps/worker/test/support/databases';
import { confirmOperation, expectAccessible, expectText } from './support/console';
import { button, useConsole } from './support/console-suite';
import { temporaryFolder } from './support/folders';

const suite = useConsole({
  'tasks.yaml': `
tasks:
  extract: { shell: echo extracted }
  locked: { virtual: true, wait_for: { sql: { connection: missing, query: SELECT 1 } } }
  load:
    sql: { connection: warehouse, query: 'DROP TABLE IF EXISTS orders; CREATE TABLE orders AS SELECT n AS id, \${least} + n AS total FROM generate_series(1, 3) n' }
    params: { least: '0' }
`,
});

async function run(task: string, ...args: string[]) {
  return (await suite.product.json<{ id: number }>('run', task, ...args))[0].id;
}

async function publish(page: Page) {
  await button(page, 'Publish').click();
  await confirmOperation(page, 'Publish v2', /Publish v2/);
}

test('a wait is written in the form, and an operator probes for its file', async () => {
  const drop = temporaryFolder();
  chmodSync(drop, 0o755);
  const page = await suite.open('develop/extract');
  await page.getByRole('combobox', { name: 'What to wait for' }).click();
  await page.getByTitle('A file').click();
  await page.getByLabel('Path or glob').fill('orders.done');
  await expectText(page, 'is not an absolute path');
  await page.getByLabel('Path or glob').fill(`${drop}/orders_*.done`);
  await page.getByLabel('Probe every').fill('1h');
  await expectAccessible(page);
  await publish(page);

  const id = await run('extract');
  await page.goto(`/projects/default/instances/${id}`);
  await expectText(page.getByRole('region', { name: 'Wait for data' }), 'The file is not there.');
  await expectAccessible(page);
  expect(await suite.product.run('why', `${id}`)).toMatch(
    /waiting for the file .*orders_\*\.done.*\n.*instance probe/,
  );
  writeFileSync(`${drop}/orders_1.done`, '');
  await button(page, 'Probe now').click();
  await confirmOperation(page, 'Probe now', 'Affects 1 instance');
  await expectText(page, 'Succeeded');
  expect(await suite.product.run('instance', 'show', `${id}`)).toMatch(/Waits for +the file .* \(Arrived\)/);
});

test('a probe that cannot be made needs attention, where its wait is waived', async () => {
  const id = await run('locked');
  const page = await suite.open('', { locale: 'zh-CN' });
  await expectText(page, '探测无法进行');
  await button(page, '解除等待').click();
  await confirmOperation(page, '解除等待', '影响 1 个实例');
  expect(await suite.product.json('instance', 'show', `${id}`)).toMatchObject([
    { state: 'succeeded', wait: { state: 'waived' } },
  ]);
});

test('a task with only checks is created, and keeps them when it is given code', async () => {
  const page = await suite.open('develop');
  await button(page, 'New task').first().click();
  await page.getByLabel('Name', { exact: true }).fill('audit');
  await page.getByRole('radio', { name: 'Checks' }).check();
  await page.getByLabel('Connection', { exact: true }).fill('warehouse');
  await page.getByLabel('Table').fill('orders');
  await button(page, 'Create draft').click();
  await page.getByRole('region', { name: 'Code' }).getByRole('combobox', { name: 'Type' }).click();
  await page.getByTitle('Shell').click();
  const table = page.getByRole('region', { name: 'Checks' }).getByLabel('Table', { exact: true });
  expect(await table.inputValue()).toBe('orders');
});

test('checks are written in the form, and their results, offending rows and history are shown', async () => {
  const warehouse = await startPostgres();
  try {
    await suite.api.call('PUT /projects/:project/connections/:connection', {
      params: { project: 'default', connection: 'warehouse' },
      body: { settings: warehouse.settings, password: PASSWORD },
    });
    const page = await suite.open('develop/load');
    await button(page, 'Check a query').click();
    const query = page.getByRole('group', { name: 'Check 1' });
    await query.getByLabel('Called').fill('no negative totals');
    await query.getByRole('textbox', { name: 'Query to check' }).fill('SELECT * FROM orders WHERE total < 0');
    await query.getByLabel('Expect').fill('none');
    await expectText(query, 'is not an expectation');
    await query.getByLabel('Expect').fill('no_rows');
    await button(page, 'Check a table').click();
    const table = page.getByRole('group', { name: 'Check 2' });
    await table.getByLabel('Table', { exact: true }).fill('orders');
    await table.getByLabel('Fewest rows').fill('3');
    await expectAccessible(page);
    await publish(page);

    await suite.product.runTask('load');
    await page.goto(`/projects/default/instances/${await run('load', '--param', 'least=-43')}`);
    await expectText(page, 'It found 3 offending rows.');
    await expectText(page.getByRole('group', { name: 'The first offending rows' }), '-42');
    await page.locator('.recharts-bar-rectangle').nth(1).waitFor();
    await expectAccessible(page);
    await page.goto('/projects/default/tasks/load');
    const panel = page.getByRole('region', { name: 'Checks' });
    await button(panel, 'orders: min_rows').click();
    await panel.getByRole('heading', { name: 'orders: min_rows' }).waitFor();
    await panel.locator('.recharts-bar-rectangle').nth(1).waitFor();
    expect(await suite.product.run('checks', 'load')).toMatch(
      /no negative totals .* Failed +3 +no_rows\n.* Passed +0 /,
    );
  } finally {
    await warehouse.close();
  }
});
