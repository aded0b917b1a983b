import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import pg from 'pg';
import { expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';

const suite = useConsole({
  'tasks.yaml': 'tasks: { load: { shell: "true", schedule: { daily: "06:00" } } }',
});

test('a long request is shown on any page, and can be cancelled there', async () => {
  const page = await suite.open('workers');
  const blocker = new pg.Client(postgresUrl({ socketRoot: suite.product.dataDir }));
  await blocker.connect();
  // Planning an operation on a task reads this table.
  await blocker.query('BEGIN; LOCK task_link');
  const pausing = suite.product.cli(['task', 'pause', 'load', '--yes']);
  try {
    const notice = page.getByRole('status').filter({ hasText: 'Operation on tasks, by admin' });
    await expectText(notice, 'Planning. Nothing has changed yet.');
    await expectAccessible(page);
    await button(notice, 'Cancel request').click();
    expect(await pausing).toMatchObject({ status: 1, stderr: expect.stringContaining('was cancelled') });
    await notice.waitFor({ state: 'hidden' });
  } finally {
    await blocker.end();
  }
  expect(await suite.product.json('tasks')).toMatchObject([{ state: 'scheduling' }]);
});

test('a change that keeps failing is abandoned from its notice', async () => {
  const page = await suite.open('workers');
  const database = new pg.Client(postgresUrl({ socketRoot: suite.product.dataDir }));
  await database.connect();
  await database.query("ALTER TABLE instance ADD CONSTRAINT broken CHECK (kind <> 'backfill') NOT VALID");
  try {
    const backfill = ['backfill', 'load', '--from', '2020-01-01', '--to', '2023-12-31', '--yes'];
    expect((await suite.product.cli(backfill)).stderr).toContain('keeps failing');
    await button(page, 'Abandon').click();
    await confirm(page, 'Abandon');
    await page.getByText('keeps failing').waitFor({ state: 'hidden' });
  } finally {
    await database.query('ALTER TABLE instance DROP CONSTRAINT broken').finally(() => database.end());
  }
  expect([await suite.product.json('changes'), await suite.product.json('backfills')]).toEqual([[], []]);
});
