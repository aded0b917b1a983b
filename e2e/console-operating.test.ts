import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { eventually } from '../packages/engine/test/support/engine';
import { launchBrowser } from './support/browser';
import {
  confirmOperation,
  expectAccessible,
  expectNoBrowserErrors,
  expectText,
  signedInPage,
} from './support/console';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

let product: Product;
let browser: Browser;
let page: Page;

beforeAll(async () => {
  [product, browser] = await Promise.all([startProduct(), launchBrowser()]);
  page = await signedInPage(browser, product);
});
afterEach(expectNoBrowserErrors);
afterAll(() => Promise.all([browser.close(), cleanUp()]));

const DAY = '2020-03-02';
const DAILY = 'schedule: { daily: "06:00", end: 2020-12-31 }';

interface Instance {
  id: number;
  state: string;
  reason: string | null;
  attempts: number;
}

async function instancesOf(task: string) {
  const answer = await page.request.get('/api/v1/projects/default/instances', { params: { task } });
  return (await answer.json()).items as Instance[];
}

function expectInstances(task: string, ...expected: Partial<Instance>[]) {
  return eventually(async () => expect(await instancesOf(task)).toMatchObject(expected));
}

/** Gives the task and its downstream instances that are due, whatever the time of day. */
async function publishAndRun(tasks: string, first: string, to = DAY) {
  await product.push({ 'tasks.yaml': `tasks:${tasks}` });
  await product.run('backfill', first, '--from', DAY, '--to', to, '--downstream', '--yes');
}

async function openInstance(task: string) {
  const [{ id }] = await instancesOf(task);
  await page.goto(`/projects/default/instances/${id}`);
}

const action = (name: string) => page.getByRole('button', { name, exact: true }).first();

test('a failure is found from what it holds up, and marking it a success lets the downstream run', async () => {
  await publishAndRun(
    `
    extract: { shell: "echo no such table; exit 3", ${DAILY} }
    clean: { shell: "true", depends_on: [extract], ${DAILY} }
    report: { shell: "true", depends_on: [clean], ${DAILY} }`,
    'extract',
  );
  await page.goto(`/projects/default?date=${DAY}`);
  const attention = page.getByRole('region', { name: 'Needs attention' });
  await expectText(attention, /extract .* failed\./);
  await expectText(attention, 'Holds up 2 instances of 2 tasks');
  await expectAccessible(page);

  await openInstance('report');
  const diagnosis = page.getByRole('region', { name: 'Diagnosis' });
  await expectText(diagnosis, 'It waits for 1 upstream instance.');
  await diagnosis.getByRole('link', { name: 'extract' }).click();
  await expectText(page.getByRole('log'), 'no such table');

  await action('Mark success').click();
  await page.getByRole('dialog').getByRole('textbox', { name: 'Comment' }).fill('loaded by hand');
  await expectAccessible(page);
  await confirmOperation(page, 'Mark success', 'Affects 1 instance');
  await expectInstances('report', { state: 'succeeded', attempts: 1 });
  await page.getByRole('tab', { name: 'History' }).click();
  await expectText(page, 'Marked as succeeded · admin');
  await expectText(page, 'loaded by hand');
});

test('an instance is rerun with its downstream, marked as failed, paused and resumed', async () => {
  await publishAndRun(
    `
    load: { shell: "true", ${DAILY} }
    sum: { shell: "true", depends_on: [load], ${DAILY} }`,
    'load',
  );
  await expectInstances('sum', { state: 'succeeded' });
  await openInstance('load');
  await action('Kill').focus();
  await expectText(
    page.getByRole('tooltip'),
    'Only a running, queued or retrying instance, or one that waits for data, can be killed.',
  );
  expect(await action('Kill').isDisabled()).toBe(true);

  await action('Rerun').click();
  await page.getByRole('radio', { name: 'Itself and its downstream' }).check();
  await confirmOperation(page, 'Rerun', 'Affects 2 instances');
  await expectInstances('sum', { state: 'succeeded', attempts: 2 });

  for (const [name, expected] of [
    ['Mark failed', { state: 'failed', reason: 'marked' }],
    ['Pause', { state: 'failed' }],
    ['Rerun', { state: 'paused', attempts: 2 }],
    ['Resume', { state: 'succeeded', attempts: 3 }],
  ] as const) {
    await action(name).click();
    await confirmOperation(page, name, 'Affects 1 instance');
    await expectInstances('load', expected);
  }
});

