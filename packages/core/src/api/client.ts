import type { z } from 'zod';
import { ENVIRONMENT_PARAMETER, PROD } from '../environment';
import { parseJson, writeJson } from '../json';
import { type Language, LANGUAGE_TAGS } from '../messages/language';
import { type Code, msg, translate } from '../messages/message';
import type { Problem } from '../refusal';
import { API_PREFIX, IDEMPOTENCY_KEY, splitRouteKey, type Method, type PathParams } from './route';
import type { RouteKey, Routes } from './routes';

/** Requires the key only if something in its value is required. */
type Part<Name extends string, Value> = object extends Value
  ? { [N in Name]?: Value }
  : { [N in Name]: Value };

export type QueryOf<K extends RouteKey> = Routes[K] extends { query: infer S } ? z.input<S> : object;
export type BodyOf<K extends RouteKey> = Routes[K] extends { body: infer S } ? z.input<S> : object;
export type ResponseOf<K extends RouteKey> = Routes[K] extends { response: infer S } ? z.output<S> : void;

export type InputOf<K extends RouteKey> = Part<'params', PathParams<K>> &
  Part<'query', QueryOf<K>> &
  Part<'body', BodyOf<K>> &
  Pick<Input, 'signal' | 'idempotencyKey'>;

export type Arguments<K extends RouteKey> =
  object extends InputOf<K> ? [input?: InputOf<K>] : [input: InputOf<K>];

interface Input {
  params?: Record<string, string | number>;
  query?: Record<string, string | number | boolean | (string | number)[] | undefined>;
  body?: unknown;
  signal?: AbortSignal;
  idempotencyKey?: string;
}

export interface TransportRequest {
  method: Method;
  headers: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/** The part of a fetch `Response` that the client needs. */
export interface TransportResponse {
  status: number;
  text(): Promise<string>;
}

export interface ClientOptions<R extends TransportResponse> {
  /** Empty for the page's own origin. */
  baseUrl: string;
  token?: string;
  /** Prod by default. */
  environment?: string;
  /** Asked at each request. English by default. */
  language?(): Language;
  /** `fetch`, or anything like it. */
  transport(url: string, request: TransportRequest): Promise<R>;
}

export interface ApiProblem extends Omit<Problem, 'message'> {
  code: Code;
  message: string;
}

/** The body of every error answer, as `application/problem+json`. */
export interface ProblemDetails {
  title: string;
  status: number;
  code: Code;
  detail: string;
  problems: ApiProblem[];
  /** With 412: what the request would do now. */
  preview?: unknown;
}

export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: Code,
    message: string,
    readonly problems: ApiProblem[] = [],
    readonly preview?: unknown,
  ) {
    super(message);
  }
}

export class ApiClient<R extends TransportResponse = TransportResponse> {
  constructor(private readonly options: ClientOptions<R>) {}

  get environment(): string {
    return this.options.environment ?? PROD;
  }

  /** The address of a route, for a download link or an `EventSource`. */
  url<K extends RouteKey>(key: K, ...[input]: Arguments<K>): string {
    return this.addressOf(key, input as Input | undefined);
  }

  async call<K extends RouteKey>(key: K, ...input: Arguments<K>): Promise<ResponseOf<K>> {
    const text = await (await this.open(key, ...input)).text();
    return (text === '' ? undefined : parseJson(text)) as ResponseOf<K>;
  }

  /** The transport's own answer, for a route that streams. */
  async open<K extends RouteKey>(key: K, ...[given]: Arguments<K>): Promise<R> {
    const input = given as Input | undefined;
    const { method } = splitRouteKey(key);
    const body = method === 'GET' ? undefined : writeJson(input?.body ?? {});
    const language = this.options.language?.() ?? 'en';
    const response = await this.options.transport(this.addressOf(key, input), {
      method,
      headers: {
        'accept-language': LANGUAGE_TAGS[language],
        ...(body && { 'content-type': 'application/json' }),
        ...(this.options.token && { authorization: `Bearer ${this.options.token}` }),
        ...(input?.idempotencyKey && { [IDEMPOTENCY_KEY]: input.idempotencyKey }),
      },
      body,
      signal: input?.signal,
    });
    if (response.status >= 300) throw errorFrom(response.status, await response.text(), language);
    return response;
  }

  private addressOf(key: RouteKey, { params = {}, query = {} }: Input = {}): string {
    const path = splitRouteKey(key).path.replace(/:(\w+)/g, (_, name: string) =>
      encodeURIComponent(params[name] ?? ''),
    );
    const named = this.environment === PROD ? undefined : this.environment;
    const search = Object.entries({ ...query, [ENVIRONMENT_PARAMETER]: named })
      .flatMap(([name, value]) => [value ?? []].flat().map((item) => `${name}=${encodeURIComponent(item)}`))
      .join('&');
    return `${this.options.baseUrl}${API_PREFIX}${path}${search && `?${search}`}`;
  }
}

function errorFrom(status: number, text: string, language: Language): ApiError {
  try {
    const { code = 'verbatim', detail, problems, preview } = JSON.parse(text) as Partial<ProblemDetails>;
    if (detail) return new ApiError(status, code, detail, problems, preview);
  } catch {
    // A proxy in between answers with its own page.
  }
  return new ApiError(status, 'unexpected_answer', translate(msg('unexpected_answer', { status }), language));
}
