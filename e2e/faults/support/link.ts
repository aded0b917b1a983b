import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type NetConnectOpts, type Socket } from 'node:net';

/** Stands in for TCP's keepalive, by which a store drops a peer that has vanished. */
const STORE_GIVES_UP_MS = 30_000;

/** A way to a store or a server that can be cut without a sound: nothing arrives, and nothing is closed. */
export class Link {
  bytesFromTarget = 0;
  private readonly sockets = new Set<Socket>();
  private readonly live = new Map<Socket, Socket>();
  private readonly server;
  private isCut = false;

  /** Without a path it listens on a free port. The target is null while nothing listens there. */
  constructor(target: () => NetConnectOpts | null, path?: string) {
    this.server = createServer({ allowHalfOpen: true, noDelay: true }, (client) => {
      this.track(client);
      if (this.isCut) return;
      const address = target();
      if (!address) return void client.destroy();
      const store = this.track(connect(address).setNoDelay());
      client.pipe(store).pipe(client);
      store.on('data', ({ length }) => (this.bytesFromTarget += length));
      this.live.set(client, store);
      client.on('close', () => this.live.delete(client) && store.end());
      store.on('close', () => this.live.delete(client) && client.destroySoon());
    }).listen(path ? { path } : { host: '127.0.0.1', port: 0 });
  }

  async url() {
    if (!this.server.listening) await once(this.server, 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  cut() {
    this.isCut = true;
    for (const [client, store] of this.live) {
      client.unpipe(store);
      store.unpipe(client);
      setTimeout(() => store.destroy(), STORE_GIVES_UP_MS).unref();
    }
    this.live.clear();
  }

  /** New connections pass again. Those that were cut stay silent, as they do behind a firewall that forgot them. */
  mend() {
    this.isCut = false;
  }

  close() {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  private track(socket: Socket) {
    this.sockets.add(socket);
    return socket.on('error', () => {}).on('close', () => this.sockets.delete(socket));
  }
}
