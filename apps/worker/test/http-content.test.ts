import { once } from 'node:events';
import { createServer } from 'node:http';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import { readTaskFile } from '@daywheel/core/definition/task-file';
import { postWebhook } from '@daywheel/engine/features/channels/webhook';
import { testConnection } from '@daywheel/engine/features/connections/test-connection';
import { behindProxy, startProxy } from '../../../packages/engine/test/support/proxy';
import { startHttpServer } from './support/http-server';
import { API_KEY, startTreasureData } from './support/treasure-data';
import { useWorkflows } from './support/workflows';

const { rig, run } = useWorkflows();
let site: Awaited<ReturnType<typeof startHttpServer>>;
beforeEach(async () => (site = await startHttpServer()));
afterEach(() => site.close());

const FORM = 'application/x-www-form-urlencoded';
const last = () => site.received.at(-1)!;
const post = (type: string, body: object | string) =>
  rig.run({ http: { url: site.url, headers: { 'Content-Type': type }, body } });
const answering = (bytes: Buffer, more: Record<string, string>) =>
  `${site.url}/?${new URLSearchParams({ hex: bytes.toString('hex'), ...more }).toString()}`;
const alert = (url: string) =>
  postWebhook({ projectId: 1, name: 'team', settings: { type: 'webhook' }, url, secret: '' }, 'webhook', {
    project: 'default',
    title: 'load failed',
    lines: [],
    log: [],
    link: 'http://localhost',
    notices: [],
  });

describe('numbers', () => {
  const TYPED = '[1234567890123456789, 1.10, 1e3, 007]';
  const SENT = '{"n":[1234567890123456789,1.10,1e3,"007"]}';

  test('an HTTP task sends the digits of its file', async () => {
    const { tasks } = readTaskFile(
      't.yaml',
      `tasks: {a: {http: {url: '${site.url}', body: {n: ${TYPED}}}}}`,
    )!;
    await rig.run(tasks[0].definition);
    expect(last().body).toBe(SENT);
  });

  test('a workflow sends, prints and loops over the digits of its file, and computes with their values', async () => {
    const { lines } = await run(`
_export: {all: {n: ${TYPED}}, month: 08, rate: 1.50}
+map: {http>: ${site.url}, method: POST, content: {n: ${TYPED}}, timeout: 30.0}
+expression: {http>: ${site.url}, method: POST, content: '\${all}', content_format: json, _retry: 01}
+text: {echo>: "=\${month} \${all.n[1]} \${all['n'][2]} \${month + 1} \${rate + 1} \${'#' + all.n[0]}"}
+shell: {sh>: echo =$rate $V, _env: {V: 007}}
+each: {for_each>: {v: [1.10, 1234567890123456789]}, _do: {echo>: "=\${v}"}}`);
    expect(site.received.map(({ body }) => body)).toEqual([SENT, SENT]);
    expect(lines.filter((line) => line.startsWith('='))).toEqual([
      '=08 1.10 1e3 9 2.5 #1234567890123456789',
      '=1.50 007',
      '=1.10',
      '=1234567890123456789',
    ]);
  });
});

describe('a map under the content type of a form', () => {
  test('is sent as a form, with its secrets whole and hidden', async () => {
    await rig.setSecret('client', 'a&b=c+d ~4471');
    const attempt = await post(`${FORM}; charset=UTF-8`, {
      key: '${secret:client}',
      tag: ['日', 2],
      none: null,
    });
    expect([...new URLSearchParams(last().body)].map(String).sort()).toEqual([
      'key,a&b=c+d ~4471',
      'none,',
      'tag,2',
      'tag,日',
    ]);
    expect(attempt.state).toBe('succeeded');
    expect(JSON.stringify(attempt)).not.toContain('4471');
  });

  test('takes no secret to a server that was given at run time', async () => {
    const http = { url: '${base}', headers: { 'Content-Type': FORM }, body: { key: '${secret:client}' } };
    const { message } = await rig.run(
      { http, params: { base: 'http://localhost' } },
      { params: { base: site.url } },
    );
    expect([message, site.received]).toEqual([expect.stringContaining('carries a secret'), []]);
  });

  test('is sent in parts if the type says so', async () => {
    await post('multipart/form-data', { 'a"b': '日\r\n--', n: 1 });
    const form = await new Response(last().body, {
      headers: { 'content-type': last().headers['content-type']! },
    }).formData();
    expect(Object.fromEntries(form)).toEqual({ 'a"b': '日\r\n--', n: '1' });
  });

  test('is a form in http> too, unless content_format says otherwise', async () => {
    await run(`
_export: {http: {method: POST, content: {a: b c}}}
+option: {http>: ${site.url}, content_type: ${FORM}}
+header: {http>: ${site.url}, headers: [{Content-Type: ${FORM}}]}
+json: {http>: ${site.url}, content_type: ${FORM}, content_format: json}`);
    expect(site.received.map(({ body }) => body)).toEqual(['a=b+c', 'a=b+c', '{"a":"b c"}']);
  });
});

