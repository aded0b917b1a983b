import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { S3Folder } from '@daywheel/connectors/s3';
import { translateAll } from '@daywheel/core/messages/answers';
import { translate } from '@daywheel/core/messages/message';
import { why } from '@daywheel/engine/features/diagnosis/why';
import { erase } from '@daywheel/engine/features/retention/erase';
import { generateDue } from '@daywheel/engine/scheduling/generation/generate';
import { readProject } from '@daywheel/workflow/project';
import { admin, ManualClock } from '../../../packages/engine/test/support/engine';
import { startS3 } from '../../../packages/engine/test/support/s3';
import { eventually, isAlive } from './support/rig';
import { Run, useWorkflows } from './support/workflows';

const clock = new ManualClock('2027-03-01T06:00:00Z');
// With one slot, a step that kept it while it waits would stop every other.
const { rig, push, start, run, replaceWorker } = useWorkflows({ clock }, 1);

let s3: Awaited<ReturnType<typeof startS3>>;
let folder: S3Folder;
/** Answers as `answer` says, for what the S3 server cannot do. */
let answer: (request) => [status: number, headers?: object] | null;
const received = [];
const mock = createServer((request, response) => {
  received.push(request);
  const [status, headers] = answer(request) ?? [];
  if (status) response.writeHead(status, { ...headers }).end();
});
let onS3: string;
let onMock: string;

beforeAll(async () => {
  s3 = await startS3();
  folder = new S3Folder({ ...s3.options, prefix: '' });
  await once(mock.listen(0, '127.0.0.1'), 'listening');
  onS3 = `_export: {aws: {endpoint: "http://127.0.0.1:1", s3: {endpoint: "${s3.options.endpoint}"}}}\n`;
  onMock = `_export: {aws: {endpoint: "http://127.0.0.1:${(mock.address() as AddressInfo).port}"}}\n`;
});
afterAll(async () => {
  mock.close().closeAllConnections();
  await folder.close();
  await s3.close();
});

function pass(milliseconds: number) {
  clock.set(new Date(clock.now() + milliseconds).toISOString());
  rig.engine.signals.send('timers');
}

/** Waits until the run's step sleeps after so many looks. Gives its id, and the time until the next. */
const afterLook = (waiting: Run, count: number) =>
  eventually(async () => {
    const [step] = await rig.engine.query(
      `SELECT id, due_at - $3 AS pause FROM step JOIN instance USING (id)
       WHERE run_id = $1 AND timer = 'poll' AND (last_look->>'count')::int = $2`,
      [waiting.id, count, clock.now()],
    );
    expect(step).toBeDefined();
    return step;
  });

