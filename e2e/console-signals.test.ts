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
  fetch:
    params: { customer: none }
    shell: echo "name=\${customer}" >> "$DAYWHEEL_VALUES"
  report:
    depends_on: [fetch]
    params: { wanted: none }
    shell: test \${up.fetch.name} = \${wanted}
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

test('tasks with no schedule run as a group, from the console and from the command line', async () => {
  const page = await suite.open('tasks/fetch');
  await button(page, 'Run now').click();
  await page.getByLabel('With all tasks below it').check();
  await expectText(page.getByRole('dialog'), 'report');
  await page.getByLabel('Parameters, one').fill('wanted=acme');
  await expectAccessible(page);
  await confirm(page, 'Run');
  await expectText(page, 'The run has failed.');
  await expectAccessible(page);
  await button(page, 'Rerun failed').click();
  await confirm(page, 'Rerun failed');

  const run = [
    'run',
    'fetch',
    '--downstream',
    '--key',
    'k',
    '--param',
    'customer=acme',
    '--param',
    'wanted=acme',
  ];
  expect(await suite.product.json(...run, '--dry-run')).toMatchObject([
    { task: 'fetch' },
    { task: 'report' },
  ]);
  expect(await suite.product.run(...run, '--wait')).toContain('The run has succeeded.');
  expect(await suite.product.run(...run)).toContain('has already started');
  const failed = await suite.product.cli([
    'run',
    'fetch',
    '--downstream',
    '--param',
    'customer=acme',
    '--wait',
  ]);
  expect(failed).toMatchObject({ status: 1, stdout: expect.stringContaining('failed (exit_code)') });
  const id = /instance (\d+)/.exec(failed.stdout)![1]!;
  expect(await suite.product.run('run-group', 'rerun', id)).toContain('under way');
});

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
