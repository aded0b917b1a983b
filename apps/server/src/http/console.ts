import { fastifyStatic } from '@fastify/static';
import type { FastifyInstance } from 'fastify';

/** Vite names each of these after its content. */
const ASSETS = '/assets/';

/** Serves the console's files. Any other address outside the API is one of its pages, which it routes itself. */
export async function serveConsole(fastify: FastifyInstance, root: string): Promise<void> {
  await fastify.register(fastifyStatic, { root, serve: false, preCompressed: true, cacheControl: false });
  fastify.get('/*', (request, reply) => {
    const path = `/${(request.params as { '*': string })['*']}`;
    if (/^\/api(\/|$)/.test(path)) return reply.callNotFound();
    if (path.startsWith(ASSETS)) {
      return reply.sendFile(path, { cacheControl: true, maxAge: '1y', immutable: true });
    }
    const isFile = /^\/[^/]+\.\w+$/.test(path);
    return reply.header('cache-control', 'no-cache').sendFile(isFile ? path : 'index.html');
  });
}
