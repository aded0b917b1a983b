import { MAX_STEP_TEXT_LENGTH } from '@daywheel/core/limits';
import { secretNames } from '@daywheel/core/parameters/render';
import { Refusal } from '@daywheel/core/refusal';
import { SECOND } from '@daywheel/core/time/duration';
import { configOf, isConfig, stringsIn, textOf, type Value } from '@daywheel/workflow/config';
import { parseIfJson } from '@daywheel/workflow/operators/fields';
import type { OptionsOf } from '@daywheel/workflow/operators/table';
import { outsideData } from '@daywheel/workflow/unfolding/outside-data';
import { sendPatiently } from '../../http/send-patiently';
import { type HttpRequest, logResponse } from '../../http/send-request';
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

  const tries = (options.retry ?? SAFE_METHODS.includes(request.method)) ? TRIES : 1;
  const response = await sendPatiently(request, { tries, timeout: options.timeout * SECOND }, attempt);
  logResponse(attempt.log, response);
  const { status, statusText, body, size } = response;
  if (status < 200 || status >= 300)
    return { reason: 'error', message: `The answer was ${status} ${statusText}.` };
  if (!options.store_content) return { stored: { http: { last_status: status } } };
  if (size > MAX_STEP_TEXT_LENGTH)
    throw new Refusal('too_large', `store_content takes at most ${MAX_STEP_TEXT_LENGTH} bytes.`);
  return { stored: { http: { last_status: status, last_content: outsideData(body) } } };
};

async function requestOf(run: StepRun, options: Options): Promise<HttpRequest> {
  const { uri = options._command, authorization, user, password = '' } = await run.secretsOf('http');
  if (uri === undefined) throw new Refusal('invalid', 'http> needs an address, or the secret http.uri.');
  const { url, query, headers, content } = await run.withSecrets({
    url: uri,
    query: options.query ?? '',
    headers: options.headers,
    content: options.content ?? null,
  });
  const basic = user === undefined ? undefined : Buffer.from(`${user}:${password}`).toString('base64');
  if (basic) run.attempt.log.mask.add(basic);
  const credentials = authorization ?? (basic && `Basic ${basic}`);
  if (
    credentials ||
    secretNames(stringsIn([uri, options.query ?? '', options.headers, options.content ?? ''])).length > 0
  ) {
    run.step.given.checkHostIsNotGiven(textOf(run.step.config['http>']));
  }
  const format = options.content_format ?? (typeof content === 'object' ? 'json' : 'text');
  const search = isConfig(query) ? formOf(query) : textOf(query);
  return {
    method: options.method.toUpperCase(),
    url: search === '' ? url : `${url}${url.includes('?') ? '&' : '?'}${search}`,
    headers: {
      ...(credentials && { authorization: credentials }),
      ...(content !== null && { 'content-type': options.content_type ?? MEDIA_TYPES[format] }),
      ...Object.fromEntries(
        headers
          .flatMap((map) => Object.entries(map))
          .map(([name, value]) => [name.toLowerCase(), textOf(value)]),
      ),
    },
    body: content === null ? undefined : bodyOf(content, format),
    keepBytes: options.store_content ? MAX_STEP_TEXT_LENGTH : undefined,
  };
}

function bodyOf(content: Value, format: keyof typeof MEDIA_TYPES): string {
  if (format === 'text') return textOf(content);
  // An expression gives a map as its JSON.
  const value = parseIfJson(content) as Value;
  return format === 'json' ? JSON.stringify(value) : formOf(value);
}

function formOf(fields: Value): string {
  if (typeof fields === 'string') return fields;
  return new URLSearchParams(
    Object.entries(configOf(fields)).map(([name, value]): [string, string] => [name, textOf(value)]),
  ).toString();
}
