import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { eventually } from '../packages/engine/test/support/engine';
import { REPOSITORY } from './support/command';
import { confirmOperation, expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';

const PAST = 'schedule: { daily: "06:00", end: 2020-12-31 }';
const suite = useConsole({
  'tasks.yaml': `
tasks:
  many: { virtual: true, ${PAST} }
  twice: { virtual: true, ${PAST} }
  fails: { shell: exit 1 }
  edited: { shell: echo one }
  by_hand: { shell: exit 1 }
`,
});
const params = { project: 'default' };

async function instancesOf(task: string) {
  const query = { task, limit: 1000 };
  return (await suite.api.call('GET /projects/:project/instances', { params, query })).items;
}

async function fail(task: string) {
  const { id } = await suite.api.call('POST /projects/:project/tasks/:task/run', {
    params: { ...params, task },
  });
  await eventually(async () =>
    expect((await instancesOf(task)).find((one) => one.id === id)?.state).toBe('failed'),
  );
  return id;
}

function operate(instanceId: number, operation: 'mark-success' | 'mark-failed') {
  return suite.api.call('POST /instances/:instanceId/operations', {
    params: { instanceId },
    body: { operation },
  });
}

/** The server acts on these requests, but their answers break off until the returned function is called. */
async function loseAnswers(page: Page, url: string, times?: number) {
  await page.route(
    url,
    async (route) => {
      if (route.request().method() === 'GET') return route.continue();
      await route.fulfill({ response: await route.fetch(), body: '{' });
    },
    { times },
  );
  return () => page.unroute(url);
}

test('a confirmation spares what failed after its preview, and shows a new preview once the old one is void', async () => {
  await Promise.all([fail('fails'), fail('fails')]);
  const page = await suite.open('instances?search=fails&state=failed&dates=all');
  const dialog = page.getByRole('dialog');
  await button(page, 'Select all that match').click();
  await button(page, 'Mark success').click();
  await expectText(dialog, 'Affects 2 instances');
  const late = await fail('fails');
  await confirm(page, 'Mark success');
  expect((await instancesOf('fails')).filter(({ state }) => state === 'failed')).toMatchObject([
    { id: late },
  ]);

  await page.goto(`/projects/default/instances/${late}`);
  await button(page, 'Rerun').first().click();
  await expectText(dialog, 'Affects 1 instance');
  await operate(late, 'mark-success');
  await button(dialog, 'Rerun').dblclick({ delay: 100 });
  await expectText(dialog, 'This is the new preview.');
  await expectText(dialog, 'Succeeded');
  await expectAccessible(page);
  expect((await instancesOf('fails')).find(({ id }) => id === late)).toMatchObject({ attempts: 1 });
  await confirm(page, 'Rerun');
});

test('a selection keeps all but what is unticked, and loses a row that leaves the list', async () => {
  await suite.product.run(
    'backfill',
    'many',
    '--from',
    '2020-01-01',
    '--to',
    '2020-03-10',
    '--days-at-once',
    '70',
    '--yes',
    '--wait',
  );
  const page = await suite.open('instances?search=many&state=succeeded&dates=all');
  const box = (id: number) => page.getByRole('checkbox', { name: new RegExp(`many.*\\b${id}\\b`) });
  const [first, second, third] = await instancesOf('many');

  await box(first.id).check();
  await box(second.id).check();
  await expectText(page, '2 selected');
  await operate(second.id, 'mark-failed');
  await expectText(page, '1 selected');
  await button(page, 'Waive dependency').click();
  await expectText(page.getByRole('dialog'), 'Only an instance that is waiting to start');
  await confirm(page, 'Cancel');

  await button(page, 'Select all that match').click();
  await box(third.id).uncheck();
  await expectText(page, 'All but 1 are selected');
  await button(page, 'Mark failed').click();
  await confirmOperation(page, 'Mark failed', 'Affects 68 instances');
  expect((await instancesOf('many')).filter(({ state }) => state === 'succeeded')).toMatchObject([
    { id: third.id },
  ]);

  await page.goto('/projects/default/tasks');
  await button(page, 'Select all that match').click();
  await page.getByRole('checkbox', { name: /edited/ }).uncheck();
  await button(page.locator('[data-selected=true]'), 'Pause').click();
  await expectText(page.getByRole('dialog'), '4 tasks');
  expect(await page.getByRole('dialog').innerText()).not.toContain('edited');
});

test('a double click starts one backfill, and a lost answer makes one token', async () => {
  const page = await suite.open('backfills/new?task=twice&from=2020-01-01&to=2020-01-02');
  await expectText(page, '2 instances of 1 task');
  await button(page, 'Start backfill').dblclick();
  await page.waitForURL(/backfills\/\d+/);
  const query = { task: 'twice' };
  expect((await suite.api.call('GET /projects/:project/backfills', { params, query })).items).toHaveLength(1);

  await page.goto('/projects/default/settings/tokens');
  await page.getByRole('button', { name: /token/i }).first().click();
  await page.getByRole('dialog').getByLabel('Name').fill('laptop');
  await loseAnswers(page, '**/api/v1/tokens', 1);
  await button(page.getByRole('dialog'), 'Save').dblclick();
  await expectText(page, /^dw_/);
  expect(await suite.api.call('GET /tokens')).toMatchObject([{ name: 'laptop' }]);
});

test('a save whose answer was lost does not conflict with the next one', async () => {
  const page = await suite.open('tasks');
  // Live updates would tell the editor of its own save.
  await page.route('**/api/v1/events', () => {});
  await page.goto('/projects/default/develop/edited');
  const draft = async () =>
    (await suite.api.call('GET /projects/:project/tasks/:task', { params: { ...params, task: 'edited' } }))
      .draft;
  const code = page.locator('.cm-content').first();
  await code.fill('echo two');
  const mend = await loseAnswers(page, '**/tasks/edited/draft');
  await button(page, 'Save draft').click();
  await expectText(page, /JSON/);
  await mend();
  expect(await draft()).toMatchObject({ shell: 'echo two' });

  await code.fill('echo three');
  await button(page, 'Save draft').click();
  await eventually(async () => expect(await draft()).toMatchObject({ shell: 'echo three' }));
  expect(await page.getByRole('dialog').count()).toBe(0);
});

test('adding someone who is a member already leaves their role as it is', async () => {
  await suite.api.call('POST /users', { body: { name: 'dev' } });
  await suite.api.call('POST /projects/:project/members', {
    params,
    body: { user: 'dev', role: 'developer' },
  });
  const page = await suite.open('settings/members');
  await button(page, 'Add member').click();
  await page.getByRole('dialog').getByLabel('User').fill('Dev');
  await button(page.getByRole('dialog'), 'Save').click();
  await expectText(page, 'dev is a member already.');
  expect(await suite.api.call('GET /projects/:project/members', { params })).toMatchObject([
    { user: 'dev', role: 'developer' },
  ]);
});

test('the CLI asks again when its preview no longer holds, and then acts on what it showed', async () => {
  const first = await fail('by_hand');
  const onTerminal = [
    '-c',
    'import pty, sys; pty.spawn(sys.argv[1:])',
    process.execPath,
    join(REPOSITORY, 'bin/daywheel.js'),
  ];
  const cli = spawn('python3', [...onTerminal, 'instance', 'rerun', '--task', 'by_hand'], {
    env: { PATH: process.env.PATH, DAYWHEEL_DATA_DIR: suite.product.dataDir },
  });
  const ended = once(cli, 'close');
  let output = '';
  cli.stdout.on('data', (chunk) => (output += chunk));
  const asked = (times: number) =>
    eventually(async () => expect(output.match(/Go ahead\?/g)).toHaveLength(times));
  try {
    await asked(1);
    await operate(first, 'mark-success');
    cli.stdin.write('y\n');
    await asked(2);
    expect(output).toMatch(/changed since the preview[^]*succeeded/);
    const late = await fail('by_hand');
    cli.stdin.write('y\n');
    await ended;
    await eventually(async () => {
      const attempts = (await instancesOf('by_hand')).map(({ id, attempts }) => [id, attempts]);
      expect(Object.fromEntries(attempts)).toEqual({ [first]: 2, [late]: 1 });
    });
  } finally {
    cli.kill();
  }
});
