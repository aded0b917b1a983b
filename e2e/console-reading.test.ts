import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { eventually } from '../packages/engine/test/support/engine';
import { launchBrowser } from './support/browser';
import {
  expectAccessible,
  expectNoBrowserErrors,
  expectText,
  newPage,
  signedInPage,
} from './support/console';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

const LINES = 200_000;
const gate = join(temporaryFolder(), 'open');
let product: Product;
let browser: Browser;

beforeAll(async () => {
  [product, browser] = await Promise.all([startProduct(), launchBrowser()]);
});
afterEach(expectNoBrowserErrors);
afterAll(() => Promise.all([browser.close(), cleanUp()]));

async function latestInstance(task: string) {
  const [{ id }] = await product.json<{ id: number }>('instances', '--task', task);
  return `/projects/default/instances/${id}`;
}

test('one signs in, sees an instance appear and follows its log, all without a reload', async () => {
  const page = await newPage(browser, product);
  await page.goto('/');
  await page.getByLabel('User name').fill('admin');
  await page.getByLabel('Password').fill('not the password');
  await page.keyboard.press('Enter');
  await expectText(page, 'The name or the password is wrong.');
  await page.getByLabel('Password').fill(product.password);
  await page.keyboard.press('Enter');
  await expectText(page, 'Schedule your first task');
  await expectAccessible(page);

  await product.push({
    'tasks.yaml': `tasks:
      greet: { shell: "echo '<b>你好</b>'; until [ -e ${gate} ]; do sleep 0.05; done; echo goodbye" }`,
  });
  await product.run('run', 'greet');
  await page.getByRole('region', { name: 'Running now' }).getByRole('link', { name: 'greet' }).click();
  await expectText(page.getByRole('log'), '<b>你好</b>');
  await expectText(page, 'Following');
  writeFileSync(gate, '');
  await expectText(page.getByRole('log'), 'goodbye');
  await expectText(page, /^Succeeded$/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'admin' }).click();
  await page.getByRole('menuitem', { name: 'Sign out' }).click();
  await page.getByRole('button', { name: 'Sign in' }).waitFor();
});

test('a long log opens at its tail, scrolls back without a gap, is searched whole and downloads whole', async () => {
  await product.push({ 'tasks.yaml': `tasks: { count: { shell: "seq -f '第%.0f行' ${LINES}" } }` });
  await product.run('run', 'count', '--wait');
  const page = await signedInPage(browser, product);
  await page.goto(await latestInstance('count'));
  const log = page.getByRole('log');
  const numbersShown = async () =>
    [...(await log.textContent())!.matchAll(/第(\d+)行/g)].map(([, n]) => Number(n));

  await expectText(log, `第${LINES}行`);
  await page.setViewportSize({ width: 1440, height: 700 });
  await eventually(async () =>
    expect(await log.evaluate((box) => box.scrollHeight - box.scrollTop - box.clientHeight)).toBeLessThan(2),
  );
  while ((await numbersShown()).includes(LINES)) await log.evaluate((box) => box.scrollTo(0, 0));
  const shown = await numbersShown();
  expect(shown.length).toBeLessThan(LINES / 4);
  expect(shown).toEqual(shown.map((_, index) => shown[0] + index));

  await page.getByRole('textbox', { name: 'Search the log' }).fill('第54321行');
  await page.getByRole('button', { name: '第54321行' }).click();
  const [match, box] = [(await log.locator('mark').boundingBox())!, (await log.boundingBox())!];
  expect(match.y).toBeGreaterThan(box.y);
  expect(match.y).toBeLessThan(box.y + box.height);

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('link', { name: 'Download the log' }).click(),
  ]);
  expect(readFileSync(await download.path(), 'utf8').match(/行/g)).toHaveLength(LINES);
});

test('a wait is explained in Chinese on a dark phone, with nothing wider than the screen', async () => {
  await product.push({ 'tasks.yaml': 'tasks: { 训练: { shell: "true", pool: gpu } }' });
  await product.run('run', '训练');
  const viewport = { width: 375, height: 720 };
  const page = await signedInPage(browser, product, { locale: 'zh-CN', colorScheme: 'dark', viewport });
  await page.goto(await latestInstance('训练'));

  await expectText(page, '该实例已就绪，但资源组“gpu”没有执行节点。');
  expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(viewport.width);
  await expectAccessible(page);
});
