import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { makeCertificate } from '../packages/engine/test/support/certificate';
import { startMailServer } from '../packages/engine/test/support/mail-server';
import { behindProxy, startProxy } from '../packages/engine/test/support/proxy';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

const [trusted, unknown] = [makeCertificate('site.test'), makeCertificate('site.test')];
let proxy: Awaited<ReturnType<typeof startProxy>>;
let product: Product;

beforeAll(async () => {
  const authority = join(temporaryFolder({ 'ca.pem': trusted.cert }), 'ca.pem');
  proxy = await startProxy();
  product = await startProduct({ env: { NODE_EXTRA_CA_CERTS: authority, ...proxy.env } });
});
afterAll(() => cleanUp().finally(proxy.close));

const CASES = [
  { is: 'trusted', certificate: trusted, outcome: { status: 0 } },
  {
    is: 'unknown',
    certificate: unknown,
    outcome: { status: 1, stdout: expect.stringContaining('certificate') },
  },
];

describe.each(CASES)('a certificate that is $is', ({ is, certificate, outcome }) => {
  test.each([
    ['directly', (url: string) => url, []],
    ['through a proxy', behindProxy, [expect.stringMatching(/^CONNECT site.test:/)]],
  ])('decides an http task that is sent %s', async (_how, addressOf, proxied) => {
    const site = createServer(certificate, (_, response) => response.end()).listen(0, '127.0.0.1');
    await once(site, 'listening');
    const url = `https://127.0.0.1:${(site.address() as AddressInfo).port}/`;
    await product.push({ 'tasks.yaml': `tasks: {${is}: {http: "${addressOf(url)}"}}` });
    expect(await product.cli(['run', is, '--wait']).finally(() => site.close())).toMatchObject(outcome);
    expect(proxy.seen.splice(0)).toEqual(proxied);
  });

  test.each(['starttls', 'implicit'])('decides mail over %s', async (tls) => {
    const secure = tls === 'implicit';
    const mail = await startMailServer({ ...certificate, secure, disabledCommands: [], authOptional: true });
    const { host, port, from } = mail.settings;
    await product.run(
      ...`connection set mail --type smtp --host ${host} --port ${port} --from ${from} --tls ${tls}`.split(
        ' ',
      ),
    );
    expect(await product.cli(['connection', 'test', 'mail'])).toMatchObject(outcome);
    await product.push({
      'tasks.yaml': `tasks: {note: {mail: {connection: mail, to: a@example.com, subject: Hi}}}`,
    });
    expect(await product.cli(['run', 'note', '--wait']).finally(mail.close)).toMatchObject(outcome);
    expect(mail.received).toHaveLength(is === 'trusted' ? 1 : 0);
  });
});

test('the CLI reaches a server elsewhere through the proxy, and says so when the proxy refuses', async () => {
  await product.push({ 'tasks.yaml': 'tasks: {far: {shell: echo from afar}}' });
  const env = { DAYWHEEL_URL: behindProxy(product.url), DAYWHEEL_TOKEN: product.token };
  const { status, stdout } = await product.cli(['run', 'far', '--wait'], { env });
  expect([status, stdout]).toEqual([0, expect.stringContaining('from afar')]);
  expect(proxy.seen.splice(0)).toContainEqual(expect.stringMatching(/^POST http:\/\/site.test:/));

  const refused = await product.cli(['tasks'], { env: { ...env, HTTP_PROXY: new URL(proxy.url).host } });
  expect(refused.stderr).toMatch(/through the proxy .*407.*add it to NO_PROXY/);
});
