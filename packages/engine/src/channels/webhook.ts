import { unescape } from 'node:querystring';
import type { WebhookType } from '@daywheel/core/api/alerts';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { causeOf } from '../credentials/cause';
import { FORMATS, type Post } from './formats';
import type { Message } from './message';
import type { Channel } from './store';

const REPLY_BYTES = 16_384;
const ERROR_LENGTH = 300;
/** Parts of a URL that are shorter than this are ordinary words. */
const TOKEN_LENGTH = 8;

function request(address: string, { body, headers, query = {} }: Post): Promise<Response> {
  const url = new URL(address);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  const login = url.username && Buffer.from(unescape(`${url.username}:${url.password}`)).toString('base64');
  url.username = url.password = '';
  return fetch(url, {
    method: 'POST',
    body,
    headers: {
      'content-type': 'application/json; charset=utf-8',
      ...(login && { authorization: `Basic ${login}` }),
      ...headers,
    },
    // Followed, a redirect would turn the POST into a GET that delivers nothing.
    redirect: 'manual',
    signal: AbortSignal.timeout(CONNECT_TIMEOUT),
  });
}

async function startOfReply({ body }: Response): Promise<string> {
  let read = Buffer.alloc(0);
  for await (const chunk of body ?? []) {
    read = Buffer.concat([read, chunk as Uint8Array]);
    if (read.length > REPLY_BYTES) break;
  }
  return read.toString();
}

function isAccepted(reply: string, codeField: string): boolean {
  try {
    return (JSON.parse(reply) as Record<string, unknown>)[codeField] === 0;
  } catch {
    return false;
  }
}

/** A server's error often quotes the address that it was called at. */
function withoutTokens(text: string, { url, secret }: Channel): string {
  const { pathname, search, username, password } = new URL(url);
  const parts = `${pathname}${search}`.split(/[/?&=]/).filter((part) => part.length >= TOKEN_LENGTH);
  return [pathname + search, search.slice(1), ...parts, username, password, secret]
    .flatMap((token) => [token, unescape(token)])
    .filter((token) => token.length > 1)
    .reduce((masked, token) => masked.replaceAll(token, '***'), text);
}

/** Throws unless the service says that it took the message. The error holds nothing of the URL but its host. */
export async function postWebhook(channel: Channel, type: WebhookType, message: Message): Promise<void> {
  const format = FORMATS[type];
  let problem: string;
  try {
    const response = await request(channel.url, format.post(message, channel.secret, Date.now()));
    const reply = await startOfReply(response);
    if (response.ok && (!format.codeField || isAccepted(reply, format.codeField))) return;
    problem = `refused the message (HTTP ${response.status})${reply && `: ${reply}`}`;
  } catch (error) {
    problem = `gave no answer: ${causeOf(error)}`;
  }
  const told = withoutTokens(problem, channel)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .slice(0, ERROR_LENGTH);
  throw new Error(`${new URL(channel.url).host} ${told.trim()}`);
}
