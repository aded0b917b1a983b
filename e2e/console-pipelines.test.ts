import type { Page } from 'playwright-core';
import { eventually } from '../packages/engine/test/support/engine';
import { confirmOperation, expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';

// It gives no rows until someone marks it with some.
const suite = useConsole({
  'tasks.yaml': `
tasks:
  extract: { shell: 'echo rows=0 >> "$DAYWHEEL_VALUES"', schedule: { daily: '02:00' } }
`,
});
const params = { project: 'default' };

async function createBelow(
  page: Page,
  name: string,
  upstream: string,
  code: string,
  choose: () => Promise<void>,
) {
  await page.goto('/projects/default/develop');
  await button(page, 'New task').first().click();
  await page.getByLabel('Name', { exact: true }).fill(name);
  await button(page, 'Create draft').click();
  await page.getByRole('textbox', { name: 'Code' }).fill(code);
  await page.getByRole('tab', { name: 'Dependencies' }).click();
  await page.getByLabel('Add an upstream').fill(upstream);
  await page.getByTitle(upstream, { exact: true }).click();
  await choose();
  await page.getByRole('tab', { name: 'Schedule' }).click();
  await page.getByRole('tabpanel', { name: 'Schedule' }).getByText('Upstream', { exact: true }).click();
  await expectAccessible(page);
  await button(page, 'Publish').click();
  await confirm(page, 'Publish v1');
}

/** Waits for the backfill's instance of this task to be in this state, and gives its page's path. */
function pathOnce(task: string, state: string) {
  return eventually(async () => {
    const { items } = await suite.api.call('GET /projects/:project/instances', {
      params,
      query: { task, kind: ['backfill'] },
    });
    expect(items).toMatchObject([{ state }]);
    return `/projects/default/instances/${items[0]!.id}`;
  });
}

test('a branch and a clean-up are built in the form, and other values take the other branch', async () => {
  const page = await suite.open('develop');
  await createBelow(page, 'load', 'extract', 'echo loaded=${up.extract.rows} >> "$DAYWHEEL_VALUES"', () =>
    page.getByLabel('Run only if').fill('up.extract.rows > 0'),
  );
  await createBelow(page, 'clean_up', 'load', 'true', async () => {
    await page.getByLabel('Run when it has').click();
    await page.getByTitle('Ended in any way').click();
  });
  const body = {
    task: 'extract',
    ranges: [{ from: '2020-01-01', to: '2020-01-01' }],
    downstream: 'all' as const,
  };
  await suite.api.call('POST /projects/:project/backfills', { params, body });
  await pathOnce('clean_up', 'succeeded');

  const load = await pathOnce('load', 'skipped');
  await page.goto(load);
  await expectText(page, 'Its when was false: up.extract.rows > 0');
  await expectText(page.locator('.graph-canvas'), 'done');

  await page.goto(await pathOnce('extract', 'succeeded'));
  await button(page, 'Mark failed').click();
  await confirmOperation(page, 'Mark failed', 'Affects 1 instance');
  await button(page, 'Mark success').click();
  await page.getByLabel('Values for its downstream').fill('rows');
  await expectText(page, 'Line 1 is not name=value.');
  await page.getByLabel('Values for its downstream').fill('rows=12');
  await confirmOperation(page, 'Mark success', 'Affects 1 instance');

  await page.goto(`${load}?tab=values`);
  await expectText(page, 'A value that it read has changed since');
  await expectAccessible(page);
  await button(page, 'Rerun').click();
  await expectText(page, 'will be judged again');
  await confirmOperation(page, 'Rerun', '1 below will be judged again');
  await expectText(page.getByRole('region', { name: 'Values that it gave' }), '12');
  await expectText(page.getByRole('region', { name: 'Values that it read' }), '12');
});
