import { startMailServer } from '../../../packages/engine/test/support/mail-server';
import { eventually, useRig } from './support/rig';

const rig = useRig();
let server: Awaited<ReturnType<typeof startMailServer>>;
const mail = { connection: 'smtp', to: 'a@example.com', subject: 'Hi' };

beforeAll(async () => {
  server = await startMailServer();
  await rig.setConnection('smtp', server.settings, server.connection.password);
  await rig.setSecret('code', 'open<sesame>');
});
beforeEach(() => void server.received.splice(0));
afterAll(() => server.close());

test('a mail reaches every recipient, with its parameters and attachments, and hides its bcc', async () => {
  const picture = Buffer.from([0xff, 0xd8, 0, 1]);
  const { state, log } = await rig.run(
    {
      mail: {
        ...mail,
        from: 'Reports <reports@example.com>',
        to: ['"Doe, Jo" <jo@example.com>; b@example.com', '${team}'],
        cc: '${copy}',
        bcc: 'hidden@example.com',
        subject: 'Sales ${sys_plan_day}',
        file: 'body.txt',
        attachments: '../chart.jpg',
      },
      params: { team: 'c@example.com，d@example.com', copy: '' },
    },
    {
      source: 'jobs/tasks.yaml',
      files: { 'jobs/body.txt': 'For $[yyyyMMdd]: ${secret:code}', 'chart.jpg': picture },
    },
  );
  expect(state).toBe('succeeded');
  const [{ to, source }] = server.received;
  expect(to).toEqual(['jo', 'b', 'c', 'd', 'hidden'].map((name) => `${name}@example.com`));
  for (const part of [
    'From: Reports <reports@example.com>',
    'To: "Doe, Jo" <jo@example.com>',
    'Subject: Sales 2023-09-22',
    'For 20230922: open<sesame>',
    'filename=chart.jpg',
    picture.toString('base64'),
  ])
    expect(source).toContain(part);
  expect(source).not.toContain('hidden');
  expect(log).toBe(`Sent "Sales 2023-09-22" to ${to.join(', ')}.\n`);
});

test('values stay text in the subject and in HTML, and a secret is not shown', async () => {
  const { log, code } = await rig.run(
    {
      mail: {
        ...mail,
        subject: '${note} ${secret:code}',
        html: true,
        body: '<p>${note}</p>\n${firm} ${secret:code}',
      },
      params: { note: '', firm: 'A&B' },
    },
    { params: { note: '<b>\r\nBcc: x@example.org' } },
  );
  const [{ to, source }] = server.received;
  expect(to).toEqual(['a@example.com']);
  expect(source).toContain('Subject: <b> Bcc: x@example.org open<sesame>\r\n');
  expect(source).toMatch(/text\/html[^]*<p>&lt;b&gt;[^]*A&amp;B open&lt;sesame&gt;/);
  expect(log + code).not.toContain('sesame');
});

test("a project's variables give recipients and text", async () => {
  await rig.setVariables({ team: 'b@example.com, c@example.com', host: 'example.org', note: '<b>\nBcc: x' });
  const settings = { to: '${var:team}', cc: 'd@${var:host}', subject: '${var:note}', html: true };
  await rig.run({ mail: { ...mail, ...settings, body: '${var:note} ${secret:code}' } });
  const [{ to, source }] = server.received;
  expect(to).toEqual(['b@example.com', 'c@example.com', 'd@example.org']);
  expect(source).toMatch(/Subject: <b> Bcc: x\r\n[^]*&lt;b&gt;[^]*open&lt;sesame&gt;/);
  const { message } = await rig.run({ mail: { ...mail, to: '${var:team}.example.org', body: 'Hi' } });
  expect(message).toContain('"var:team" is not plain');
});

test('a run can be given its recipient', async () => {
  await rig.run(
    { mail: { ...mail, to: '${who}' }, params: { who: '' } },
    { params: { who: 'z@example.com' } },
  );
  expect(server.received.map(({ to }) => to)).toEqual([['z@example.com']]);
});

test.each([
  [{ to: '${who}' }, 'b@example.com\r\nBcc: x@example.org', 'is not one mail address'],
  [{ to: '${who}' }, '', 'needs at least one recipient'],
  [{ to: '${who}@example.com' }, 'x@example.org, b', 'not a part of one'],
  [{ cc: '${who}', body: '${secret:code}' }, 'x@example.org', 'carries a secret'],
])('%j with the value %j sends nothing', async (settings, who, cause) => {
  const { message } = await rig.run(
    { mail: { ...mail, ...settings }, params: { who: '' } },
    { params: { who } },
  );
  expect(message).toContain(cause);
  expect(server.received).toEqual([]);
});

test('a recipient whom the server refuses fails the task by name', async () => {
  const { state, message } = await rig.run({ mail: { ...mail, cc: 'nobody@example.com' } });
  expect([state, message]).toEqual(['failed', expect.stringContaining('refused nobody@example.com')]);
});

test('a kill hangs up on a server that has stopped answering', async () => {
  const seen: string[] = [];
  const silent = await startMailServer({
    onRcptTo: () => void seen.push('asked'),
    onClose: () => void seen.push('closed'),
  });
  await rig.setConnection('silent', silent.settings, silent.connection.password);
  const id = await rig.launch({ mail: { ...mail, connection: 'silent' } });
  await eventually(() => expect(seen).toEqual(['asked']));
  await rig.kill(id);
  expect((await rig.ended(id)).reason).toBe('killed');
  await eventually(() => expect(seen).toEqual(['asked', 'closed']));
  await silent.close();
});
