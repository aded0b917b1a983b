import { STATUS_CODES } from 'node:http';
import type { ProblemDetails } from '@daywheel/core/api/client';
import type { Language } from '@daywheel/core/messages/language';
import { type Message, msg, translate } from '@daywheel/core/messages/message';
import { Refusal, REFUSAL_STATUS } from '@daywheel/core/refusal';
import { isConnectionFault } from '@daywheel/engine/database/connection-fault';
import { StuckChange } from '@daywheel/engine/runtime/changes/request';
import { Engine } from '@daywheel/engine/runtime/engine';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { WrittenJson } from './json';
import { requestedLanguage, translateAnswer } from './language';
import { OutdatedPreview } from './new-preview';

/** PostgreSQL's error codes that do not indicate a bug in Daywheel. */
const DATABASE_ERRORS: [code: RegExp, status: number, detail: Message][] = [
  [/^(22021|22P05)$/, 400, msg('request_not_text')],
  [/^22003$/, 400, msg('number_out_of_range')],
  [/^53100$/, 507, msg('database_full')],
];

/** Every error leaves as `application/problem+json`. The words of an unexpected one go to the log alone. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly engine: Engine) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, host.switchToHttp().getResponse<FastifyReply>());
  }

  send(error: unknown, reply: FastifyReply): void {
    const body = problemOf(error, requestedLanguage(reply.request), reply.request.routeOptions.bodyLimit);
    const { status } = body;
    if (status >= 500) {
      // The whole error is not logged, because a failed query carries its parameters.
      const { method, routeOptions } = reply.request;
      this.engine.log.error(
        { method, route: routeOptions.url, stack: (error as Error).stack },
        'a request failed',
      );
    }
    const preview =
      error instanceof OutdatedPreview ? translateAnswer(error.preview, reply.request) : undefined;
    // Fastify would hang up, and a client that is still sending would see a broken pipe in place of the answer.
    if (status === 413) reply.removeHeader('connection');
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    void reply.status(status).type('application/problem+json').send(withPreview(body, preview));
  }
}

export function problemOf(error: unknown, language: Language, bodyLimit?: number): ProblemDetails {
  const { status, detail } = describe(error, bodyLimit);
  const body: ProblemDetails = {
    title: STATUS_CODES[status] ?? 'Error',
    status,
    code: detail.mainCode,
    detail: translate(detail, language),
    problems: (error instanceof Refusal ? error.problems : []).map(({ message, ...place }) => ({
      code: message.mainCode,
      message: translate(message, language),
      ...place,
    })),
  };
  return body;
}

function withPreview(body: ProblemDetails, preview: unknown): string | Buffer {
  if (!(preview instanceof WrittenJson)) return JSON.stringify({ ...body, preview });
  const parts = [`${JSON.stringify(body).slice(0, -1)},"preview":`, preview.json, '}'];
  return Buffer.concat(parts.map((part) => (typeof part === 'string' ? Buffer.from(part) : part)));
}

export function isCallersFault(error: unknown): boolean {
  return describe(error).status < 500;
}

function describe(error: unknown, bodyLimit = 0): { status: number; detail: Message } {
  if (error instanceof Refusal) return { status: REFUSAL_STATUS[error.kind], detail: error.detail };
  if (error instanceof StuckChange) return { status: 500, detail: error.detail };
  const { code = '', statusCode, message } = error as Error & { code?: string; statusCode?: number };
  const status = error instanceof HttpException ? error.getStatus() : statusCode;
  if (status === 413) return { status, detail: msg('request_too_large', { bytes: bodyLimit }) };
  if (status && status < 500) return { status, detail: msg('bad_request', { cause: message }) };
  if (code !== '53100' && isConnectionFault(error))
    return { status: 503, detail: msg('database_unreachable') };
  const [, known = 500, detail = msg('internal_error')] =
    DATABASE_ERRORS.find(([pattern]) => pattern.test(code)) ?? [];
  return { status: known, detail };
}
