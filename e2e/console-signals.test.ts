import { eventually } from '../packages/engine/test/support/engine';
import { expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';

const suite = useConsole({
  'tasks.yaml': `
tasks:
  partner: { external: true, schedule: { daily: '02:00' } }
  load:
    schedule: { daily: '02:00' }
    depends_on: [partner]
    shell: test \${up.partner.rows} = 12
`,
});
const params = { project: 'default' };

function instanceOnce(task: string, state: string) {
  return eventually(async () => {
    const query = { task, kind: ['backfill' as const] };
    const { items } = await suite.api.call('GET /projects/:project/instances', { params, query });
    expect(items).toMatchObject([{ state }]);
    return items[0]!.id;
  });
}

test('an external task is signalled from its diagnosis, its page and the command line', async () => {
  const ranges = [{ from: '2020-01-01', to: '2020-01-01' }];
  const body = { task: 'partner', ranges, downstream: 'all' as const };
  await suite.api.call('POST /projects/:project/backfills', { params, body });
  const page = await suite.open(`instances/${await instanceOnce('partner', 'waiting')}`);
  await expectText(page, 'is waiting for a signal from outside');
  await button(page, 'Signal').click();
  await page.getByRole('radio', { name: 'Failed' }).check();
  await page.getByLabel('Comment').fill('The disk is full');
  await expectAccessible(page);
  await confirm(page, 'Send');
  await expectText(page, 'was signalled as failed');
  await expectText(page, 'The disk is full');

  await page.goto('/projects/default/tasks/partner');
  await button(page, 'Signal').click();
  await page.getByLabel("Any time in the slot's period").fill('2020-01-01 12:00:00');
  await page.getByRole('heading', { name: 'Signal partner' }).or(page.getByText('Signal partner')).click();
  await page.getByLabel('Values for its downstream').fill('rows=12');
  await confirm(page, 'Send');
  await instanceOnce('load', 'succeeded');

  const signal = (value: string) =>
    suite.product.cli(['signal', 'partner', '--time', '2020-01-01', '--value', value]);
  expect(await signal('rows=12')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('already has'),
  });
  expect(await signal('rows=13')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('already succeeded'),
  });
});
