import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

type Reply = { status: number; body: string } | 'hang';

/** A webhook's other end, on loopback. It gives whatever `reply` is at the time. */
export async function startReceiver() {
  const state = { reply: { status: 200, body: '{"errcode":0,"code":0}' } as Reply };
  const received: { url: URL; headers: IncomingHttpHeaders; body: string }[] = [];
  const server = createServer((request, response) => {
    void text(request).then((body) => {
      received.push({ url: new URL(request.url!, 'http://localhost'), headers: request.headers, body });
      if (state.reply !== 'hang') response.writeHead(state.reply.status).end(state.reply.body);
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(state, {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    received,
    bodies: () => received.map(({ body }) => JSON.parse(body)),
    titles: () => received.map(({ body }) => JSON.parse(body).title.replace('[Daywheel default] ', '')),
    close: () => server.close().closeAllConnections(),
  });
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** Call at the top of a test file. The receivers that it starts are closed after each test. */
export function useReceivers() {
  const started: Receiver[] = [];
  afterEach(() => started.splice(0).forEach((receiver) => receiver.close()));
  return async () => {
    const receiver = await startReceiver();
    started.push(receiver);
    return receiver;
  };
}
