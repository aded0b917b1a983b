import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Engine } from '@daywheel/engine/runtime/engine';
import { serveWorkers } from '@daywheel/server/workers/serve-workers';

/** The part of a server that workers talk to, without the API: at `url` with a token, and on a socket without. */
export async function serveOnLoopback(engine: Engine, secretKey: Buffer) {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const folder = mkdtempSync('/tmp/daywheel-socket-');
  const socket = `${folder}/socket`;
  const serve = () =>
    serveWorkers(server.removeAllListeners('upgrade'), {
      engine,
      secretKey,
      localWorkers: { socket, hidden: [] },
    });
  let dismiss = await serve();
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    forWorker: { servers: { urls: [socket] }, log: engine.log },
    /** Takes no workers until `meanwhile` is over. */
    async restart(meanwhile?: () => Promise<unknown>) {
      await dismiss();
      await meanwhile?.();
      dismiss = await serve();
    },
    async close() {
      await dismiss();
      server.close();
      rmSync(folder, { recursive: true });
    },
  };
}
