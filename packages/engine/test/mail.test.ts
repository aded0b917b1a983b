import { translateAll } from '@daywheel/core/messages/answers';
import { testConnection } from '../src/features/connections/test-connection';
import { sendMail } from '@daywheel/connectors/mail/send';
import { startMailServer } from './support/mail-server';

let server: Awaited<ReturnType<typeof startMailServer>>;
beforeAll(async () => {
  server = await startMailServer();
});
afterAll(() => server.close());

test('a subject with a header line in it stays a subject', async () => {
  await sendMail(server.connection, {
    to: 'a@example.com',
    subject: 'Hi\r\nBcc: b@example.com',
    text: 'Body',
  });
  const [{ to, source }] = server.received;
  expect(to).toEqual(['a@example.com']);
  expect(source).toMatch(/^From: daywheel@example.com/m);
  expect(source).not.toMatch(/^Bcc:/m);
});

test('a message that one recipient did not get counts as failed', async () => {
  const mail = { to: ['a@example.com', 'nobody@example.com'], subject: 'Hi' };
  await expect(sendMail(server.connection, mail)).rejects.toThrow('refused nobody@example.com');
});

test('testing a mail connection signs in, and never falls back to plain text', async () => {
  expect((await testConnection(server.connection)).ok).toBe(true);
  const wrong = translateAll(await testConnection({ ...server.connection, password: 'other' }), 'en');
  expect(wrong).toEqual({ ok: false, message: expect.stringContaining('Wrong password') });
  const plain = translateAll(await testConnection({ ...server.connection, tls: 'starttls' }), 'en');
  expect(plain).toEqual({ ok: false, message: expect.stringContaining('STARTTLS') });
});
