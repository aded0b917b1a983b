import { once } from 'node:events';
import { mkdir, rm } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import { dirname } from 'node:path';
import type { Duplex } from 'node:stream';
import { MAX_WORKER_MESSAGE_BYTES } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { KnownError, Refusal } from '@daywheel/core/refusal';
import { isConnectionFault } from '@daywheel/engine/database/connection-fault';
import { type Grant, grantOf, LOCAL_GRANT } from '@daywheel/engine/features/workers/grant';
import { PoolListeners } from '@daywheel/engine/features/workers/pool-listeners';
import { WorkerConnection, type WorkerHost } from '@daywheel/engine/features/workers/worker-connection';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { LogIntake } from '@daywheel/engine/runtime/logs/intake';
import { exposureOf } from '@daywheel/engine/runtime/store-exposure';
import type { CallName, Calls, Exposure } from '@daywheel/protocol/calls';
import { answerWorker, PROTOCOL_VERSION, VERSION_HEADER } from '@daywheel/protocol/channel';
import { REQUESTS } from '@daywheel/protocol/requests';
import { type WebSocket, WebSocketServer } from 'ws';
import { bearerToken } from '../auth/credentials';
import { requestedLanguage } from '../http/language';
import { problemOf } from '../http/problem.filter';

/** A worker renews its lease every few seconds, so a connection that is silent for this long is dead. */
const SILENCE_LIMIT_MS = 30_000;

const PING_EVERY_BYTES = 64 * 1024;

export interface WorkersOptions {
  engine: Engine;
  secretKey: Buffer;
  /** For the workers beside `daywheel start`: their socket, and more paths that their tasks must not reach. */
  localWorkers?: { socket: string; hidden: string[] };
}

/** Answers workers on the server's own port. Returns how to end their connections. */
export async function serveWorkers(
  server: Server,
  { engine, secretKey, localWorkers }: WorkersOptions,
): Promise<() => Promise<void>> {
  let stores: Promise<Exposure> | undefined;
  const host: WorkerHost = {
    engine,
    secretKey,
    logs: new LogIntake(),
    pools: new PoolListeners(engine.queue),
    stores: () => (stores ??= exposureOf(engine, localWorkers?.hidden)),
  };
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_WORKER_MESSAGE_BYTES });
  const open = new Set<Promise<void>>();

  const accept = (socket: WebSocket, wire: Duplex, grant: Grant): void => {
    const served = serve(socket, wire, host, grant).finally(() => open.delete(served));
    open.add(served);
  };
  const upgradeWith =
    (grantFor: (request: IncomingMessage) => Grant) =>
    (request: IncomingMessage, socket: Duplex, head: Buffer): void => {
      socket.on('error', () => {});
      const grant = grantFor(request);
      admit(request, engine, grant).then(
        () => sockets.handleUpgrade(request, socket, head, (upgraded) => accept(upgraded, socket, grant)),
        (error: unknown) => refuse(request, socket, error),
      );
    };
  server.on(
    'upgrade',
    upgradeWith(({ headers }) => grantOf(bearerToken(headers) ?? '')),
  );
  const local = createServer().on(
    'upgrade',
    upgradeWith(() => LOCAL_GRANT),
  );
  if (localWorkers) await listenPrivately(local, localWorkers.socket);
  return async () => {
    local.close();
    sockets.close();
    for (const socket of sockets.clients) socket.terminate();
    await Promise.all(open);
  };
}

async function listenPrivately(server: Server, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  await rm(path, { force: true });
  await once(server.listen(path), 'listening');
}

async function admit({ headers }: IncomingMessage, engine: Engine, grant: Grant): Promise<void> {
  const worker = String(headers[VERSION_HEADER] ?? '?').slice(0, 20);
  if (worker !== String(PROTOCOL_VERSION))
    throw new Refusal(
      'conflict',
      msg('worker_version_differs', { worker, server: String(PROTOCOL_VERSION) }),
    );
  await grant(engine);
}

function refuse(request: IncomingMessage, socket: Duplex, error: unknown): void {
  const problem = problemOf(error, requestedLanguage(request));
  const status = `HTTP/1.1 ${problem.status} ${STATUS_CODES[problem.status]}`;
  const headers = [
    status,
    'Connection: close',
    'Content-Type: application/problem+json',
    `${VERSION_HEADER}: ${PROTOCOL_VERSION}`,
  ];
  socket.end([...headers, '', JSON.stringify(problem)].join('\r\n'), () => socket.destroy());
}

/** Resolves when the connection has ended. */
async function serve(socket: WebSocket, wire: Duplex, host: WorkerHost, grant: Grant): Promise<void> {
  const silence = setTimeout(() => socket.terminate(), SILENCE_LIMIT_MS);
  let unread = 0;
  // On a slow link a long call holds up the renewals behind it. The worker must not take that for a dead server.
  wire.on('data', ({ length }: Buffer) => {
    silence.refresh();
    if ((unread += length) < PING_EVERY_BYTES) return;
    unread = 0;
    socket.ping();
  });
  const notify = answerWorker(socket, async (name, request) => {
    unread = 0;
    try {
      return await perform(connection.calls, name, request);
    } catch (error) {
      // Another server may still reach the database, and the worker repeats the call there.
      if (isConnectionFault(error)) socket.terminate();
      else if (!(error instanceof KnownError))
        host.engine.log.error({ err: error, name }, "a worker's call failed");
      throw error;
    }
  });
  const connection = new WorkerConnection(host, grant, notify);
  await new Promise((resolve) => socket.once('close', resolve));
  clearTimeout(silence);
  await connection.close();
}

function perform(calls: Calls, name: string, request: unknown): Promise<unknown> {
  const parsed = Object.hasOwn(REQUESTS, name) ? REQUESTS[name as CallName].safeParse(request) : undefined;
  if (!parsed?.success) throw new Refusal('invalid', msg('worker_call_unreadable', { name }));
  return (calls[name as CallName] as (request: unknown) => Promise<unknown>)(parsed.data);
}
