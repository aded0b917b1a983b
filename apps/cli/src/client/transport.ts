import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import type { TransportRequest, TransportResponse } from '@daywheel/core/api/client';
import { IDEMPOTENCY_KEY } from '@daywheel/core/api/route';
import { type Message, msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { causeOf } from '@daywheel/core/error-cause';
import { proxyFor } from '@daywheel/connectors/http/proxy';

export interface StreamingResponse extends TransportResponse {
  body: Readable;
}

/** The server cannot be reached, or broke off its answer. */
export class ServerAway extends Refusal {
  constructor(message: Message) {
    super('conflict', message);
  }
}

type Opened = Omit<StreamingResponse, 'text'>;

export async function transport(url: string, request: TransportRequest): Promise<StreamingResponse> {
  const target = new URL(url);
  const proxy = proxyFor(target);
  const fail = (error: NodeJS.ErrnoException): never => {
    const cause = proxy
      ? msg('proxy_failed', { cause: causeOf(error), host: target.hostname })
      : msg('no_answer', { origin: target.origin, cause: error.code ?? error.message });
    const mayBeDone = IDEMPOTENCY_KEY in request.headers && error.code !== 'ECONNREFUSED';
    throw new ServerAway(mayBeDone ? msg('change_may_be_made', { cause }) : cause);
  };
  const { status, body } = await (proxy ? throughProxy : directly)(url, request).catch(fail);
  return { status, body, text: () => text(body).catch(fail) };
}

async function throughProxy(url: string, request: TransportRequest): Promise<Opened> {
  const { openRequest } = await import('@daywheel/connectors/http/open-request');
  return openRequest({ ...request, url }, request.signal);
}

/** The client that knows proxies takes longer to load than most commands take to run. */
async function directly(url: string, { body, ...options }: TransportRequest): Promise<Opened> {
  const { request } = url.startsWith('https:') ? await import('node:https') : await import('node:http');
  const headers = { ...options.headers, 'content-length': Buffer.byteLength(body ?? '') };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { ...options, headers }, resolve)
      .on('error', reject)
      .end(body);
  });
  return { status: response.statusCode ?? 500, body: response };
}
