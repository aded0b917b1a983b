import { once } from 'node:events';
import { createServer } from 'node:net';
import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { Flags } from '../setting';
import { settings } from '../settings';

export interface Address {
  host: string;
  port: number;
}

/** Tries the address before anything slow is started, so that a busy port is told at once. */
export async function freeAddress(flags: Flags): Promise<Address> {
  const address = { host: settings.host.read(flags), port: settings.port.read(flags) };
  const probe = createServer();
  try {
    await once(probe.listen(address), 'listening');
    return address;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw code === 'EADDRINUSE'
      ? new Refusal('conflict', msg('port_in_use', { port: address.port }))
      : new Refusal(
          'invalid',
          msg('cannot_listen', { host: address.host, port: address.port, cause: message }),
        );
  } finally {
    probe.close();
  }
}
