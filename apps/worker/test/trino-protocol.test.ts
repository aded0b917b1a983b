// What a real Trino does not do on demand. `trino.soak.ts` has the rest.
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { openSession } from '../src/sql/drivers';
import { startHttpServer } from './support/http-server';

type Answer = (response: ServerResponse) => void;

const page =
  (json: string, headers = {}): Answer =>
  (response) =>
    response.writeHead(200, headers).end(`{"id":"q1","stats":{"state":"RUNNING"}${json && `,${json}`}}`);
const status =
  (code: number, headers = {}): Answer =>
  (response) =>
    response.writeHead(code, headers).end();
const COLUMNS = '"columns":[{"name":"n","type":"bigint"}]';

/** Runs a script on a server that gives these answers in turn. */
async function runWith(answers: Answer[], text = 'SELECT 1') {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => answers[requests.push(request) - 1](response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const rows: unknown[][] = [];
  const session = await openSession(
    { type: 'trino', host: '127.0.0.1', port, user: 'etl', password: '', auth: 'password', tls: 'off' },
    { columns() {}, row: (cells) => rows.push(cells), done() {}, notice() {} },
    { installation: 'ours', instanceId: 1, attempt: 1 },
  );
  const error = await session.run([{ text }]).catch(({ message }: Error) => message);
  server.close().closeAllConnections();
  return { rows, error, requests, sent: requests.map(({ method, url }) => `${method} ${url}`) };
}

test('a busy gateway and a broken answer are tried again, and no row is lost or doubled', async () => {
  const { rows, error, sent } = await runWith([
    status(503),
    page('"nextUri":"http://trino.invalid/1"'),
    (response) => response.write('{"id":', () => response.destroy()),
    page(`${COLUMNS},"data":[[9007199254740993]],"nextUri":"http://trino.invalid/2?a=b"`),
    status(429),
    page(`${COLUMNS},"data":[[2]]`),
  ]);
  expect([error, rows]).toEqual([undefined, [['9007199254740993'], [2]]]);
  expect(sent).toEqual([
    'POST /v1/statement',
    'POST /v1/statement',
    'GET /1',
    'GET /1',
    'GET /2?a=b',
    'GET /2?a=b',
  ]);
});

test('no address that the server gives is followed to another', async () => {
  const other = await startHttpServer();
  const host = new URL(other.url).host;
  for (const uri of [`${other.url}/next`, `x:@${host}/next`, `${other.url}//${host}/next`]) {
    expect((await runWith([page(`"nextUri":"${uri}"`), page('')])).sent).toHaveLength(2);
  }
  expect((await runWith([status(307, { location: other.url })])).error).toMatch(/answered 307/);
  other.close();
  expect(other.received).toEqual([]);
});

test('an answer that is no page fails the script, and its query is cancelled', async () => {
  const start = page('"nextUri":"http://trino.invalid/1"');
  for (const answer of [status(500), (response: ServerResponse) => void response.end('<h1>Sign in</h1>')]) {
    const { error, sent } = await runWith([start, answer, status(204)], 'SELECT 1; SELECT 2');
    expect([error, sent]).toEqual([
      expect.stringContaining('answered'),
      ['POST /v1/statement', 'GET /1', 'DELETE /1'],
    ]);
  }
});

test('settings that a proxy has joined into one header are carried on', async () => {
  const answers = [
    page('', { 'x-trino-set-session': 'a=1, b=x%2Cy' }),
    page('', { 'x-trino-clear-session': 'a' }),
    page(''),
  ];
  const { requests } = await runWith(answers, 'SET SESSION a = 1; RESET SESSION a; SELECT 1');
  expect(requests.map(({ headers }) => headers['x-trino-session'])).toEqual([
    undefined,
    'a=1, b=x%2Cy',
    'b=x%2Cy',
  ]);
});
