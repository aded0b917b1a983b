import type { Connection } from '@daywheel/core/api/credentials';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { usualPortOf } from '../ports';
import { type OpenResponse, openRequest, type OutgoingRequest } from './open-request';

/** A database that is reached over HTTP. */
export type HttpDatabase = Connection<'trino' | 'clickhouse'>;

export interface DatabaseRequest extends Omit<OutgoingRequest, 'url' | 'transport'> {
  path: string;
  search?: string;
}

/** ClickHouse adds a header for each report of progress, for as long as a statement runs. */
const MAX_HEADER_BYTES = 8 << 20;

export function originOf(server: HttpDatabase): string {
  const { host, port = usualPortOf(server), tls } = server;
  const name = host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
  const url = URL.parse(`${tls === 'off' ? 'http' : 'https'}://${name}:${port}`);
  // A sign such as # in the host would cut the port off.
  if (url && url.href === `${url.origin}/`) return url.origin;
  throw new Refusal('invalid', msg('full_stop', { text: msg('invalid_host') }));
}

/** Every request goes to the connection's own host and port, whatever its path holds. No redirect is followed. */
export function askDatabase(
  server: HttpDatabase,
  { path, search = '', ...request }: DatabaseRequest,
  signal: AbortSignal,
): Promise<OpenResponse> {
  const url = Object.assign(new URL(originOf(server)), { pathname: path, search }).href;
  const transport = {
    tls: { rejectUnauthorized: server.tls === 'verify', ca: server.ca },
    connectTimeout: CONNECT_TIMEOUT,
    maxHeaderSize: MAX_HEADER_BYTES,
  };
  return openRequest({ ...request, url, transport }, signal);
}

/** For an answer that is not the database's own, such as a refused sign-in, a redirect or a proxy's page. */
export function unexpectedAnswer(
  server: HttpDatabase,
  { status, statusText }: OpenResponse,
  body: string,
): Refusal {
  const isPage = /^\s*</.test(body);
  const words = isPage ? '' : body.trim().split('\n')[0]!.replace(/\.$/, '');
  const isWorthShowing = words && words !== statusText && words.length <= 300;
  const text = isWorthShowing ? `${statusText}: ${words}` : statusText;
  return new Refusal('invalid', msg('endpoint_answered', { endpoint: originOf(server), status, text }));
}
