import { connect, type Socket } from 'node:net';
import { CONNECT_TIMEOUT } from '@daywheel/core/limits';
import { msg } from '@daywheel/core/messages/message';
import { KnownError } from '@daywheel/core/refusal';
import { createTransport, type SendMailOptions, type Transporter } from 'nodemailer';
import type { SMTPTransportGetSocket } from 'nodemailer/lib/smtp-transport';
import type { Connection } from '@daywheel/core/api/credentials';
import { usualPortOf } from '../ports';

export type Mail = Pick<
  SendMailOptions,
  'from' | 'to' | 'cc' | 'bcc' | 'subject' | 'text' | 'html' | 'attachments'
>;

/** `if_offered` takes STARTTLS from a server that has it, with any certificate, as mail servers do among themselves. */
export type MailServer = Omit<Connection<'smtp'>, 'tls'> & { tls: Connection<'smtp'>['tls'] | 'if_offered' };

const SILENCE_LIMIT_MS = 60_000;

export class PartlyRefused extends KnownError {}

/** Fails unless the server takes the message for every recipient. Attachments must carry their `content`. */
export async function sendMail(connection: MailServer, mail: Mail, signal?: AbortSignal): Promise<void> {
  const { rejected } = await transportFor(connection, signal).sendMail({
    ...mail,
    from: mail.from ?? connection.from,
  });
  if (rejected.length > 0) throw new PartlyRefused(msg('mail_partly_refused', { recipients: rejected }));
}

/** Connects and signs in, and sends nothing. */
export async function verifyMailServer(connection: MailServer): Promise<void> {
  await transportFor(connection).verify();
}

/** Nodemailer takes no signal, so it is handed a connection that the signal cuts. */
function connectUntil(signal: AbortSignal, host: string, port: number): Promise<Socket> {
  return new Promise((resolve, reject) => {
    const socket = connect({ host, port, signal });
    const giveUp = (): void =>
      void socket.destroy(Object.assign(new Error('Connection timeout'), { code: 'ETIMEDOUT' }));
    const timer = setTimeout(giveUp, CONNECT_TIMEOUT);
    socket.on('error', reject).on('close', () => clearTimeout(timer));
    socket.on('connect', () => {
      clearTimeout(timer);
      resolve(socket);
    });
  });
}

function transportFor(server: MailServer, signal?: AbortSignal): Transporter<{ rejected: string[] }> {
  const { host, user, password, tls, port = usualPortOf(server) } = server;
  const getSocket: SMTPTransportGetSocket | undefined =
    signal &&
    ((_, done) =>
      void connectUntil(signal, host, port).then((connection) => done(null, { connection }), done));
  return createTransport({
    host,
    port,
    getSocket,
    auth: user ? { user, pass: password } : undefined,
    secure: tls === 'implicit',
    requireTLS: tls === 'starttls',
    ignoreTLS: tls === 'off',
    tls: { rejectUnauthorized: tls !== 'if_offered' },
    connectionTimeout: CONNECT_TIMEOUT,
    greetingTimeout: CONNECT_TIMEOUT,
    socketTimeout: SILENCE_LIMIT_MS,
    disableFileAccess: true,
    disableUrlAccess: true,
  });
}
