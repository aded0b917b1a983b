import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Page } from 'playwright-core';
import { expectAccessible } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';

// Half a day away, so that no scheduled instance runs among those of the tests.
const daily = `schedule: { daily: '${String((new Date().getUTCHours() + 12) % 24).padStart(2, '0')}:00' }`;
const TASKS = `
tasks:
  source: { virtual: true, ${daily} }
  consumer: { virtual: true, ${daily}, depends_on: [source] }
  load: { shell: 'test -n "\${secret:mended}"', ${daily} }
  summary: { virtual: true, ${daily}, depends_on: [load] }
  broken: { shell: exit 3, ${daily} }
  unfinished: { shell: exit 4, ${daily} }
  after_it: { virtual: true, ${daily}, depends_on: [unfinished] }
  bystander: { virtual: true, ${daily}, depends_on: [load] }
`;
const suite = useConsole({ 'tasks.yaml': TASKS });
const params = { project: 'default' };

function row(page: Page, name: string) {
  return page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
}

async function add(page: Page, section: string, action: string, fields: Record<string, string>) {
  await page.getByRole('link', { name: section, exact: true }).click();
  await button(page, action).click();
  for (const [label, value] of Object.entries(fields)) {
    await page.getByRole('dialog').getByLabel(label, { exact: true }).fill(value);
  }
}

test('a task is paused, started, and taken offline with its downstream', async () => {
  const page = await suite.open('tasks');
  await button(row(page, 'source'), 'Pause').click();
  await confirm(page, 'Pause');
  await row(page, 'source').getByText('Paused').first().waitFor();
  await expectAccessible(page);
  await button(row(page, 'source'), 'Start').click();
  await confirm(page, 'Start');
  await row(page, 'source').getByText('Scheduling').waitFor();

  await button(row(page, 'source'), 'Offline').click();
  await page.getByRole('dialog').getByText('consumer').first().waitFor();
  expect(await button(page, 'Take offline').isDisabled()).toBe(true);
  await page.getByLabel('Take its downstream offline too').check();
  await confirm(page, 'Take offline');
  await row(page, 'consumer').waitFor({ state: 'hidden' });

  const { items } = await suite.api.call('GET /projects/:project/tasks', {
    params,
    query: { state: ['offline'] },
  });
  expect(items.map(({ name }) => name)).toEqual(['consumer', 'source']);
});

test('a backfill with a chosen downstream is previewed, runs, and has its failures rerun', async () => {
  const page = await suite.open('backfills/new?task=load&from=2020-01-01&to=2020-01-03');
  await page.getByRole('radio', { name: 'Choose' }).check();
  await page.getByRole('treeitem', { name: 'summary' }).getByRole('checkbox').click();
  await page.getByText('6 instances of 2 tasks, on 3 days').waitFor();
  await expectAccessible(page);
  await button(page, 'Start backfill').click();

  // The secret that the task needs is not set yet.
  await page.getByText('Blocked', { exact: true }).first().waitFor();
  await page.getByRole('link', { name: '2020-01-02: Failed 1, Waiting 1' }).waitFor();
  await expectAccessible(page);
  await suite.api.call('PUT /projects/:project/secrets/:secret', {
    params: { ...params, secret: 'mended' },
    body: { value: 'it is set' },
  });
  await button(page, 'Rerun failures').click();
  await confirm(page, 'Rerun failures');
  await page.getByRole('link', { name: 'Succeeded 6', exact: true }).waitFor();

  await page.getByRole('link', { name: 'Backfills' }).last().click();
  await page.getByRole('heading', { name: 'Backfills' }).waitFor();
  expect(await page.getByRole('row', { name: 'load + 1 downstream' }).innerText()).toContain('6 / 6');
});

