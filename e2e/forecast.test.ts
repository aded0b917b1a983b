import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { timeOfDay, ZONE } from '../bench/support/rig';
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

beforeAll(async () => {
  [product, browser] = await Promise.all([startProduct({ env: { TZ: ZONE } }), launchBrowser()]);
});
afterEach(expectNoBrowserErrors);
afterAll(() => Promise.all([browser.close(), cleanUp()]));

test('a deadline goes at risk when its upstream fails, and recovers when that is rerun', async () => {
  const input = join(temporaryFolder({}), 'input');
  const tasks = (extractAt: number) => ({
    'tasks.yaml': `tasks:
      extract: { shell: "cat ${input}", schedule: { daily: "${timeOfDay(extractAt)}" }, effective: immediate }
      report:
        { shell: "true", schedule: { daily: "18:00" }, effective: immediate, depends_on: [extract], sla: { time: "19:00" } }`,
  });
  await product.push(tasks(Date.now() + 3_600_000));
  await product.run('run', 'report', '--wait');
  const page = await signedInPage(browser, product);
  const alerts = async () => {
    const answer = await page.request.get('/api/v1/projects/default/alerts');
    return (await answer.json()).items.filter(({ kind }) => kind === 'sla_at_risk');
  };
  await page.goto('/projects/default');
  const deadlines = page.getByRole('region', { name: 'Deadlines' });
  await expectText(deadlines, '1 deadline still to come, and none is forecast to be missed');
  expect(await product.run('forecast')).toMatch(/report +waiting +- +unknown .* extract has no history/);

  await product.push(tasks(Date.now() + 8000));
  await expectText(deadlines, 'extract failed');
  await expectText(deadlines, /^At risk$/);
  await expectAccessible(page);
  await eventually(async () =>
    expect(await alerts()).toMatchObject([{ facts: { upstream: 'extract' }, closedAt: null }]),
  );
  expect(await product.run('forecast', '--at-risk')).toContain('AT RISK: extract failed');

  writeFileSync(input, 'here now');
  await deadlines.getByRole('link', { name: 'extract' }).click();
  await page.getByRole('heading', { name: 'extract' }).waitFor();
  await page.getByRole('button', { name: 'Rerun', exact: true }).first().click();
  await confirmOperation(page, 'Rerun', 'Affects 1 instance');
  await page.getByRole('link', { name: 'Today' }).click();
  await expectText(deadlines, '1 deadline still to come, and none is forecast to be missed');
  await eventually(async () =>
    expect(await alerts()).toMatchObject([{ closedAt: expect.any(String), closedBy: null }]),
  );

  await deadlines.getByRole('link', { name: 'Timeline' }).click();
  await page
    .getByRole('button', { name: /^report · Waiting · ≈ 18:00 – ≈ 18:00.* · Deadline 19:00/ })
    .click();
  const path = page.getByRole('region', { name: 'Critical path of report' });
  await expectText(path, '≈ 18:00');
  await expectAccessible(page);
  await path.getByRole('link', { name: 'report' }).click();
  await expectText(page.getByRole('region', { name: 'Details' }), '≈ 18:00');
  const [{ id }] = await product.json('forecast', '--task', 'report');
  expect(await product.run('critical-path', String(id))).toMatch(/report +waiting .*T18:00.* \(forecast\)/);
}, 180_000);
