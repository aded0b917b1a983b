import { eventually } from '../packages/engine/test/support/engine';
import { confirmOperation, expectAccessible, expectText } from './support/console';
import { button, useConsole } from './support/console-suite';

const DAY = '2020-03-02';
const DAILY = 'schedule: { daily: "06:00", end: 2020-12-31 }';
const suite = useConsole({
  'tasks.yaml': `tasks:
  once: { shell: "true", ${DAILY} }
  load: { shell: "exit 3", ${DAILY} }
  report: { shell: "true", depends_on: [load], ${DAILY} }`,
});

async function latest(task: string) {
  const params = { project: 'default' };
  return (await suite.api.call('GET /projects/:project/instances', { params, query: { task } })).items[0];
}

const reaches = (task: string, facts: object) =>
  eventually(async () => expect(await latest(task)).toMatchObject(facts));

test('a pause by hand is named by start and kept, and a rerun says that it is in the way', async () => {
  const run = (...args: string[]) => suite.product.run(...args);
  await run('run', 'once', '--wait');
  const id = String((await latest('once')).id);
  await run('instance', 'pause', id, '--comment', 'do not run');
  await run('task', 'pause', 'once');
  expect(await run('task', 'start', 'once', '--dry-run')).toContain('by admin: do not run');
  expect(await run('instance', 'rerun', id, '--dry-run')).toContain('it was paused by hand');

  const page = await suite.open('tasks/once');
  await button(page, 'Start').click();
  await expectText(page.getByRole('dialog'), 'admin: do not run');
  await expectAccessible(page);
  await confirmOperation(page, 'Start', 'Leave these paused');

  await page.goto(`/projects/default/instances/${id}`);
  await button(page, 'Rerun').first().click();
  await expectText(page.getByRole('dialog'), '1 instance will stay paused');
  await page.getByLabel('Resume those that are paused').check();
  await page.getByText('1 instance will stay paused').waitFor({ state: 'detached' });
  await confirmOperation(page, 'Rerun', 'Affects 1 instance');
  await reaches('once', { state: 'succeeded', attempts: 2 });
});

test('a backfill waits for an upstream that failed, with --yes too, unless it is told to run without it', async () => {
  const range = ['--from', DAY, '--to', DAY, '--yes'];
  await suite.product.cli(['backfill', 'load', ...range, '--wait']);
  const { status, stdout } = await suite.product.cli(['backfill', 'report', ...range, '--wait']);
  expect([status, stdout]).toEqual([
    1,
    expect.stringMatching(/Waited for: 1 slot of default\/load[^]*blocked/),
  ]);

  const page = await suite.open(`backfills/new?task=report&from=${DAY}&to=${DAY}`);
  await expectText(page, 'and will be waited for');
  await page.getByLabel('Run without them').check();
  await expectText(page, 'and will not be waited for');
  await page.getByRole('button', { name: /^Start/ }).click();
  await reaches('report', { state: 'succeeded' });
});
