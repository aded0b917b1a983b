import { createHmac, randomBytes } from 'node:crypto';
import type { WebhookType } from '@daywheel/core/api/alerts';
import { translateAll } from '@daywheel/core/messages/answers';
import { FORMATS } from '../../src/features/channels/formats';
import type { Notification } from '../../src/features/channels/message';
import { send } from '../../src/features/channels/send';
import { postWebhook } from '../../src/features/channels/webhook';
import { saveCredential } from '../../src/runtime/credentials/store';
import { startMailServer } from '../support/mail-server';
import { projectId } from '../support/operator';
import { useReceivers } from '../support/receiver';
import { useWorlds } from '../support/world';

const start = useWorlds();
const newReceiver = useReceivers();

const TRICKS = '<script>a</script> <!channel> <@all> <at user_id="all"></at> [x](y) =cmd()';
const message: Notification = {
  project: 'default',
  language: 'en',
  title: 'load failed',
  lines: ['It blocks 2 instances.'],
  log: [TRICKS],
  link: 'https://wheel.example/projects/default/instances/1',
  notices: [],
};

const post = (type: WebhookType, url: string, secret = '') =>
  postWebhook({ projectId: 1, name: 'team', settings: { type }, url, secret }, type, message);

function textOf(type: WebhookType, given = message): string {
  const body = JSON.parse(FORMATS[type].post(given, '', 0).body);
  return body.content?.text ?? body.text.content ?? body.text;
}

test('a plain webhook is signed over its time and its very bytes', async () => {
  const receiver = await newReceiver();
  await post('webhook', receiver.url.replace('//', '//ann:p%40ss@'), 'key');
  const [{ headers, body }] = receiver.received;
  const timestamp = headers['daywheel-timestamp'] as string;
  expect(headers['daywheel-signature']).toBe(
    `sha256=${createHmac('sha256', 'key').update(`${timestamp}.${body}`).digest('hex')}`,
  );
  expect(headers.authorization).toBe(`Basic ${btoa('ann:p@ss')}`);
  expect(JSON.parse(body)).toMatchObject({ title: 'load failed', log: TRICKS });
});

// The expected values are from `openssl dgst -sha256 -hmac`.
test('DingTalk and Feishu are each signed in their own way', async () => {
  expect(FORMATS.dingtalk.post(message, 'secret', 1_599_360_473_000).query).toEqual({
    timestamp: '1599360473000',
    sign: 'h/3f4uEADBeKkVuXX2NS1pXSEqARbYb1RV0kmXPBfn0=',
  });
  expect(JSON.parse(FORMATS.feishu.post(message, 'secret', 1_599_360_473_000).body)).toMatchObject({
    msg_type: 'text',
    timestamp: '1599360473',
    sign: 'q4jswNiMy51J5JuQV566yJat0/lQ/c+22kINzUgKsGU=',
  });
  const receiver = await newReceiver();
  await post('dingtalk', `${receiver.url}/robot/send?access_token=abc`, 'secret');
  expect([...receiver.received[0].url.searchParams.keys()]).toEqual(['access_token', 'timestamp', 'sign']);
});

test("a task's output can neither mention anyone nor format", () => {
  expect(textOf('slack')).toContain('&lt;!channel&gt;');
  expect(JSON.parse(FORMATS.slack.post(message, '', 0).body).mrkdwn).toBe(false);
  expect(textOf('feishu')).not.toMatch(/<|]\(/);
  expect(textOf('wecom')).not.toContain('<');
  expect(JSON.parse(FORMATS.dingtalk.post(message, '', 0).body)).toEqual({
    msgtype: 'text',
    text: { content: expect.stringContaining(TRICKS) },
  });
});

test.each([
  ['slack', 4000],
  ['dingtalk', 8000],
  ['feishu', 8000],
  ['wecom', 2048],
] as const)("a long message fits %s, and keeps its link and the log's end", (type, bytes) => {
  const long = {
    ...message,
    title: '失败'.repeat(3000),
    log: [...Array(15).fill('"<😀'.repeat(2000)), 'the end'],
  };
  expect(Buffer.byteLength(textOf(type, long))).toBeLessThanOrEqual(bytes);
  expect(Buffer.byteLength(FORMATS[type].post(long, 'key', 0).body)).toBeLessThan(20_000);
  expect(textOf(type, long)).toMatch(/^失败[^]*the end\n\nhttps:\S+$/);
});

test.each([
  ['dingtalk', 200, '{"errcode":310000,"errmsg":"sign not match"}'],
  ['feishu', 200, '{"code":19021,"msg":"sign match fail"}'],
  ['wecom', 200, '{"errcode":45009,"errmsg":"api freq out of limit"}'],
  ['wecom', 200, '<html>Sign in to the proxy</html>'],
  ['slack', 410, 'channel_is_archived'],
  ['webhook', 302, 'moved'],
] as const)('%s has not taken a message that it answers with %d %s', async (type, status, body) => {
  const receiver = await newReceiver();
  receiver.reply = { status, body };
  await expect(post(type, receiver.url)).rejects.toThrow(body);
});

test("an error never repeats the URL's token", async () => {
  const receiver = await newReceiver();
  const url = `${receiver.url}/hook/path-token?key=query%2Btoken`;
  receiver.reply = { status: 404, body: 'Cannot POST /hook/path-token, with query+token' };
  await expect(post('webhook', url)).rejects.toThrow(/HTTP 404\): Cannot POST \/hook\/\*\*\*, with \*\*\*$/);
  receiver.close();
  await expect(post('webhook', url)).rejects.toThrow(/^127\.0\.0\.1:\d+ gave no answer(?!.*token)/);
});

test('a mail is plain text that gains no header, and is not sent twice for one bad recipient', async () => {
  const world = await start('2027-03-01 06:00');
  await world.publish({});
  const [key, project, server] = [randomBytes(32), await projectId(world), await startMailServer()];
  const connection = { name: 'mail', settings: server.settings, value: server.connection.password };
  await saveCredential(world.engine, key, { projectId: project, kind: 'connection' }, connection, 'ann');
  const settings = {
    type: 'email' as const,
    connection: 'mail',
    to: ['ann@example.com', 'nobody@example.com'],
  };
  const channel = { projectId: project, name: 'mail', settings, url: '', secret: '' };
  const sent = await send(world.engine, key, channel, { ...message, title: 'x\r\nBcc: eve@example.com' });
  const outcome = translateAll(sent, 'en');
  await server.close();

  expect(outcome).toEqual({ delivered: true, error: expect.stringContaining('nobody@example.com') });
  const [{ to, source }] = server.received;
  const [headers] = source.split('\r\n\r\n');
  expect(to).toEqual(['ann@example.com']);
  expect(headers).toMatch(/^Content-Type: text\/plain/m);
  expect(headers).not.toMatch(/^Bcc/m);
  expect(source).toContain('<script>a</script>');
});