describe('s3_wait>', () => {
  test("has only the project's keys, whatever the worker's environment holds", async () => {
    Object.assign(process.env, { AWS_ACCESS_KEY_ID: 'S3RVER', AWS_SECRET_ACCESS_KEY: 'S3RVER' });
    const { message } = await run(`${onMock}+a: {s3_wait>: logs/a}`);
    delete process.env.AWS_ACCESS_KEY_ID;
    delete process.env.AWS_SECRET_ACCESS_KEY;
    expect(message).toMatch(/needs the project's secrets aws.s3.access_key_id/);
    expect(received).toEqual([]);
    await rig.setSecret('aws.access_key_id', 'another');
    await rig.setSecret('aws.s3.access_key_id', 'S3RVER\n');
    await rig.setSecret('aws.secret_access_key', 'S3RVER');
  });

  test('waits without a slot, says for what, and leaves one attempt however often it looks', async () => {
    const key = "日 志/a+b (1)'.csv";
    const waiting = await start(`${onS3}
+a: {s3_wait>: "logs/${key}", _check: {echo>: checked}}
+b: {echo>: "\${s3.last_object.metadata['Content-Length'] + 1} \${s3.last_object.metadata.ETag}"}`);
    const pauses = [];
    for (let look = 1; look <= 7; look++) {
      const { pause } = await afterLook(waiting, look);
      pauses.push(pause / 1000);
      if (look < 7) pass(pause);
    }
    expect(pauses).toEqual([5, 10, 20, 40, 80, 160, 300]);
    expect((await run('+other: {echo>: free}')).lines).toEqual(['free']);

    const [{ id, waitsFor }] = await waiting.steps();
    expect(waitsFor).toBe(`waits for s3://logs/${key}, and looks again at 2027-03-01T06:10:15+00:00`);
    const { reasons } = translateAll(await why(rig.engine, waiting.id, admin), 'en');
    expect(reasons[0].text).toContain(`+a #${id} ${waitsFor}`);

    await folder.put(key, Buffer.from('12345'));
    pass(300_000);
    expect(await waiting.ended()).toMatchObject({
      tree: ['+a succeeded', ' ^check succeeded', '+b succeeded'],
      lines: [`Found s3://logs/${key}.`, 'checked', `6 ${createHash('md5').update('12345').digest('hex')}`],
    });
    expect((await waiting.steps())[0].waitsFor).toBeNull();
    const events = await rig.engine.query(
      'SELECT state FROM instance_event WHERE instance_id = $1 ORDER BY id',
      [id],
    );
    expect(events.map(({ state }) => state)).toEqual(['queued', 'running', 'succeeded']);
    expect(
      await rig.engine.query('SELECT FROM log_chunk WHERE attempt_id NOT IN (SELECT id FROM attempt)'),
    ).toEqual([]);
  });

  test('a timeout fails it or lets it go on, and each retry has the whole time', async () => {
    await folder.put('there', Buffer.from('x'));
    const waiting = await start(`${onS3}
+a: {s3_wait>: , bucket: logs, key: there}
+b: {s3_wait>: logs/never, timeout: 3s, continue_on_timeout: true}
+c: {echo>: "found: \${!!s3.last_object}"}
+d: {s3_wait>: logs/never, timeout: 4s, _retry: 1}`);
    for (const seconds of [3, 4, 4]) {
      await eventually(async () => expect((await afterLook(waiting, 1)).pause).toBe(seconds * 1000));
      pass(seconds * 1000);
    }
    const { message, tree, lines } = await waiting.ended();
    expect(message).toBe('+d: s3://logs/never was not found within 4s.');
    expect(tree.at(-1)).toBe('+d failed x2');
    expect(lines).toContain('found: false');
  });

  test("a pause holds its looks, and a kill or the run's timeout ends it", async () => {
    const text = `${onS3}+a: {s3_wait>: logs/never}`;
    const killed = await start(text);
    await afterLook(killed, 1);
    await killed.operate('pause');
    pass(5000);
    await killed.reach('+a paused');
    await killed.operate('resume');
    await afterLook(killed, 2);
    await killed.operate('kill');
    expect(await killed.ended()).toMatchObject({ reason: 'killed', tree: ['+a failed'] });
    await killed.operate('rerun');
    await afterLook(killed, 1);
    await killed.operate('kill');

    const late = await start(text, { settings: { timeout: '1h' } });
    await afterLook(late, 1);
    pass(3_600_000);
    expect((await late.ended()).reason).toBe('timeout');
  });

  test('outlasts a lost worker and a store in trouble, which is not taken for a missing object', async () => {
    answer = () => [503];
    const waiting = await start(`${onMock}+a: {s3_wait>: logs/a, timeout: 1m, continue_on_timeout: true}`);
    await afterLook(waiting, 1);
    expect((await waiting.steps())[0].waitsFor).toMatch(/the last look failed: .* HTTP 503/);
    answer = () => null;
    pass(5000);
    await eventually(() => expect(received).toHaveLength(2));
    answer = () => [503];
    await replaceWorker();
    await afterLook(waiting, 2);
    pass(55_000);
    expect((await waiting.ended()).message).toMatch(/not found within 1m\. .* HTTP 503/);
  });

  test("sends the version and the customer's key, finds the bucket's region, and stores what the object has", async () => {
    await rig.setSecret('aws.s3.sse_c_key', Buffer.alloc(32, 7).toString('base64'));
    answer = ({ url, headers }) => {
      if (!headers.authorization.includes('/eu-west-1/'))
        return [301, { 'x-amz-bucket-region': 'eu-west-1' }];
      const own = url.includes('first') ? { 'x-amz-meta-rows': '7' } : {};
      return [
        200,
        { etag: '"e"', 'content-type': 'text/csv', 'last-modified': new Date(5000).toUTCString(), ...own },
      ];
    };
    const { lines } = await run(`${onMock}
+a: {s3_wait>: logs/first, version_id: "v/1+", region: us-west-2}
+b: {echo>: "\${s3.last_object.user_metadata.rows}"}
+c: {s3_wait>: logs/second}
+d: {echo>: "\${s3.last_object}"}`);
    expect(lines[1]).toBe('7');
    expect(JSON.parse(lines[3])).toEqual({
      metadata: { ETag: 'e', 'Content-Type': 'text/csv', 'Last-Modified': 5000 },
      user_metadata: {},
    });
    expect(received.at(-4)).toMatchObject({
      method: 'HEAD',
      url: '/logs/first?versionId=v%2F1%2B',
      headers: {
        authorization: expect.stringMatching(/Credential=S3RVER\/\d+\/us-west-2\/.*customer-key-md5/),
        'x-amz-server-side-encryption-customer-algorithm': 'AES256',
        'x-amz-server-side-encryption-customer-key-md5': createHash('md5')
          .update(Buffer.alloc(32, 7))
          .digest('base64'),
      },
    });
  });

  test.each([
    [[403], '', /HTTP 403\. .*s3:ListBucket/],
    [[200], '', /address of an S3 API/],
    [[200, { 'x-amz-meta-a': '${secret:db}' }], '', /holds "\$\{secret:"/],
    [[404], ', region: "a/b"', /region must be/],
    [[404], ', endpoint: "${server}"', /"endpoint".* cannot choose the server/],
  ])('fails at once on %j%s', async (given, option, message) => {
    answer = () => given;
    const params = { server: s3.options.endpoint };
    expect((await run(`${onMock}+a: {s3_wait>: logs/a${option}}`, { params })).message).toMatch(message);
  });

  test.each([
    ['s3://logs/a', /BUCKET\/KEY, without s3:/],
    ['logs/a/../b', /between slashes/],
    ['logs/a, key: b', /either BUCKET\/KEY/],
    [', bucket: a@b, key: c', /bucket's name/],
    ['logs/a, timeout: 60', /unit/],
  ])('a push refuses %s', (text, message) => {
    const { problems } = readProject(new Map([['a.dig', Buffer.from(`+a: {s3_wait>: ${text}}`)]]));
    expect(problems.map((problem) => translate(problem.message, 'en'))).toEqual([
      expect.stringMatching(message),
    ]);
  });
});

test('a kill stops the steps under sla, whether the run waits or has ended, and leaves the run as it is', async () => {
  const sla = (name: string) =>
    `sla: {duration: "00:10", alert: false, +tell: {sh>: "echo $$$$ > OUT/${name}; sleep 100"}, +more: {echo>: more}}`;
  const day = '2027-03-02';
  const files = {
    'broken.dig': `schedule: {daily>: "01:00", start: ${day}}\n${sla('broken')}\n+a: {fail>: no}`,
  };
  await push(
    `schedule: {daily>: "02:00", start: ${day}}\ndepends_on: [broken]\n${sla('blocked')}\n+a: {echo>: a}`,
    {
      files,
      name: 'blocked',
    },
  );
  clock.set(`${day}T00:59:00Z`);
  await generateDue(rig.engine);
  for (const [name, state] of [
    ['broken', 'failed'],
    ['blocked', 'waiting'],
  ]) {
    const stateNow = async () =>
      (
        await rig.engine.query(
          'SELECT i.id, i.state FROM task_instance i JOIN task t ON t.id = i.task_id WHERE t.name = $1 AND plan_date = $2',
          [name, day],
        )
      )[0];
    pass(60_000);
    await eventually(async () => expect((await stateNow()).state).toBe(state));
    const late = new Run(rig, (await stateNow()).id);
    await expect(late.operate('kill')).rejects.toThrow(/can be killed/);
    pass(45 * 60_000);
    const [pid] = await rig.pids(name);
    await late.operate('kill');
    await late.reach('^sla failed');
    expect(isAlive(pid)).toBe(false);
    expect((await late.tree()).slice(-2)).toEqual([' +tell failed', ' +more skipped']);
    expect((await stateNow()).state).toBe(state);
  }
});

test('require> goes by the verdict of a session that retention has removed, and does not run it again', async () => {
  const schedule = 'schedule: {daily>: "09:00", start: 2027-03-02, end: 2027-03-02}';
  await push(`${schedule}\n+a: {echo>: a}`, {
    name: 'good',
    files: { 'bad.dig': `${schedule}\n+a: {fail>: no}` },
  });
  const instances = () =>
    rig.engine.query(
      "SELECT i.id, i.state FROM task_instance i JOIN task t ON t.id = i.task_id WHERE t.name IN ('good', 'bad') ORDER BY t.name",
    );
  await generateDue(rig.engine);
  clock.set('2027-03-02T08:59:00Z');
  pass(60_000);
  await eventually(async () =>
    expect(await instances()).toMatchObject([{ state: 'failed' }, { state: 'succeeded' }]),
  );
  const ids = (await instances()).map(({ id }) => id);
  await rig.engine.transact((tx) => erase(tx, ids));

  const { tree, message } = await run(`
+good: {require>: good, session_time: "2027-03-02T00:00:00Z"}
+ignored: {require>: bad, session_time: "2027-03-02T00:00:00Z", ignore_failure: true}
+bad: {require>: bad, session_time: "2027-03-02T00:00:00Z"}`);
  expect(tree).toEqual(['+good succeeded', '+ignored succeeded', '+bad failed']);
  expect(message).toMatch(/That session of bad failed/);
  expect(await instances()).toEqual([]);
});
