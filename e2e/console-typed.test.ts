import { text } from 'node:stream/consumers';
import type { Page, Route } from 'playwright-core';
import { eventually } from '../packages/engine/test/support/engine';
import { excuseBrowserErrors, expectAccessible, expectText } from './support/console';
import { button, confirm, useConsole } from './support/console-suite';

const TYPED = 'echo an afternoon of work';
const project = 'default';
const ann = { name: 'ann', password: 'a password of her own' };

const suite = useConsole({ 'tasks.yaml': 'tasks: { other: { shell: echo other } }' });

const giveRole = (role: 'viewer' | 'developer') =>
  suite.api.call('PUT /projects/:project/members/:user', {
    params: { project, user: ann.name },
    body: { role },
  });

beforeAll(() => suite.api.call('POST /users', { body: ann }));
beforeEach(() => giveRole('developer'));

const code = (page: Page) => page.getByRole('textbox', { name: 'Code' });
const readTask = (task: string) =>
  suite.api.call('GET /projects/:project/tasks/:task', { params: { project, task } });

async function saveAsColleague(task: string) {
  const { revision } = await readTask(task);
  await suite.api.call('PUT /projects/:project/tasks/:task/draft', {
    params: { project, task },
    body: { revision, definition: { shell: 'echo theirs' } },
  });
}

async function save(page: Page) {
  await button(page, 'Save draft').click();
  await page.getByText(/^(Unsaved changes|Saving…)$/).waitFor({ state: 'hidden' });
}

async function chooseFromMenu(page: Page, name: string) {
  await button(page, 'More actions').click();
  await page.getByRole('menuitem', { name }).click();
}

async function chooseType(page: Page, name: string) {
  await page.getByRole('combobox', { name: 'Type' }).click();
  await page
    .getByRole('option', { name })
    .or(page.locator(`.ant-select-item[title="${name}"]`))
    .last()
    .click();
}

/** Setting a password ends that user's sign-ins. */
async function endSignIn(page: Page) {
  await suite.api.call('PUT /users/:user/password', {
    params: { user: ann.name },
    body: { password: ann.password },
  });
  await expectText(page, 'You are no longer signed in.');
}

async function signIn(page: Page, { name, password } = ann) {
  const form = page.locator('form', { has: button(page, 'Sign in') });
  await form.getByLabel('User name').fill(name);
  await form.getByLabel('Password').fill(password);
  await page.keyboard.press('Enter');
  await form.waitFor({ state: 'detached' });
}

async function reload(page: Page) {
  page.once('dialog', (question) => void question.accept());
  await page.reload();
}

/** Each starts with the text typed and not saved, and ends with it in the editor again. */
const MISHAPS: Record<string, (page: Page, task: string) => Promise<void>> = {
  async 'a colleague saving over it'(page, task) {
    await save(page);
    await saveAsColleague(task);
    await expectText(page, 'This task was changed while it was open here');
    await expectText(code(page), 'theirs');
    await button(page, 'Compare').click();
    await expectText(page.getByRole('alert'), 'afternoon');
    await expectAccessible(page);
    await button(page, 'Bring back the earlier text').click();
  },
  async 'a colleague saving over it while the editor is closed'(page, task) {
    await save(page);
    await page.goto('about:blank');
    await saveAsColleague(task);
    await page.goBack();
    await chooseFromMenu(page, 'Saved drafts');
    await expectText(page.getByRole('dialog'), /· ann · Shell/);
    await button(page, 'Put it in the editor').click();
  },
  async 'a click on "Drop mine"'(page, task) {
    await saveAsColleague(task);
    await button(page, 'Save draft').click();
    await confirm(page, 'Drop mine and load theirs');
    await expectText(code(page), 'theirs');
    await button(page, 'Bring back the earlier text').click();
  },
  async 'a sign-in that ends'(page) {
    await endSignIn(page);
    await signIn(page);
  },
  async 'someone else signing in on the same tab, who does not get it'(page) {
    await endSignIn(page);
    await signIn(page, { name: 'admin', password: suite.product.password });
    await expectText(code(page), 'original');
    await page.request.post('/api/v1/session', { data: ann });
    await reload(page);
    await expectText(page, 'the changes that you had not saved');
  },
  async 'a role that is taken away and given back'(page) {
    await suite.api.call('DELETE /projects/:project/members/:user', { params: { project, user: ann.name } });
    await code(page).waitFor({ state: 'detached' });
    await giveRole('developer');
    await code(page).waitFor();
    excuseBrowserErrors(/status of 403/);
  },
  async 'a change of type that is saved'(page) {
    await save(page);
    await chooseType(page, 'Python');
    await expectText(code(page), 'print');
    await save(page);
    await page.evaluate('sessionStorage.clear()');
    await reload(page);
    await chooseType(page, 'Shell');
  },
  async 'a save that arrives but is never answered'(page, task) {
    await page.clock.install();
    await code(page).fill('echo the first half');
    // A key that is pressed before the page has taken in the text would save the text before it.
    await eventually(async () =>
      expect(await page.evaluate('JSON.stringify(sessionStorage)')).toContain('first half'),
    );
    const held: Route[] = [];
    await page.route('**/draft', (route) =>
      route.request().postData()!.includes('first half') ? held.push(route) : route.continue(),
    );
    await page.keyboard.press('Control+s');
    await expectText(page, 'Saving…');
    await code(page).fill(TYPED);
    // Only now, because the server's event would show the first half as saved, and take "Saving…" away.
    await eventually(() => expect(held).toHaveLength(1));
    await held[0]!.fetch();
    expect((await readTask(task)).draft.shell).toContain('first half');
    await page.clock.fastForward(31_000);
    await expectText(page, 'The server has not answered.');
  },
};

