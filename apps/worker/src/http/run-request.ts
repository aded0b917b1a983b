import { type BodyFormat, contentTypeIn } from '@daywheel/core/definition/body-format';
import { isConfig, textOf, type Value } from '@daywheel/workflow/config';
import type { Attempt } from '../attempt';
import { dataContent, fieldsOf, textContent, urlEncoded, withContent } from './content';
import { type HttpRequest, type HttpResponse, logResponse, sendRequest } from './send-request';
import { type RetryPolicy, sendWithRetries } from './send-with-retries';

/** A request with its placeholders filled in, whose query and body are not yet encoded. */
export interface RenderedRequest extends Omit<HttpRequest, 'body'> {
  /** Added to the address: text as it is, or a map of fields. */
  query?: Value;
  /** Text is sent as it is, unless `format` is JSON. A map or list is written as its content type says. */
  body?: Value;
  /** Overrides the content type's own format. */
  format?: BodyFormat;
  /** For a body whose headers name no content type. */
  defaultType?: string;
  /** Without one, the request is sent once. */
  retryPolicy?: RetryPolicy;
}

/** What the `http` type and `http>` both do: encodes a request, sends it and logs the response. */
export async function runRequest(
  attempt: Attempt,
  { retryPolicy, ...rendered }: RenderedRequest,
): Promise<HttpResponse> {
  const request = encoded(rendered);
  const response = await (retryPolicy
    ? sendWithRetries(request, retryPolicy, attempt)
    : sendRequest(request, attempt.signal));
  logResponse(attempt.log, response);
  return response;
}

/** The value of an `Authorization` header. It is masked in the log, since it gives the password away. */
export function basicAuthorization({ log }: Attempt, user: string, password: string): string {
  const credentials = Buffer.from(`${user}:${password}`).toString('base64');
  log.mask.add(credentials);
  return `Basic ${credentials}`;
}

function encoded({ query = '', body, format, defaultType = '', ...rest }: RenderedRequest): HttpRequest {
  const request = { ...rest, url: withQuery(rest.url, query) };
  if (body === undefined) return request;
  const type = contentTypeIn(request.headers) || defaultType;
  const isText = typeof body === 'string' && format !== 'json';
  return withContent(request, isText ? textContent(body, type) : dataContent(body, type, format));
}

function withQuery(url: string, query: Value): string {
  const search = isConfig(query) ? urlEncoded(fieldsOf(query)) : textOf(query);
  if (search === '') return url;
  const [address = ''] = url.split('#');
  return `${address}${address.includes('?') ? '&' : '?'}${search}`;
}
