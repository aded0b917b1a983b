import { type IncomingMessage, request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { LOGGED_RESPONSE_LENGTH, MAX_REDIRECTS } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import type { AttemptLog } from '../logs/attempt-log';

export interface HttpRequest {
  method: string;
  url: string;
  /** With names in lower case. */
  headers: Record<string, string>;
  body?: string;
  /** Statuses that are the answer, even if they are redirects. */
  expected?: number[];
  /** How much of the response's body to hand back. The rest is read and dropped. */
  keepBytes?: number;
}

export interface HttpResponse {
  status: number;
  statusText: string;
  body: string;
  /** In bytes, with what was dropped. */
  size: number;
}

/** More than is logged, so that a secret which straddles the end of the excerpt is still recognised. */
const KEEP_BYTES = 4 * LOGGED_RESPONSE_LENGTH;

/** Not `fetch`, which gives up after five minutes of silence and repeats secret headers to any other host. */
export async function sendRequest(request: HttpRequest, signal: AbortSignal): Promise<HttpResponse> {
  const response = await followRedirects(request, signal);
  const { keepBytes = KEEP_BYTES } = request;
  const kept: Buffer[] = [];
  let size = 0;
  try {
    for await (const part of response as AsyncIterable<Buffer>) {
      if (size < keepBytes) kept.push(part);
      size += part.length;
    }
  } catch (cause) {
    throw new Error(`The response broke off after ${size} bytes`, { cause });
  }
  const body = Buffer.concat(kept).toString('utf8', 0, keepBytes);
  return { status: response.statusCode!, statusText: response.statusMessage ?? '', body, size };
}

export function logResponse(log: AttemptLog, { status, statusText, size, body }: HttpResponse): void {
  log.line(`${status} ${statusText}, ${size} bytes`);
  if (body !== '') log.line(log.excerpt(body, LOGGED_RESPONSE_LENGTH));
}

async function followRedirects(first: HttpRequest, signal: AbortSignal): Promise<IncomingMessage> {
  for (let request = first, redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const response = await send(request, signal);
    const next = redirected(request, response);
    if (!next) return response;
    response.destroy();
    request = next;
  }
  throw new Error(`The request was redirected more than ${MAX_REDIRECTS} times.`);
}

/** Never turns a write into a read that would pass for its success, and gives another site nothing but the URL. */
function redirected(request: HttpRequest, { statusCode = 0, headers }: IncomingMessage): HttpRequest | null {
  if (!headers.location || request.expected?.includes(statusCode)) return null;
  const url = new URL(headers.location, request.url);
  const isSameSite = url.origin === new URL(request.url).origin;
  const isRead = request.method === 'GET' || request.method === 'HEAD';
  const moved = { ...request, url: url.href, headers: isSameSite ? request.headers : {} };
  if (isRead && [301, 302, 303, 307, 308].includes(statusCode)) return { ...moved, body: undefined };
  if (statusCode === 303) return { ...moved, method: 'GET', body: undefined };
  return isSameSite && [307, 308].includes(statusCode) ? moved : null;
}

function send({ method, url, headers, body }: HttpRequest, signal: AbortSignal): Promise<IncomingMessage> {
  const target = URL.canParse(url) ? new URL(url) : null;
  if (!target || !/^https?:$/.test(target.protocol)) {
    throw new Refusal('invalid', `"${url}" is not an http:// or https:// address.`);
  }
  const length = body === undefined ? {} : { 'content-length': Buffer.byteLength(body) };
  // A connection of its own: one that had been kept alive could be closed under the request.
  const options = {
    method,
    headers: { 'user-agent': 'daywheel', ...headers, ...length },
    signal,
    agent: false,
  };
  return new Promise((resolve, reject) => {
    (target.protocol === 'https:' ? secureRequest : plainRequest)(target, options, resolve)
      .on('error', (cause) => reject(new Error(`The request to ${target.host} failed`, { cause })))
      .on('close', () => reject(new Error(`${target.host} closed the connection without an answer.`)))
      .end(body);
  });
}