test.each(Object.keys(MISHAPS))('typed code survives %s', async (mishap) => {
  const task = `task_${Object.keys(MISHAPS).indexOf(mishap)}`;
  await suite.api.call('POST /projects/:project/tasks', {
    params: { project },
    body: { name: task, definition: { shell: 'echo original' } },
  });
  const page = await suite.open(`develop/${task}`, { user: ann });
  await code(page).fill(TYPED);
  await MISHAPS[mishap]!(page, task);
  await eventually(async () => expect(await code(page).innerText()).toBe(TYPED));
  await save(page);
  expect((await readTask(task)).draft).toEqual({ shell: TYPED });
});

test('an export has what is on the screen, and a workflow with an error is saved', async () => {
  const page = await suite.open('develop/other');
  await code(page).fill(TYPED);
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    chooseFromMenu(page, 'Export as a task file'),
  ]);
  expect(download.suggestedFilename()).toBe('other.yaml');
  expect(await text(await download.createReadStream())).toContain(TYPED);

  await chooseType(page, 'Workflow');
  await expectText(code(page), 'greet');
  await code(page).fill('+first: {ecko>: hello}');
  await save(page);
  expect((await readTask('other')).draft.workflow).toEqual({ text: '+first: {ecko>: hello}' });
});

test("a connection's form outlasts a sign-in, shows a refusal at its field, and can remove the password", async () => {
  const params = { project, connection: 'relay' };
  await suite.api.call('PUT /projects/:project/connections/:connection', {
    params,
    body: { settings: { type: 'smtp', host: '127.0.0.1', from: 'ops@example.com' }, password: 'old' },
  });
  await suite.api.call('PUT /projects/:project/channels/:channel', {
    params: { project, channel: 'oncall' },
    body: { settings: { type: 'email', connection: 'relay', to: ['ann@example.com'] }, isDefault: false },
  });
  const page = await suite.open('settings/connections', { user: ann });
  await button(page, 'Edit').click();
  await page.getByLabel('Port').fill('70000');
  await page.getByLabel("Sender's address").fill('not an address');
  await endSignIn(page);
  await page.keyboard.press('Escape');
  await signIn(page);

  await button(page, 'Test connection').click();
  await expectText(page, /^A port is a whole number from 1 to 65535/);
  await expectText(page, /^Give the sender as/);
  await page.getByLabel('Port').fill('2525');
  await page.getByText(/^A port is/).waitFor({ state: 'hidden' });
  await page.getByLabel("Sender's address").fill('Ops <ops@example.com>');
  await page.getByLabel('Remove the stored password').check();
  await confirm(page, 'Save');
  expect(await suite.api.call('GET /projects/:project/connections', { params })).toMatchObject([
    { hasPassword: false, settings: { port: 2525 } },
  ]);

  await button(page, 'Remove').click();
  await expectText(page, 'These alert channels cannot send without it: oncall.');
  expect(await suite.product.run('connection', 'remove', 'relay', '--yes')).toContain('oncall');
});

test('a changed role reaches an open page by its event, and not by its timer', async () => {
  const page = await suite.open('develop', { user: ann });
  await button(page, 'New task').waitFor();
  // The timer takes 30 s, which is longer than any wait here.
  const refused = button(page, 'New task').and(page.locator('[aria-disabled]'));
  await giveRole('viewer');
  await refused.waitFor();
  await suite.api.call('PATCH /users/:user', { params: { user: ann.name }, body: { siteAdmin: true } });
  await refused.waitFor({ state: 'detached' });
  await suite.api.call('PATCH /users/:user', { params: { user: ann.name }, body: { siteAdmin: false } });
  await refused.waitFor();
  expect(await refused.getAttribute('aria-description')).toMatch(/developer/i);
});
