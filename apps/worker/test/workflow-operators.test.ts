import { startMailServer } from '../../../packages/engine/test/support/mail-server';
import { startHttpServer } from './support/http-server';
import { useWorkflows } from './support/workflows';

const { rig, run } = useWorkflows();

const TASKS = `
import digdag

def keep(value):
    digdag.env.store({"kept": value, "text": "\${1 + 1}"})

def show(kept, other="default"):
    print(kept, other, digdag.env.params["text"])

def fail():
    raise ValueError("no rows")

def add_unknown():
    digdag.env.add_subtask({"rb>": "x"})

class Job:
    def __init__(self, session_date):
        self.date = session_date

    def run(self):
        digdag.env.export({"shared": "s"})
        for n in range(2):
            digdag.env.add_subtask(Job.part, n=n)

    def part(self, n, **more):
        print(self.date, n, more["shared"])
`;
const files = { 'tasks/job.py': TASKS };

describe('py>', () => {
  test('calls functions and methods with the variables that they name, and runs the steps that they add', async () => {
    const { lines } = await run(
      '+a: {py>: tasks.job.keep, value: {n: 1}}\n+b: {py>: tasks.job.show}\n+c: {py>: tasks.job.Job}',
      { files },
    );
    expect(lines).toEqual(["{'n': 1} default ${1 + 1}", '2023-09-22 0 s', '2023-09-22 1 s']);
  });

  test('what it stores reaches the steps that waited for it, and no others', async () => {
    const { lines } = await run(
      `
_export: {kept: exported}
+both:
  _parallel: true
  +a: {py>: tasks.job.keep, value: a}
  +b: {+deep: {py>: tasks.job.keep, value: b}}
  +middle: {_after: [+a]}
  +after_a: {_after: [+middle], +pause: {wait>: 200ms}, +show: {echo>: "after a: \${kept}"}}
+last: {echo>: "last: \${kept}"}
+own: {_export: {kept: own}, echo>: "own: \${kept}"}`,
      { files },
    );
    expect(lines.slice(1)).toEqual(['after a: a', 'last: b', 'own: own']);
  });

  test.each([
    ['tasks.job.fail', /ValueError: no rows/],
    ['tasks.job.show', /missing 1 required positional argument: 'kept'/],
    ['tasks.absent.run', /absent/],
    ['tasks.job.add_unknown', /The operator rb> is not supported/],
  ])('%s fails with the cause', async (name, message) => {
    expect((await run(`+a: {py>: ${name}}`, { files })).message).toMatch(message);
  });
});

test('sh> takes another shell, and secrets that no log shows', async () => {
  await rig.setSecret('token', 'hunter2-secret');
  const { lines } = await run(
    `
_export: {sh: {shell: [bash, -e]}}
+a: {_env: {TOKEN: "\${secret:token}"}, sh>: '[[ $TOKEN = \${secret:token} ]]; echo $TOKEN; ls -A'}`,
    { name: 'bash' },
  );
  expect(lines).toEqual([expect.not.stringContaining('hunter2'), 'bash.dig']);
});

test('py> is given numbers, and a long one comes back with its digits', async () => {
  const script =
    'import digdag\ndef step(id, month, rate):\n  digdag.env.store({"next": [id + 1, month + 1, rate * 2]})';
  const { lines } = await run(
    '_export: {id: 1234567890123456789, month: 08, rate: 1.50}\n+a: {py>: ids.step}\n+b: {echo>: "${next}"}',
    { files: { 'ids.py': script } },
  );
  expect(lines.at(-1)).toBe('[1234567890123456790,9,3]');
});

test('a variable called project_name does not send require> to another project', async () => {
  const { tree } = await run(
    '_export: {project_name: Apollo}\n+own: {require>: near}\n+other: {require>: near, project_name: Apollo}',
    { files: { 'near.dig': '+a: {echo>: x}' } },
  );
  expect(tree).toEqual(['+own succeeded', '+other failed']);
});

describe('http>', () => {
  let server;
  beforeAll(async () => (server = await startHttpServer()));
  afterAll(() => server.close());

  test('sends content, headers and credentials, and stores the answer', async () => {
    await rig.setSecret('http.authorization', 'Bearer abcdefgh');
    await rig.setSecret('key', 'the-api-key');
    const { lines } = await run(`
+json:
  http>: ${server.url}/json
  method: post
  query: {day: "\${session_time}"}
  headers: [{X-Key: "\${secret:key}"}]
  content: {text: 'say "hi"'}
  store_content: true
+show: {echo>: "\${http.last_status} \${http.last_content.split(' ').slice(1).join(' ')}"}
+form: {http>: ${server.url}/form, method: PUT, content: {a: b c}, content_format: form}`);
    expect(lines).toContain('200 {"text":"say \\"hi\\""}');
    expect(server.received).toMatchObject([
      {
        method: 'POST',
        headers: {
          authorization: 'Bearer abcdefgh',
          'x-key': 'the-api-key',
          'content-type': 'application/json',
        },
      },
      { method: 'PUT', body: 'a=b+c' },
    ]);
    expect(server.received[0].url.searchParams.get('day')).toBe('2023-09-22T18:00:00+00:00');
  });

  test('repeats a read that may yet work, and never a write', async () => {
    const { tree } = await run(`
_parallel: true
+read: {http>: "${server.url}/read?status=503"}
+gone: {http>: "${server.url}/gone?status=404"}
+write: {http>: "${server.url}/write?hang=1", method: POST, timeout: 3}`);
    expect(tree).toEqual(['+read failed', '+gone failed', '+write failed']);
    const counts = ['/read', '/gone', '/write'].map(
      (path) => server.received.filter(({ url }) => url.pathname === path).length,
    );
    expect(counts).toEqual([4, 1, 1]);
  });
});

test('http> takes no secret to a server that was given at run time', async () => {
  const site = await startHttpServer();
  await rig.setSecret('key', 'key-7731');
  const text = '+a: {http>: "${base}/a", headers: [{X-Key: "${secret:key}"}]}';
  const { message } = await run(text, { params: { base: site.url } }).finally(site.close);
  expect(message).toContain('cannot choose its server');
  expect(site.received).toEqual([]);
});

test('mail> renders its body and sends it, by its own server or by the connection', async () => {
  const [open, closed] = await Promise.all([startMailServer({ authOptional: true }), startMailServer()]);
  await rig.setConnection('smtp', closed.settings, closed.connection.password);
  const { state } = await run(
    `
+own:
  _export: {mail: {host: 127.0.0.1, port: ${open.settings.port}, from: me@example.com}}
  mail>: body.txt
  subject: Report
  to: a@example.com
  bcc: [b@example.com]
  attach_files: [{path: body.txt}]
+connection: {mail>: {data: <b>hi</b>}, html: true, subject: Hi, to: [c@example.com]}`,
    { files: { 'body.txt': 'For ${session_date}' } },
  );
  await Promise.all([open.close(), closed.close()]);
  expect(state).toBe('succeeded');
  expect(open.received).toEqual([
    {
      to: ['a@example.com', 'b@example.com'],
      source: expect.stringMatching(/For 2023-09-22[^]*filename=body.txt/),
    },
  ]);
  expect(closed.received[0].source).toMatch(/text\/html[^]*<b>hi<\/b>/);
});