describe('charsets', () => {
  const GBK = Buffer.from('b3c9b9a6', 'hex');

  test('an answer is logged and stored in the charset and packing that it declares', async () => {
    const urls = [
      answering(GBK, { type: 'text/plain; charset=GBK' }),
      answering(Buffer.from('e980', 'hex'), { type: 'text/plain;charset="ISO-8859-1"' }),
      answering(gzipSync(GBK), { type: 'text/plain; charset=gb2312', encoding: 'gzip' }),
      answering(brotliCompressSync('日'), { type: 'text/plain; charset=utf8mb4', encoding: 'br' }),
    ];
    const { lines } = await run(`
+each:
  for_each>: {url: ${JSON.stringify(urls)}}
  _do:
    +get: {http>: '\${url}', store_content: true}
    +show: {echo>: '=\${http.last_content}'}`);
    expect(lines.filter((line) => line.startsWith('='))).toEqual(['=成功', '=é€', '=成功', '=日']);
    expect((await rig.run({ http: urls[0] })).log).toContain('成功');
    expect((await rig.run({ http: { url: urls[2], method: 'HEAD' } })).state).toBe('succeeded');
    await expect(alert(`${urls[0]}&status=400`)).rejects.toThrow('成功');
  });

  test('a body is written in the charset that it declares, or not sent', async () => {
    await post('text/plain; charset=GBK', '成功');
    await post(`${FORM}; charset=GBK`, { a: '成功' });
    const { message } = await post('text/plain; charset=ISO-8859-1', '成功');
    expect(site.received.map(({ bytes }) => bytes)).toEqual([GBK, Buffer.from('a=%B3%C9%B9%A6')]);
    expect(message).toContain('cannot be written in ISO-8859-1');
  });
});

describe('http>, as in Digdag', () => {
  test('follows a redirect of a write, and takes a 304 for success', async () => {
    const step = (method: string, status: number) =>
      `+${method}${status}: {http>: "${site.url}/?status=${status}&location=/done", method: ${method}, content: x}`;
    const { state } = await run(
      [step('POST', 302), step('PUT', 301), step('POST', 307), step('GET', 304)].join('\n'),
    );
    const followed = site.received.filter(({ url }) => url.pathname === '/done');
    expect([state, ...followed.map(({ method, body }) => `${method} ${body}`)]).toEqual([
      'succeeded',
      'GET ',
      'PUT x',
      'POST x',
    ]);
  });

  test('but fails a POST that was only told to spell its address otherwise', async () => {
    const server = createServer((request, response) =>
      response.writeHead(request.url === '/orders' ? 301 : 200, { location: '/orders/' }).end(),
    ).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as { port: number };
    const { message } = await run(`+a: {http>: "http://127.0.0.1:${port}/orders", method: POST}`).finally(
      () => server.close(),
    );
    expect(message).toContain('301 Moved Permanently');
  });

  test('sends each of repeated headers, and a query that an expression gives', async () => {
    await run(`
_export: {filter: {day: a b}}
+a: {http>: "${site.url}/#top", headers: [{X-Tag: a}, {x-tag: b}, {Content-Length: 9}], query: '\${filter}'}`);
    expect(last().rawHeaders.join(' ')).toContain('x-tag a x-tag b');
    expect(last().url.search).toBe('?day=a+b');
  });

  test('sends a write again that the server has put off', async () => {
    await run(`+a: {http>: "${site.url}/?status=429", method: POST}`);
    expect(site.received).toHaveLength(4);
  });
});

