import { STATUS_CODES } from 'node:http';
import type { ProblemDetails } from '@daywheel/core/api/client';
import { REFUSAL_STATUS, Refusal } from '@daywheel/core/refusal';
import { isConnectionFault } from '@daywheel/engine/database/connection-fault';
import { Engine } from '@daywheel/engine/engine';
import { type ArgumentsHost, Catch, type ExceptionFilter, HttpException } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { OutdatedPreview } from './new-preview';

/** Errors from PostgreSQL that are no fault in our code, by their codes. */
const DATABASE_ERRORS: [code: RegExp, status: number, detail: string][] = [
  [/^(22021|22P05)$/, 400, 'The request holds a character that is not text.'],
  [/^22003$/, 400, 'A number in the request is out of range.'],
  [/^53100$/, 507, "The database's disk is full."],
];

/** Every error leaves as `application/problem+json`. The words of an unexpected one go to the log alone. */
@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly engine: Engine) {}

  catch(error: unknown, host: ArgumentsHost): void {
    this.send(error, host.switchToHttp().getResponse<FastifyReply>());
  }

  send(error: unknown, reply: FastifyReply): void {
    const { status, detail } = describe(error, reply.request.routeOptions.bodyLimit);
    if (status >= 500) {
      // Not the whole error: a failed query carries its parameters.
      const { method, routeOptions } = reply.request;
      this.engine.log.error(
        { method, route: routeOptions.url, stack: (error as Error).stack },
        'a request failed',
      );
    }
    const problems = error instanceof Refusal ? error.problems : [];
    const body: ProblemDetails = { title: STATUS_CODES[status] ?? 'Error', status, detail, problems };
    if (error instanceof OutdatedPreview) body.preview = error.preview;
    // Fastify would hang up, and a client that is still sending would see a broken pipe in place of the answer.
    if (status === 413) reply.removeHeader('connection');
    if (status === 401) reply.header('www-authenticate', 'Bearer');
    void reply.status(status).type('application/problem+json').send(JSON.stringify(body));
  }
}

export function isCallersFault(error: unknown): boolean {
  return describe(error).status < 500;
}

function describe(error: unknown, bodyLimit?: number): { status: number; detail: string } {
  if (error instanceof Refusal) return { status: REFUSAL_STATUS[error.kind], detail: error.message };
  const { code = '', statusCode, message } = error as Error & { code?: string; statusCode?: number };
  const status = error instanceof HttpException ? error.getStatus() : statusCode;
  if (status === 413) return { status, detail: `This request may have at most ${bodyLimit} bytes.` };
  if (status && status < 500) return { status, detail: message };
  if (code !== '53100' && isConnectionFault(error))
    return { status: 503, detail: 'The database cannot be reached. Try again shortly.' };
  const [, known = 500, detail = "Something went wrong. The server's log has the cause."] =
    DATABASE_ERRORS.find(([pattern]) => pattern.test(code)) ?? [];
  return { status: known, detail };
}
