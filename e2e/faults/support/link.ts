import { connect, createServer, type Socket } from 'node:net';

/** Stands in for TCP's keepalive, by which a store drops a peer that has vanished. */
const STORE_GIVES_UP_MS = 30_000;

/** A way to a store's socket that can be cut without a sound: nothing arrives, and nothing is closed. */
export class Link {
  private readonly sockets = new Set<Socket>();
  private readonly live = new Map<Socket, Socket>();
  private readonly server;
  private isCut = false;

  constructor(path: string, target: string) {
    this.server = createServer({ allowHalfOpen: true }, (client) => {
      this.track(client);
      if (this.isCut) return;
      const store = this.track(connect(target));
      client.pipe(store).pipe(client);
      this.live.set(client, store);
      client.on('close', () => this.live.delete(client) && store.end());
      store.on('close', () => this.live.delete(client) && client.destroySoon());
    }).listen(path);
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