test('a running instance is killed from the list, and its downstream goes on once the dependency is waived', async () => {
  await publishAndRun(
    `
    stuck: { shell: sleep 600, ${DAILY} }
    next: { shell: "true", depends_on: [stuck], ${DAILY} }`,
    'stuck',
  );
  await page.goto('/projects/default/instances?task=stuck');
  await expectText(page.getByRole('table'), 'Running');
  await action('Actions for stuck').click();
  await page.getByRole('menuitem', { name: 'Kill' }).click();
  await confirmOperation(page, 'Kill', 'Affects 1 instance');
  await expectText(page.getByRole('table'), 'Failed · Killed');

  await openInstance('next');
  await page.getByRole('tab', { name: 'Upstreams' }).click();
  await action('Waive dependency').click();
  await confirmOperation(page, 'Waive dependency', 'Affects 1 instance');
  await expectInstances('next', { state: 'succeeded' });
});

test('a bulk action takes a selection or the whole filter, and says what it leaves alone', async () => {
  await publishAndRun(`\n  flaky: { shell: exit 1, ${DAILY} }`, 'flaky', '2020-03-04');
  const [failed, succeeded] = [{ state: 'failed' }, { state: 'succeeded' }];
  await expectInstances('flaky', failed, failed, failed);
  await page.goto('/projects/default/instances?search=flak&dates=all');

  await page
    .getByRole('checkbox', { name: /Select flaky/ })
    .first()
    .check();
  await expectAccessible(page);
  await action('Mark success').click();
  await confirmOperation(page, 'Mark success', 'Affects 1 instance');
  await expectInstances('flaky', succeeded, failed, failed);

  await action('Select all that match').click();
  await action('Mark success').click();
  await expectText(page.getByRole('dialog'), 'can be marked as succeeded.');
  await confirmOperation(page, 'Mark success', 'Affects 2 instances');
  await expectInstances('flaky', succeeded, succeeded, succeeded);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Export CSV' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8').match(/flaky.*succeeded/g)).toHaveLength(3);

  await page.goto(`/projects/default/instances?view=grid&from=${DAY}&to=2020-03-08`);
  await page.getByRole('link', { name: 'flaky, 2020-03-03: Succeeded 1' }).click();
  await page.getByRole('heading', { name: 'flaky' }).waitFor();
});

test("a workflow's run opens on its failed step, and is rerun from there, from a chosen step or whole", async () => {
  const folder = temporaryFolder();
  const ledger = () => readFileSync(join(folder, 'ledger'), 'utf8').trim().split('\n').join(' ');
  await product.push({
    'nightly.dig': `
+fetch:
  for_each>: { shop: [north, 南] }
  _do: { sh>: 'echo \${shop} | tee -a ${folder}/ledger' }
+merge: { sh>: 'cat ${folder}/rates && echo merge >> ${folder}/ledger' }
+publish: { sh>: 'echo publish >> ${folder}/ledger' }`,
  });
  await product.run('run', 'nightly');
  await expectInstances('nightly', { state: 'failed' });
  await openInstance('nightly');
  await expectText(page.getByRole('log'), 'No such file');
  await expectAccessible(page);

  await page
    .getByRole('button', { name: /shop = 南/ })
    .last()
    .click();
  await expectText(page.getByRole('log'), '南');
  await action('Steps under +fetch').click();
  await page.getByRole('list', { name: 'Steps' }).getByText('shop = north').waitFor({ state: 'detached' });

  writeFileSync(join(folder, 'rates'), '');
  const rerun = async (button: string, attempts: number) => {
    await action(button).click();
    await confirmOperation(page, 'Rerun', 'Affects 1 instance');
    await expectInstances('nightly', { state: 'succeeded', attempts });
  };
  await rerun('Rerun from the failed steps', 2);
  expect(ledger()).toBe('north 南 merge publish');
  await page.getByRole('button', { name: /\+publish/ }).click();
  await rerun('Rerun from this step', 3);
  expect(ledger()).toBe('north 南 merge publish publish');
  await rerun('Rerun', 4);
  expect(ledger()).toBe('north 南 merge publish publish north 南 merge publish');
});
