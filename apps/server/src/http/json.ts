import { isUint8Array } from 'node:util/types';
import type { Route } from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { isMap } from '@daywheel/core/definition/fields';
import { parseJson, writeJson } from '@daywheel/core/json';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { z } from 'zod';

/** An answer that is JSON already, and holds no message to translate. */
export class WrittenJson {
  constructor(readonly json: string | Buffer) {}
}

/** For the answer of `requestChangeIn`. */
export function asWritten<Answer>(answer: Answer | Uint8Array): Answer | WrittenJson {
  if (!isUint8Array(answer)) return answer;
  return new WrittenJson(Buffer.from(answer.buffer, answer.byteOffset, answer.length));
}

/** Makes the numbers in a task's definition keep their digits, on the way in and on the way out. */
export function keepDigits(fastify: FastifyInstance): void {
  const parse = fastify.getDefaultJsonParser('error', 'error');
  fastify.removeContentTypeParser('application/json');
  fastify.addContentTypeParser('application/json', { parseAs: 'string' }, (request, text: string, done) => {
    void parse(request, text, (error, body: unknown) => {
      // Digits are kept only inside a task's definition. Trimming removes a byte order mark, as Fastify's parser does.
      if (isMap(body) && takesDefinition(request))
        body.definition = (parseJson(text.trimStart()) as typeof body).definition;
      done(error, body);
    });
  });
  fastify.setReplySerializer((payload) =>
    // Fastify sends a buffer as it is, although its types only allow text here.
    payload instanceof WrittenJson ? (payload.json as string) : writeJson(payload),
  );
}

function takesDefinition({ routeOptions: { config } }: FastifyRequest): boolean {
  const route: Route | undefined = config.key && routes[config.key];
  return route?.body instanceof z.ZodObject && 'definition' in route.body.shape;
}
