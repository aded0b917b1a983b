import { IncomingMessage } from 'node:http';
import { WORKERS_PATH } from '@daywheel/protocol/channel';

/**
 * Once a server listens for upgrades, Node takes every request with an `Upgrade` header away from its routes. Java's
 * client and `curl --http2` send one with ordinary requests, so only the workers' path counts as an upgrade.
 */
export class UpgradableRequest extends IncomingMessage {
  declare private asksToUpgrade: boolean;

  get upgrade(): boolean {
    return this.asksToUpgrade && this.url === WORKERS_PATH;
  }

  set upgrade(asks: boolean) {
    this.asksToUpgrade = asks;
  }
}