test('a user and password in the address sign in', async () => {
  await rig.run({ http: `${site.url.replace('//', '//ann:p%40ss@')}/?status=302&location=${site.url}` });
  expect(site.received.map(({ headers }) => headers.authorization)).toEqual(
    Array(2).fill(`Basic ${btoa('ann:p@ss')}`),
  );
});

test('a webhook is sent to a port that browsers refuse', async () => {
  const server = createServer((_, response) => response.end()).listen(10_080, '127.0.0.1');
  await once(server, 'listening');
  await expect(alert('http://127.0.0.1:10080/').finally(() => server.close())).resolves.toBeUndefined();
});

describe('with a proxy in the environment', () => {
  let proxy: Awaited<ReturnType<typeof startProxy>>;
  beforeEach(async () => {
    proxy = await startProxy();
    jest.replaceProperty(process, 'env', { ...process.env, ...proxy.env });
  });
  afterEach(() => {
    jest.restoreAllMocks();
    proxy.close();
  });

  test('tasks, steps, Treasure Data and webhooks go through it, and this machine is reached directly', async () => {
    const [url, td] = [behindProxy(site.url), await startTreasureData()];
    const endpoint = behindProxy(td.endpoint);
    await rig.setConnection('td', { type: 'treasure_data', endpoint, database: 'dw' }, API_KEY);
    const ends = [
      await rig.run({ http: { url: `${url}/task`, body: 'x' } }),
      await rig.run({ http: `${site.url}/direct` }),
      await run(`+a: {http>: ${url}/step}\n+b: {td_ddl>: , create_tables: [t]}`).finally(td.close),
    ];
    await alert(`${url}/alert`);
    await testConnection({ type: 'treasure_data', endpoint: url, password: API_KEY });
    expect(ends.map(({ state }) => state)).toEqual(Array(3).fill('succeeded'));
    expect(proxy.seen).toEqual([
      `POST ${url}/task`,
      `GET ${url}/step`,
      `POST ${endpoint}/v3/table/create/dw/t/log`,
      `POST ${url}/alert`,
      `GET ${url}/v3/database/list`,
    ]);
    expect(site.received[0]).toMatchObject({ body: 'x', headers: { host: new URL(url).host } });
  });

  test('an answer that comes through it is logged with the text of its status', async () => {
    expect((await rig.run({ http: behindProxy(site.url) })).log).toContain('200 OK, ');
  });

  test.each(['http', 'https'])('its refusal of %s names it, and not its password', async (scheme) => {
    process.env.HTTP_PROXY = process.env.HTTPS_PROXY = proxy.url.replace('p%40ss', 'hunter2');
    const attempt = await rig.run({ http: behindProxy(site.url).replace('http', scheme) });
    expect(attempt.message).toMatch(/through the proxy 127.0.0.1:\d+ failed.*407/);
    expect(JSON.stringify(attempt)).not.toContain('hunter2');
  });

  test('a timeout ends a tunnel that is never opened', async () => {
    const silent = createServer().on('connect', (_, socket) => socket.resume().on('end', () => socket.end()));
    await once(silent.listen(0, '127.0.0.1'), 'listening');
    process.env.HTTPS_PROXY = `127.0.0.1:${(silent.address() as { port: number }).port}`;
    const { reason } = await rig.run({ http: behindProxy(site.url).replace('http', 'https'), timeout: '1s' });
    await once(silent.close(), 'close');
    expect(reason).toBe('timeout');
  });

  test('a timeout ends a request that it leaves unanswered', async () => {
    const { reason } = await rig.run({ http: `${behindProxy(site.url)}/?hang=1`, timeout: '1s' });
    expect(reason).toBe('timeout');
  });
});
