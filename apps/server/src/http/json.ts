import { isMap } from '@daywheel/core/definition/fields';
import { parseJson, writeJson } from '@daywheel/core/json';
import type { FastifyInstance } from 'fastify';

/** Makes the numbers in a task's definition keep their digits, on the way in and on the way out. */
export function keepDigits(fastify: FastifyInstance): void {
  const parse = fastify.getDefaultJsonParser('error', 'error');
  fastify.removeContentTypeParser('application/json');
  fastify.addContentTypeParser('application/json', { parseAs: 'string' }, (request, text: string, done) => {
    void parse(request, text, (error, body: unknown) => {
      // Only there: elsewhere 2.0 is simply 2. Trimming drops a byte order mark, as Fastify does.
      if (isMap(body) && 'definition' in body)
        body.definition = (parseJson(text.trimStart()) as typeof body).definition;
      done(error, body);
    });
  });
  fastify.setReplySerializer((payload) => writeJson(payload));
}
