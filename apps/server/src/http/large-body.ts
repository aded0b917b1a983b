import { Readable } from 'node:stream';
import type { Route } from '@daywheel/core/api/route';
import { routes } from '@daywheel/core/api/routes';
import { threadsOf } from '@daywheel/engine/runtime/changes/threads';
import type { Engine } from '@daywheel/engine/runtime/engine';
import type { FastifyInstance } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    /** The whole body, if `body` lacks its bulky list. Threads share the bytes without a copy. */
    largeBody?: { bytes: Uint8Array; digest: string };
  }
}

/** Parsing and checking this much takes the main thread about 20 ms. */
const LARGE_BYTES = 1 << 20;

async function readShared(payload: Readable, length: number): Promise<Uint8Array> {
  const bytes = new Uint8Array(new SharedArrayBuffer(length));
  let position = 0;
  for await (const chunk of payload as AsyncIterable<Buffer>) {
    bytes.set(chunk, position);
    position += chunk.length;
  }
  return bytes;
}

/** Keeps the bulk of a large body off the main thread. Fastify parses the rest as usual, and the plan parses the bulk. */
export function skimLargeBodies(fastify: FastifyInstance, engine: Engine): void {
  fastify.addHook('onRoute', (options) => {
    const key = options.config?.key;
    const { bulky, bodyLimit = 0 }: Partial<Route> = key ? routes[key] : {};
    if (!bulky) return;
    options.preParsing = async (request, _reply, payload) => {
      const length = Number(request.headers['content-length']);
      const threads = threadsOf(engine);
      if (!threads || !(length > LARGE_BYTES && length <= bodyLimit)) return payload;
      const bytes = await readShared(payload, length);
      const { rest, digest } = await threads.skim(bytes, bulky);
      request.largeBody = { bytes, digest };
      // An unfinished object gets Fastify's own refusal of a body that is not JSON.
      return Object.assign(Readable.from([Buffer.from(rest || '{')], { objectMode: false }), {
        receivedEncodedLength: length,
      });
    };
  });
}
