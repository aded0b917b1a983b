import { isIPv6 } from 'node:net';
import { bodyFormatOf, contentTypeIn } from '@daywheel/core/definition/body-format';
import { MAX_STEP_TEXT_LENGTH } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { SECOND } from '@daywheel/core/time/duration';
import { isConfig, stringsIn, textOf, type Value } from '@daywheel/workflow/config';
import { parseIfJson } from '@daywheel/workflow/operators/fields';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { outsideData } from '@daywheel/workflow/unfolding/outside-data';
import { checkServerIsOwn } from '@daywheel/workflow/unfolding/own-options';
import { holdsSecret } from '@daywheel/workflow/unfolding/secret-places';
import { headersOf } from '../../http/content';
import { REDIRECTS } from '../../http/redirects';
import { basicAuthorization, type RenderedRequest, runRequest } from '../../http/run-request';
import { isDeferred, mayPass, type RetryPolicy } from '../../http/send-with-retries';
import type { Operator, StepResult, StepRun } from '../step-run';

type Options = OptionsOf<'http'>;

const SAFE_METHODS = ['GET', 'HEAD', 'OPTIONS', 'TRACE'];
const TRIES = 4;
const MEDIA_TYPES = {
  text: 'text/plain',
  json: 'application/json',
  form: 'application/x-www-form-urlencoded',
};

export const runHttp: Operator = async (run): Promise<StepResult> => {
  const { attempt, step } = run;
  const options = step.options('http');
  const request = await requestOf(run, options);
  const line = `${request.method} ${options._command ?? '${secret:http.uri}'}`;
  attempt.showCode(line);
  attempt.log.line(line);

  const { status, statusText, text, size } = await runRequest(attempt, request);
  // As in Digdag, a 304 is a success.
  if (status >= 400 || (options.follow_redirects && REDIRECTS.includes(status)))
    return { reason: 'error', message: msg('answer_was_failure', { status, statusText }) };
  if (!options.store_content) return { stored: { http: { last_status: status } } };
  if (size > MAX_STEP_TEXT_LENGTH)
    throw new Refusal('too_large', msg('stored_content_too_long', { limit: MAX_STEP_TEXT_LENGTH }));
  return { stored: { http: { last_status: status, last_content: outsideData(text) } } };
};

function retryPolicyOf({ retry, timeout }: Options, method: string): RetryPolicy {
  const isRepeatable = retry ?? SAFE_METHODS.includes(method);
  return {
    timeout: timeout * SECOND,
    triesAgain(tried, response) {
      if (tried === TRIES || retry === false) return false;
      if (!response) return isRepeatable;
      return isRepeatable ? mayPass(response.status) : isDeferred(response.status);
    },
  };
}

/** `address` stands in for the secret `http.uri`. */
export async function requestOf(run: StepRun, options: Options, address?: string): Promise<RenderedRequest> {
  const { authorization, user, password = '', ...secrets } = await run.secretsOf('http');
  const uri = address ?? secrets.uri ?? options._command;
  if (uri === undefined) throw new Refusal('invalid', msg('http_needs_address'));
  // A map is encoded as it is sent, and a text is not.
  const texts = [options._command, options.query, options.content].filter((it) => typeof it === 'string');
  run.step.given.checkVariablesStayData(stringsIn(run.step.config).join('\n'), texts.join('\n'));
  const { url, query, headers, content } = await run.withSecrets({
    url: uri,
    // An expression gives a map as its JSON.
    query: parseIfJson(options.query ?? '') as Value,
    headers: options.headers,
    content: options.content ?? null,
  });
  const basic = user === undefined ? undefined : basicAuthorization(run.attempt, user, password);
  const credentials = authorization ?? basic;
  const hasSecret =
    credentials || holdsSecret([uri, options.query ?? '', options.headers, options.content ?? '']);
  if (hasSecret && uri === options._command) await checkServerIsOwn(run.step, '_command');
  const written = headersOf(
    headers.flatMap((map) => Object.entries(map)).map(([name, value]) => [name, textOf(value)]),
  );
  const method = options.method.toUpperCase();
  return {
    method,
    url,
    query,
    headers: { ...(credentials && { authorization: credentials }), ...written },
    ...(content !== null &&
      bodyOf(content, options.content_format, contentTypeIn(written) || options.content_type)),
    followsWrites: true,
    expected: options.follow_redirects ? undefined : REDIRECTS,
    transport: await transportOf(run, options),
    keepBytes: options.store_content ? MAX_STEP_TEXT_LENGTH : undefined,
    retryPolicy: retryPolicyOf(options, method),
  };
}

async function transportOf(
  { step }: StepRun,
  { insecure, proxy }: Options,
): Promise<RenderedRequest['transport']> {
  if (insecure) await checkServerIsOwn(step, 'insecure');
  const tls = insecure ? { rejectUnauthorized: false } : undefined;
  if (!proxy?.enabled) return { tls };
  await checkServerIsOwn(step, 'proxy');
  const host = isIPv6(proxy.host!) ? `[${proxy.host}]` : proxy.host;
  return { tls, proxy: new URL(`${proxy.tls ? 'https' : 'http'}://${host}:${proxy.port}`) };
}

/** Without a format, a map or list is written as its content type says, and anything else is text. */
function bodyOf(
  content: Value,
  format: Options['content_format'],
  declared: string | undefined,
): Partial<RenderedRequest> {
  const kind = format ?? (isConfig(content) || Array.isArray(content) ? 'json' : 'text');
  const defaultType = declared ?? MEDIA_TYPES[kind];
  if (kind === 'text') return { body: textOf(content), defaultType };
  // A form under a multipart content type stays multipart.
  const overrides = format === 'json' || (format === 'form' && bodyFormatOf(defaultType) === 'json');
  return { body: parseIfJson(content) as Value, defaultType, format: overrides ? kind : undefined };
}
