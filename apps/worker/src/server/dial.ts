import type { IncomingMessage } from 'node:http';
import { connect } from 'node:net';
import { json } from 'node:stream/consumers';
import type { ProblemDetails } from '@daywheel/core/api/client';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { PROTOCOL_VERSION, VERSION_HEADER, WORKERS_PATH } from '@daywheel/protocol/channel';
import { WebSocket } from 'ws';

/**
 * Opens a worker's connection. A `Refusal` means that something answered, and said no. `onBytes` is called whenever
 * some arrive, also in the middle of a long message.
 */
export function dial(url: string, token = '', onBytes = (): void => {}): Promise<WebSocket> {
  const isPath = url.startsWith('/');
  const socket = new WebSocket((isPath ? 'http://localhost' : url.replace(/\/+$/, '')) + WORKERS_PATH, {
    ...(isPath && { createConnection: () => connect(url) }),
    headers: { authorization: `Bearer ${token}`, [VERSION_HEADER]: String(PROTOCOL_VERSION) },
    handshakeTimeout: CONNECT_TIMEOUT,
    perMessageDeflate: false,
    maxPayload: 0,
  });
  return new Promise((resolve, reject) => {
    socket.once('upgrade', ({ socket: wire }) => socket.once('open', () => wire.on('data', onBytes)));
    socket.once('open', () => resolve(socket)).on('error', reject);
    socket.once('unexpected-response', (_request, response) => {
      void errorOf(url, response)
        .then(reject)
        .then(() => socket.terminate());
    });
  });
}

async function errorOf(url: string, response: IncomingMessage): Promise<Error> {
  const { statusCode: status = 500, headers } = response;
  const problem = (await json(response).catch(() => null)) as Partial<ProblemDetails> | null;
  const code = problem?.code;
  if (code === 'worker_token_unknown' || code === 'worker_token_revoked')
    return new Refusal('unauthenticated', msg(code));
  if (code === 'worker_version_differs') {
    const versions = { worker: String(PROTOCOL_VERSION), server: String(headers[VERSION_HEADER]) };
    return new Refusal('conflict', msg(code, versions));
  }
  if (status >= 500) return new Error(problem?.detail ?? `HTTP ${status}`);
  return new Refusal('conflict', msg('address_takes_no_workers', { url, status }));
}
