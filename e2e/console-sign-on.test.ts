import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { postgresUrl } from '@daywheel/cli/launcher/postgres';
import type { Browser, Page } from 'playwright-core';
import { CLIENT, startProvider, type TestProvider } from '../apps/server/test/support/provider';
import { launchBrowser } from './support/browser';
import {
  excuseBrowserErrors,
  expectAccessible,
  expectNoBrowserErrors,
  expectText,
  newPage,
} from './support/console';
import { button, confirm } from './support/console-suite';
import { cleanUp, type Product, startProduct } from './support/product';

let provider: TestProvider;
let product: Product;
let browser: Browser;

/** The provider must know Daywheel's address before Daywheel starts. */
async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

beforeAll(async () => {
  provider = await startProvider();
  const port = await freePort();
  provider.serve(`http://127.0.0.1:${port}`);
  const env = {
    DAYWHEEL_PORT: String(port),
    DAYWHEEL_PUBLIC_URL: `http://127.0.0.1:${port}`,
    DAYWHEEL_OIDC_ISSUER: provider.issuer,
    DAYWHEEL_OIDC_CLIENT_ID: CLIENT.id,
    DAYWHEEL_OIDC_CLIENT_SECRET: CLIENT.secret,
    DAYWHEEL_OIDC_NAME: 'Example',
    DAYWHEEL_PASSWORDS: 'off',
  };
  [product, browser] = await Promise.all([startProduct({ env }), launchBrowser()]);
  const tasks = `tasks:
    load: {owner: ann, shell: "env; cat /proc/*/environ 2>/dev/null | grep -ac OIDC || true; echo Mail \${sys_task_owner}."}`;
  await Promise.all([
    product.push({ 'tasks.yaml': tasks }),
    product.run('group', 'grant', 'data', 'admin', '--yes'),
  ]);
  provider.people.a1 = { preferred_username: 'ann', groups: ['data'] };
  provider.people.s1 = { preferred_username: 'sam', groups: ['chess'] };
});
afterEach(async () => {
  await Promise.all(browser.contexts().map((context) => context.close()));
  excuseBrowserErrors(new RegExp(`^Asked another host: ${provider.issuer}/`));
  expectNoBrowserErrors();
});
afterAll(async () => {
  await browser?.close();
  await cleanUp();
  provider.close();
});

async function signInAs(page: Page, subject: string) {
  await button(page, 'Sign in with Example').click();
  await page.getByLabel('Who').fill(subject);
  await button(page, 'Continue').click();
}

const logOfRun = async () => product.run('logs', String((await product.runTask('load')).id));

async function signInAfterRecovery(printed: string, address: string) {
  const page = await newPage(browser, product);
  await page.goto(address);
  await button(page, 'Recovery').click();
  const password = /once: (\S+)/.exec(printed)![1];
  await page.getByLabel('Password').fill(password);
  await button(page, 'Sign in').click();
  return { page, password };
}

let serviceToken: string;
const asService = (...args: string[]) =>
  product.cli(args, { env: { DAYWHEEL_URL: product.url, DAYWHEEL_TOKEN: serviceToken } });

test('a person signs in at the provider, comes back to their page, and sets up a service account', async () => {
  const page = await newPage(browser, product);
  const address = `${product.url}/projects/default/settings/members?from=mail#top`;
  await page.goto(address);
  await signInAs(page, 's1');
  await expectText(page, /None of your groups has a role.*s1/);
  await expectAccessible(page);
  await page.context().clearCookies();
  await signInAs(page, 'a1');
  await expectText(page.getByRole('row', { name: /^ann/ }), 'Group data · Admin');
  expect(page.url()).toBe(address);

  await page.getByRole('link', { name: 'Service accounts' }).click();
  await button(page, 'Add service account').click();
  await page.getByRole('dialog').getByLabel('Name').fill('ci');
  await confirm(page, 'Save');
  await button(page, 'Create token').click();
  const name = page.getByRole('dialog').getByLabel('Name');
  await name.fill('deploy');

  // The session ends in the middle of a form. The provider still knows the browser.
  await page.context().clearCookies({ name: /^daywheel/ });
  await product.run('group', 'grant', 'night', 'viewer');
  await button(page, 'Sign in with Example').click();
  await button(page, 'Sign in with Example').waitFor({ state: 'detached' });
  expect(await name.inputValue()).toBe('deploy');
  await button(page.getByRole('dialog'), 'Save').click();
  serviceToken = await page.getByText(/^dw_/).innerText();
  expect(await asService('tasks')).toMatchObject({ status: 0, stdout: expect.stringContaining('load') });
});

test("a recovery on the server's machine lets admin in while the provider is down, to hand a leaver's tasks over", async () => {
  provider.isDown = true;
  expect(await logOfRun()).toMatch(/^Mail ann\.$/m);
  const printed = await product.run('user', 'recover');
  const { page } = await signInAfterRecovery(printed, '/projects/default/settings/users');

  await button(page.getByRole('row', { name: /^ann/ }), 'Disable').click();
  const dialog = page.getByRole('dialog');
  await expectText(dialog.getByRole('region', { name: 'Tasks that they own (1)' }), 'load');
  await expectText(dialog, 'service:default:ci · deploy');
  expect(await product.run('user', 'disable', 'ann', '--dry-run')).toMatch(
    /default +load[^]*deploy +service:default:ci/,
  );
  await dialog.getByLabel('Hand their tasks over to').click();
  await page.getByTitle('admin', { exact: true }).click();
  await confirm(page, 'Disable');
  await expectText(page, 'tasks with admin');
  expect(JSON.parse((await asService('tasks', '--json')).stdout)).toMatchObject([{ owner: 'admin' }]);
});

test('a recovery works through DATABASE_URL too, and a user links themselves with their password', async () => {
  provider.isDown = false;
  provider.people.r1 = { preferred_username: 'root', groups: ['chess'] };
  const env = {
    DATABASE_URL: postgresUrl({ socketRoot: product.dataDir }),
    DAYWHEEL_DATA_DIR: `${product.dataDir}/none`,
  };
  const { stdout } = await product.cli(['user', 'recover'], { env });
  const { page, password } = await signInAfterRecovery(stdout, '/projects/default/settings/password');
  await page.getByLabel('Current password').first().fill(password);
  await button(page, 'Link to Example').click();
  await page.getByLabel('Who').fill('r1');
  await button(page, 'Continue').click();
  await expectText(page, /r1[^]*chess/);
  expect(await product.json('user', 'list')).toMatchObject([
    { name: 'admin', identity: { subject: 'r1' } },
    {},
  ]);
});

test("a task knows its new owner, and the client's secret reaches neither it nor the server's log", async () => {
  const log = await logOfRun();
  expect(log).toMatch(/^Mail admin\.$/m);
  expect(log).toMatch(/^PATH=[^]*^0$/m);
  expect(log + product.output()).not.toContain(CLIENT.secret);
});
