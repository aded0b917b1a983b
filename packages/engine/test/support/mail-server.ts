import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';

/** A real SMTP server on loopback. It wants its connection's password, and knows no `nobody@…`. */
export async function startMailServer(options: SMTPServerOptions = {}) {
  const password = 'mail-password';
  const received: { to: string[]; source: string }[] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    onAuth: (auth, _, done) =>
      auth.password === password ? done(null, { user: auth.username }) : done(new Error('Wrong password')),
    onRcptTo: ({ address }, _, done) =>
      done(address.startsWith('nobody@') ? new Error('No such user') : null),
    onData(stream, { envelope }, done) {
      void text(stream).then((source) => {
        received.push({ to: envelope.rcptTo.map(({ address }) => address), source });
        done();
      });
    },
    ...options,
  });
  // Such as a client that hangs up on the certificate.
  server.on('error', () => {});
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  const settings = {
    type: 'smtp',
    host: '127.0.0.1',
    port,
    user: 'daywheel',
    from: 'daywheel@example.com',
    tls: 'off',
  } as const;
  return {
    settings,
    connection: { ...settings, password },
    received,
    close: () => new Promise<void>((resolve) => server.close(resolve)),
  };
}
