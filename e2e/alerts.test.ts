import { CANARY } from '../apps/worker/test/support/rig';
import { eventually } from '../packages/engine/test/support/engine';
import { startMailServer } from '../packages/engine/test/support/mail-server';
import { type Receiver, startReceiver } from '../packages/engine/test/support/receiver';
import { launchBrowser } from './support/browser';
import { expectNoBrowserErrors, expectText, signedInPage } from './support/console';
import { cleanUp, type Product, startProduct } from './support/product';

let product: Product;
let hook: Receiver;
let mail: Awaited<ReturnType<typeof startMailServer>>;

async function set(command: string, input: string) {
  expect(await product.cli(command.split(' '), { input })).toMatchObject({ status: 0 });
}

beforeAll(async () => {
  [product, hook, mail] = await Promise.all([
    startProduct({ args: ['--public-url', 'https://wheel.example/'] }),
    startReceiver(),
    startMailServer(),
  ]);
  const { port, from, user, password } = mail.connection;
  const server = `--host 127.0.0.1 --port ${port} --from ${from} --user ${user} --tls off`;
  await set(`connection set smtp --type smtp ${server} --password-stdin`, password);
  await set('channel set mail --type email --connection smtp --to ann@example.com', '');
  await set('channel set hook --type webhook --url-stdin --secret-stdin', `${hook.url}/url-token-77\nkey\n`);
  await set('secret set token', CANARY);
  const shell = `echo '<script>=cmd()</script>'; echo \${secret:token}; exit 3`;
  await product.push({
    'tasks.yaml': JSON.stringify({ tasks: { load: { shell } } }),
    'shout.dig': '+shout:\n  fail>: <script>alert(1)</script>\n',
    'flow.dig': '+one:\n  sh>: echo fine\n+two:\n  sh>: echo broken step; exit 4\n',
  });
});

afterAll(async () => {
  await cleanUp();
  hook.close();
  await mail.close();
});

test("a failure reaches mail and webhook with its log's end and no secret, and is closed by hand", async () => {
  await product.run('run', 'load', '--yes');
  await eventually(() => expect([hook.received.length, mail.received.length]).toEqual([1, 1]));
  const [alert] = await product.json<{ id: number; instanceId: number }>('alerts');
  expect(hook.bodies()[0]).toMatchObject({
    title: expect.stringMatching(/load at .* failed with exit code 3$/),
    log: '<script>=cmd()</script>\n***',
    link: `https://wheel.example/projects/default/instances/${alert.instanceId}`,
  });
  expect(hook.received[0].headers).toHaveProperty('daywheel-signature');
  expect(mail.received[0].source).toMatch(/The log ends:\r\n<script>.*\r\n\*\*\*\r\n/);
  expect(JSON.stringify([hook.received, mail.received, alert, product.output()])).not.toContain(
    'second-line',
  );

  expect(await product.run('alert', 'close', String(alert.id))).toBe('Closed 1.\n');
  await eventually(() => expect(hook.titles()[1]).toMatch(/^Closed: load/));
});

test("a workflow has one alert, with the log of the step that failed; a channel's failure is shown", async () => {
  hook.reply = { status: 404, body: '<img src=x>Cannot POST /url-token-77' };
  await product.run('run', 'flow', '--yes');
  await eventually(() =>
    expect(hook.bodies()[2]).toMatchObject({ log: expect.stringContaining('broken step') }),
  );
  expect(await product.json('alerts')).toMatchObject([{ task: 'flow', instances: 1 }]);
  await eventually(async () => expect(await product.run('channel', 'list')).toContain('HTTP 404'));
  expect(product.output()).toContain('a delivery failed');
  expect(product.output()).not.toContain('url-token-77');
});

test("a task's error and a channel's reply stay text in the console", async () => {
  await product.run('run', 'shout', '--yes');
  const browser = await launchBrowser();
  try {
    const page = await signedInPage(browser, product);
    await page.goto('/projects/default/alerts');
    await expectText(page, '<script>alert(1)</script>');
    await page.goto('/projects/default/settings/channels');
    await expectText(page, '<img src=x>Cannot POST');
    expectNoBrowserErrors();
  } finally {
    await browser.close();
  }
});

test('the built server serves its metrics', async () => {
  const response = await fetch(`${product.url}/metrics`, {
    headers: { authorization: `Bearer ${product.token}` },
  });
  expect(response.headers.get('content-type')).toContain('text/plain; version=0.0.4');
  expect(await response.text()).toContain('daywheel_pool_workers{pool="default"} 1\n');
});