test('a failure raises an alert, which reaches a channel added here, and can be closed', async () => {
  const receiver = createServer((_, response) => response.end())
    .listen(0, '127.0.0.1')
    .unref();
  await once(receiver, 'listening');
  const page = await suite.open('settings/channels');
  await button(page, 'Add channel').click();
  await page.locator('#dialog_name:focus').fill('oncall');
  await page.getByLabel('URL').fill(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/hook`);
  await confirm(page, 'Save');

  await suite.product.run('backfill', 'broken', '--from', '2020-01-01', '--to', '2020-01-01', '--yes');
  await page.getByRole('link', { name: 'Alerts' }).click();
  await row(page, 'broken').getByText('Delivered').waitFor();
  await expectAccessible(page);
  await button(row(page, 'broken'), 'Close').click();
  await page.getByText('Closed', { exact: true }).click();
  await row(page, 'broken').getByText('admin').waitFor();
  receiver.close();
});

test('a backfill is paused, moved to mended code, and cancelled', async () => {
  const page = await suite.open('backfills/new?task=unfinished&from=2020-01-01&to=2020-01-01');
  await page.getByRole('radio', { name: 'All' }).check();
  await page.getByText('2 instances of 2 tasks').waitFor();
  await button(page, 'Start backfill').click();
  await page.getByRole('link', { name: 'Failed 1', exact: true }).waitFor();
  await button(page, 'Pause').click();
  await confirm(page, 'Pause');

  await suite.product.push({ 'tasks.yaml': TASKS.replace('exit 4', 'exit 0') });
  await button(page, 'Rerun failures').click();
  await page.getByLabel('Use the latest versions').check();
  await confirm(page, 'Rerun failures');
  await button(page, 'Cancel backfill').click();
  await confirm(page, 'Cancel backfill');
  await page.getByText('Cancelled', { exact: true }).waitFor();

  const { items } = await suite.api.call('GET /projects/:project/instances', {
    params,
    query: { task: 'unfinished', from: '2020-01-01', to: '2020-01-01' },
  });
  expect(items).toMatchObject([{ state: 'skipped', version: 2 }]);
});

test('a user, a role, a token and a project are added in the settings', async () => {
  const page = await suite.open('settings');

  await page.getByLabel('Generation time').waitFor();
  await add(page, 'Users', 'Add user', { Name: 'kim', Password: 'long enough' });
  await confirm(page, 'Save');
  await add(page, 'Members', 'Add member', { User: 'kim' });
  await page.getByText('can run any code on the workers').click();
  await expectAccessible(page);
  await confirm(page, 'Save');
  await row(page, 'kim').getByText('Viewer').waitFor();
  await add(page, 'API tokens', 'Create token', { Name: 'deploys' });
  await confirm(page, 'Save');
  await page.getByText('It will not be shown again').waitFor();
  await page.getByRole('dialog').getByText('Close').click();
  await add(page, 'Projects', 'Add project', { Name: 'crm' });
  await confirm(page, 'Save');
  await row(page, 'crm').waitFor();
  await page.getByRole('link', { name: 'Password' }).click();
  await page.getByLabel('Current password').waitFor();
  expect(await suite.api.call('GET /projects/:project/members', { params })).toContainEqual({
    user: 'kim',
    role: 'viewer',
    byHand: 'viewer',
    byGroup: [],
    disabled: false,
  });
});

test('a secret, a connection and a calendar are added, and the audit log shows no value', async () => {
  const page = await suite.open('settings');
  await add(page, 'Secrets', 'Add secret', { Name: 'api_key', Value: 'not to be seen' });
  await confirm(page, 'Save');
  await add(page, 'Connections', 'Add connection', { Name: 'warehouse', Host: 'db.invalid', User: 'etl' });
  await confirm(page, 'Save');
  await row(page, 'warehouse').getByText('etl@db.invalid').waitFor();
  await add(page, 'Calendars', 'Add calendar', {
    Name: 'bank',
    'Type or paste dates': '2090/12/25 Christmas',
  });
  await button(page, 'Add these dates').click();
  await button(page, 'Preview and save').click();
  await confirm(page, 'Save');
  await row(page, 'bank').getByText('2090-12-31').waitFor();

  await page.getByRole('link', { name: 'Audit log' }).click();
  await page.getByText('secret: api_key').waitFor();
  expect(await page.content()).not.toContain('not to be seen');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Workers' }).click();
  await page.getByText('Online').waitFor();
  await expectAccessible(page);
});

test('a connection to Trino has fields of its own, verifies by default, and keeps none of another type', async () => {
  const page = await suite.open('settings');
  const fields = { Name: 'lake', Host: 'lake.invalid', User: 'etl', Database: 'left_over' };
  await add(page, 'Connections', 'Add connection', fields);
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Type').click();
  await page.getByTitle('Trino').click();
  await dialog.getByLabel('Schema').fill('web');
  await dialog.getByLabel('Certificate authority').fill('our authority');
  await button(page, 'Save').click();
  await dialog.getByText('This is required with a schema').waitFor();
  await dialog.getByLabel('Catalog').fill('hive');
  await expectAccessible(page);
  await confirm(page, 'Save');
  await row(page, 'lake').getByText('etl@lake.invalid/hive/web').waitFor();
  const connections = await suite.api.call('GET /projects/:project/connections', { params });
  expect(connections.find(({ name }) => name === 'lake')?.settings).toMatchObject({
    tls: 'verify',
    ca: 'our authority',
    auth: 'password',
  });
});

test('a calendar file that is not UTF-8 is refused until its encoding is chosen', async () => {
  // "补班", an extra working day, in GBK.
  const buffer = Buffer.concat([Buffer.from('date,type\n2090/10/7,'), Buffer.from('b2b9b0e0', 'hex')]);
  const page = await suite.open('settings');
  const upload = () =>
    page.locator('input[type=file]').setInputFiles({ name: 'cn.csv', mimeType: 'text/csv', buffer });
  await add(page, 'Calendars', 'Add calendar', { Name: 'cn' });
  await upload();
  await page.getByText('This is not UTF-8 text').waitFor();

  await page.getByLabel('Encoding').click();
  await page.getByTitle('GBK').click();
  await upload();
  expect(await page.getByRole('row', { name: '2090-10-07' }).innerText()).toContain('Working day');
});

test('a viewer can change nothing, and is told why', async () => {
  const user = { name: 'vera', password: 'only looking' };
  await suite.api.call('POST /users', { body: user });
  await suite.api.call('PUT /projects/:project/members/:user', {
    params: { ...params, user: user.name },
    body: { role: 'viewer' },
  });
  const page = await suite.open('tasks', { user });
  const expectRefused = async (...names: string[]) => {
    for (const name of names) {
      expect(await button(page, name).first().getAttribute('aria-description')).toMatch(/^This needs /);
      expect(await button(page, name).first().isDisabled()).toBe(true);
    }
  };

  await expectRefused('New task', 'Pause', 'Backfill', 'Offline');
  await page.getByRole('link', { name: 'load', exact: true }).click();
  await expectRefused('Run now', 'Take offline');
  await button(page, 'Configure').click();
  await expectRefused('Test run', 'Save draft', 'Publish');
  expect(await page.getByLabel('Time of day').isDisabled()).toBe(true);
  expect(await page.getByRole('textbox', { name: 'Code' }).getAttribute('aria-readonly')).toBe('true');
  await page.getByRole('link', { name: 'Backfills' }).click();
  await expectRefused('New backfill');
  await page.getByRole('link', { name: 'Alerts' }).click();
  await expectRefused('Close all');
  await page.getByRole('link', { name: 'Workers' }).click();
  await expectRefused('Set limit');
  await page.getByRole('link', { name: 'Settings' }).click();
  await expectRefused('Save');
  await page.getByRole('link', { name: 'Members' }).click();
  await expectRefused('Add member');
  await page.getByRole('link', { name: 'Secrets' }).click();
  await page.getByText('This needs the Developer role').waitFor();
  expect(await page.getByRole('link', { name: 'Users' }).count()).toBe(0);
});

test('the tasks of one for_each are one row and one node, and a form can depend on their tag', async () => {
  const many = `tasks:
  ods_\${table}: { for_each: { table: [orders, refunds, users] }, shell: 'true', ${daily}, tags: [ods] }
  report: { virtual: true, ${daily} }`;
  await suite.product.push({ 'jobs.yaml': many }, '--project', 'many');
  const page = await suite.open('tasks');
  await page.goto('/projects/many/develop/report?tab=dependencies');
  await page.getByLabel('Or every task with a tag').click();
  await page.getByTitle('ods', { exact: true }).click();
  await page.getByRole('group', { name: '#ods' }).getByText('3 tasks with this tag').waitFor();
  await button(page, 'Publish').click();
  await confirm(page, 'Publish v2');

  await page.goto('/projects/many/tasks');
  await row(page, 'ods_${table}').getByText('3 tasks · jobs.yaml').waitFor();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Show its tasks' }).click();
  await button(row(page, 'ods_users'), 'Offline').click();
  await page.getByText('1 task on its tag or its tables will stop waiting for it').waitFor();
  await confirm(page, 'Take offline');

  await page.goto('/projects/many/tasks?view=graph');
  await page.getByText('2 tasks · Scheduling').waitFor();
  await button(page, 'Show the tasks of ods_${table}').click();
  await page.getByText('ods_refunds').waitFor();
});
