import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { pipeline } from 'node:stream';

const SIGN_IN = `Basic ${Buffer.from('ann:p@ss').toString('base64')}`;

/**
 * A proxy that wants a password and finds every host on loopback. So an address such as `http://site.test:PORT`
 * answers only through it.
 */
export async function startProxy() {
  /** Each request's method and target. */
  const seen: string[] = [];
  const server = createServer((request, response) => {
    const { 'proxy-authorization': signIn, ...headers } = request.headers;
    if (signIn !== SIGN_IN) return void response.writeHead(407).end();
    seen.push(`${request.method} ${request.url}`);
    const { port, pathname, search } = new URL(request.url!);
    const options = { host: '127.0.0.1', port, path: pathname + search, method: request.method, headers };
    const onward = forward({ ...options, agent: false }, (answer) =>
      pipeline(answer, response.writeHead(answer.statusCode!, answer.headers), () => {}),
    );
    request.pipe(onward).on('error', () => response.destroy());
  });
  server.on('connect', (request, socket) => {
    if (request.headers['proxy-authorization'] !== SIGN_IN)
      return void socket.end('HTTP/1.1 407 Sign in\r\n\r\n');
    seen.push(`CONNECT ${request.url}`);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    pipeline(socket, connect(Number(request.url!.split(':').at(-1)), '127.0.0.1'), socket, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://ann:p%40ss@127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    seen,
    env: { http_proxy: '', https_proxy: '', no_proxy: '', HTTP_PROXY: url, HTTPS_PROXY: url, NO_PROXY: '' },
    close: () => server.close().closeAllConnections(),
  };
}

/** The address of a server on loopback, under a name that only the proxy knows. */
export const behindProxy = (url: string) => url.replace('127.0.0.1', 'site.test');
