import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { TransportRequest, TransportResponse } from '@daywheel/core/api/client';
import { Refusal } from '@daywheel/core/refusal';

export interface StreamingResponse extends TransportResponse {
  body: IncomingMessage;
}

/** The server cannot be reached, or broke off its answer. */
export class ServerAway extends Refusal {
  constructor(message: string) {
    super('conflict', message);
  }
}

function lostServer(url: string, error: unknown): Refusal {
  const { code, message } = error as NodeJS.ErrnoException;
  return new ServerAway(`No answer from ${new URL(url).origin} (${code ?? message}). Is Daywheel running?`);
}

/** Node's `fetch` takes longer to load than most commands take to run, and cuts off a quiet log. */
export async function transport(
  url: string,
  { body, ...options }: TransportRequest,
): Promise<StreamingResponse> {
  const { request } = url.startsWith('https:') ? await import('node:https') : await import('node:http');
  const headers = { ...options.headers, 'content-length': Buffer.byteLength(body ?? '') };
  const fail = (error: unknown): never => {
    throw lostServer(url, error);
  };
  const response = await new Promise<IncomingMessage>((resolve, reject) => {
    request(url, { ...options, headers }, resolve)
      .on('error', reject)
      .end(body);
  }).catch(fail);
  return { status: response.statusCode ?? 500, body: response, text: () => text(response).catch(fail) };
}
