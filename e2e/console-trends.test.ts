import { DAY, HOUR, MINUTE } from '@daywheel/core/time/duration';
import { launchBrowser } from './support/browser';
import { expectAccessible, expectNoBrowserErrors, expectText, signedInPage } from './support/console';
import { insertPastRuns } from './support/past-runs';
import { cleanUp, type Product, startProduct } from './support/product';
import { eventually } from '../packages/engine/test/support/engine';

let product: Product;

const tasks = (code: string) => ({
  'tasks.yaml': `tasks:
    orders: {shell: '${code}', schedule: {daily: '02:00'}, sla: {time: '04:00'}}
    rollup: {shell: 'true', schedule: {daily: '02:00'}}`,
});

const untilRead = () =>
  eventually(async () => expect(await product.json('slower', '--by', 'duration')).toHaveLength(2));

beforeAll(async () => {
  const options = { env: { TZ: 'UTC' } };
  const first = await startProduct(options);
  for (const [at, code] of ['echo by index', 'echo full scan', 'echo not run yet'].entries())
    await first.push(tasks(code), '--revision', `release-${at + 1}`);
  const midnight = Math.floor(Date.now() / DAY) * DAY;
  const runs = Array.from({ length: 45 }, (_, n) => n + 1).flatMap((ago) => {
    const at = midnight - ago * DAY + 2 * HOUR;
    return [
      { task: 'orders', at, took: (ago <= 10 ? 50 : 10) * MINUTE, version: ago <= 10 ? 2 : 1 },
      { task: 'rollup', at, took: (60 - ago) * MINUTE, queued: MINUTE, fails: ago === 20 },
    ];
  });
  await insertPastRuns(first, runs);
  // A server reads new history as it starts, and otherwise only once a minute.
  await first.stop('SIGTERM');
  product = { ...(await startProduct({ ...options, dataDir: first.dataDir })), password: first.password };
  await untilRead();
});
afterAll(cleanUp);

test('`slower` prints every ranking and the pools, and refuses a period that it cannot show', async () => {
  const text = await product.run('slower', '--since', '30d');
  expect(text).toMatch(
    /^orders +10m +50m +\+40m +▂+.?█+ +from \S+: v1 → v2, published .* by admin · release-2$/m,
  );
  expect(text).toMatch(/^rollup .* gradual; no publish explains it$/m);
  expect(text).toMatch(/^orders +1h 50m +1h 10m +0 /m);
  expect(text).toMatch(/^default +▁▁█▁+ +02:00 /m);
  const sections = (await product.json<{ by: string }>('slower', '--limit', '1')).map(({ by }) => by);
  expect(sections).toEqual(['duration', 'failures', 'queued', 'deadlines', 'pools']);
  expect((await product.cli(['slower', '--since', '91d'])).stderr).toContain('from 1d to 90d');
});

test('the page draws each ranking, and leads from a step to the comparison of its versions', async () => {
  const browser = await launchBrowser();
  try {
    const page = await signedInPage(browser, product, { viewport: { width: 1280, height: 800 } });
    await page.goto('/projects/default/trends?days=7');
    await page.getByText('30 days').click();
    const rows = page.getByRole('list', { name: 'Slower' }).getByRole('listitem');
    await expectText(rows.first(), '40m longer');
    await expectText(rows.first().getByLabel('orders, by day'), 'v2');
    await expectText(rows.first(), 'release-2');
    await expectText(rows.last(), 'A gradual change. No publish explains it.');
    const chart = rows.first().getByLabel('orders, by day');
    await chart.hover({ position: { x: 1, y: 40 } });
    await expectText(chart.getByRole('status'), 'Duration · 10m');
    await chart.press('End');
    await expectText(chart.getByRole('status'), 'Duration · 50m');
    await expectAccessible(page);
    for (const [tab, text] of Object.entries({
      'Failures and reruns': /^1 of \d+ failed, 0 reruns/,
      'Time queued': '1m a run',
      Deadlines: '1h 10m to spare',
      Pools: '03:00',
      Slower: '40m longer',
    })) {
      await page.getByRole('tab', { name: tab }).click();
      await expectText(page, text);
    }
    await page.getByRole('link', { name: 'Compare v1 and v2' }).click();
    for (const code of ['by index', 'full scan']) await expectText(page.getByRole('dialog'), code);
    expectNoBrowserErrors();
  } finally {
    await browser.close();
  }
});
