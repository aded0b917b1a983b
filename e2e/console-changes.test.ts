import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import pg from 'pg';
import { expectAccessible, expectText } from './support/console';
import { button, useConsole } from './support/console-suite';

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
