import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

interface Received {
  method: string;
  url: URL;
  headers: IncomingHttpHeaders;
  rawHeaders: string[];
  body: string;
  bytes: Buffer;
}

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return (server.address() as AddressInfo).port;
}

/**
 * Echoes each request. The query may ask for a `status`, a `location`, some `megabytes`, or to `hang` or `drop`;
 * or for the bytes in `hex`, with a content `type` and `encoding`.
 */
export async function startHttpServer() {
  const received: Received[] = [];
  const server = createServer((request, response) => {
    void buffer(request).then((bytes) => {
      const body = bytes.toString();
      const url = new URL(request.url!, 'http://localhost');
      received.push({
        method: request.method!,
        url,
        headers: request.headers,
        rawHeaders: request.rawHeaders,
        body,
        bytes,
      });
      const {
        status = 200,
        location,
        megabytes,
        hang,
        drop,
        hex,
        type,
        encoding,
      } = Object.fromEntries(url.searchParams);
      if (hang) return;
      if (type) response.setHeader('content-type', type);
      if (encoding) response.setHeader('content-encoding', encoding);
      response.writeHead(Number(status), location ? { location } : {});
      if (drop) response.write('half', () => response.destroy());
      else if (hex) response.end(Buffer.from(hex, 'hex'));
      else
        response.end(megabytes ? Buffer.alloc(Number(megabytes) * 2 ** 20, 'x') : `${request.url} ${body}`);
    });
  });
  const url = `http://127.0.0.1:${await listen(server)}`;
  return { url, received, close: () => server.close().closeAllConnections() };
}

/** A port that was ours a moment ago, and that nothing listens on. */
export async function closedPort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}
