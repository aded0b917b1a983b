import { unescape } from 'node:querystring';
import type { WebhookType } from '@daywheel/core/api/alerts';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { type Message, msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { messageOfError } from '@daywheel/core/error-cause';
import { openRequest, type OpenResponse } from '@daywheel/connectors/http/open-request';
import { readAnswer } from '@daywheel/connectors/http/read-answer';
import { FORMATS, type Post } from './formats';
import type { Notification } from './message';
import type { Channel } from './store';

const REPLY_BYTES = 16_384;
const ERROR_LENGTH = 300;
/** Parts of a URL that are shorter than this are ordinary words. */
const TOKEN_LENGTH = 8;

/** A redirect is not followed: it would turn the POST into a GET that delivers nothing. */
function request(address: string, { body, headers, query = {} }: Post): Promise<OpenResponse> {
  const url = new URL(address);
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return openRequest(
    {
      method: 'POST',
      url: url.href,
      headers: { 'content-type': 'application/json; charset=utf-8', ...headers },
      body,
    },
    AbortSignal.timeout(CONNECT_TIMEOUT),
  );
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
export async function postWebhook(channel: Channel, type: WebhookType, message: Notification): Promise<void> {
  const format = FORMATS[type];
  let problem: Message;
  try {
    const response = await request(channel.url, format.post(message, channel.secret, Date.now()));
    const { text: reply } = await readAnswer(response, { keepBytes: REPLY_BYTES, readBytes: REPLY_BYTES });
    if (response.status < 300 && (!format.codeField || isAccepted(reply, format.codeField))) return;
    problem = msg('webhook_refused', { status: response.status, reply });
  } catch (error) {
    problem = msg('webhook_silent', { cause: messageOfError(error) });
  }
  const predicate = problem
    .mapTexts((text) =>
      withoutTokens(text, channel)
        .replace(/[\s\p{Cc}]+/gu, ' ')
        .trim(),
    )
    .shortened(ERROR_LENGTH);
  throw new KnownError(msg('statement', { subject: new URL(channel.url).host, predicate }));
}
