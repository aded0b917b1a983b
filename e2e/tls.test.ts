import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { makeCertificate } from '../packages/engine/test/support/certificate';
import { startMailServer } from '../packages/engine/test/support/mail-server';
import { temporaryFolder } from './support/folders';
import { cleanUp, type Product, startProduct } from './support/product';

const [trusted, unknown] = [makeCertificate(), makeCertificate()];
let product: Product;

beforeAll(async () => {
  const authority = join(temporaryFolder({ 'ca.pem': trusted.cert }), 'ca.pem');
  product = await startProduct({ env: { NODE_EXTRA_CA_CERTS: authority } });
});
afterAll(cleanUp);

const CASES = [
  { is: 'trusted', certificate: trusted, outcome: { status: 0 } },
  {
    is: 'unknown',
    certificate: unknown,
    outcome: { status: 1, stdout: expect.stringContaining('certificate') },
  },
];

describe.each(CASES)('a certificate that is $is', ({ is, certificate, outcome }) => {
  test('decides an http task', async () => {
    const site = createServer(certificate, (_, response) => response.end()).listen(0, '127.0.0.1');
    await once(site, 'listening');
    const url = `https://127.0.0.1:${(site.address() as AddressInfo).port}/`;
    await product.push({ 'tasks.yaml': `tasks: {${is}: {http: "${url}"}}` });
    expect(await product.cli(['run', is, '--wait']).finally(() => site.close())).toMatchObject(outcome);
  });

  test.each(['starttls', 'implicit'])('decides mail over %s', async (tls) => {
    const secure = tls === 'implicit';
    const mail = await startMailServer({ ...certificate, secure, disabledCommands: [] });
    const { host, port, from } = mail.settings;
    await product.run(
      ...`connection set mail --type smtp --host ${host} --port ${port} --from ${from} --tls ${tls}`.split(
        ' ',
      ),
    );
    expect(await product.cli(['connection', 'test', 'mail']).finally(mail.close)).toMatchObject(outcome);
  });
});
