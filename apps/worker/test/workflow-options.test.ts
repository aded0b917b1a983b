import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer as createHttpsServer } from 'node:https';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { MAX_ATTACHED_BYTES } from '@daywheel/core/limits';
import { translateAll } from '@daywheel/core/messages/answers';
import { localDate } from '@daywheel/core/time/zone';
import { attention } from '@daywheel/engine/features/diagnosis/attention';
import { dayOf } from '@daywheel/engine/features/diagnosis/day';
import { why } from '@daywheel/engine/features/diagnosis/why';
import { missingEngines } from '@daywheel/engine/features/publishing/missing-engines';
import { removeStepFiles } from '@daywheel/engine/features/retention/records';
import { readProject } from '@daywheel/workflow/project';
import pg from 'pg';
import { makeCertificate } from '../../../packages/engine/test/support/certificate';
import { admin } from '../../../packages/engine/test/support/engine';
import { startMailServer } from '../../../packages/engine/test/support/mail-server';
import { PASSWORD, type Postgres, startPgbouncer, startPostgres } from './support/databases';
import { closedPort, startHttpServer } from './support/http-server';
import { openPodman, withLibraries, withPodman } from './support/podman';
import { eventually } from './support/rig';
import { useWorkflows } from './support/workflows';

const { rig, run, start, replaceWorker } = useWorkflows();

const results = ({ state, message, lines }) =>
  state === 'failed' ? message : lines.filter((line) => line.startsWith('='));

let postgres: Postgres;
let client: pg.Client;
const onPg = (more = '', port = postgres.settings.port) =>
  `_export: {pg: {host: 127.0.0.1, port: ${port}, user: etl, database: postgres, ${more}}}\n`;
const count = async (table: string) =>
  Number((await client.query(`SELECT count(*) FROM ${table}`)).rows[0].count);

beforeAll(async () => {
  postgres = await startPostgres();
  client = await new pg.Client(postgres.url).connect();
  await rig.setSecret('pg.password', PASSWORD);
});
afterAll(async () => {
  await client.end();
  await postgres.close();
});

describe('pg>', () => {
  /** Passes everything on, except the server's first answer to a text that holds `mark`. */
  async function losingAnswerTo(mark: string, onLost: (socket: Socket) => void) {
    let lost: Socket | undefined;
    const server = createServer((near) => {
      // The next connection is a cancel, or the next attempt.
      lost?.destroy();
      const far = connect(postgres.settings.port, '127.0.0.1');
      near.on('error', () => {}).on('close', () => far.destroy());
      far.on('error', () => {}).on('close', () => near.destroy());
      near.on('data', (bytes) => {
        if (bytes.includes(mark)) lost ??= near;
        far.write(bytes);
      });
      far.on('data', (bytes) =>
        lost === near ? bytes.includes('COMMIT') && onLost(near) : near.write(bytes),
      );
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    return { port: (server.address() as AddressInfo).port, close: () => server.close() };
  }

  test('a statement takes effect once if its worker is lost after the commit, and again in a rerun', async () => {
    await client.query('CREATE TABLE lost (n int)');
    let replaced = Promise.resolve();
    const proxy = await losingAnswerTo('INTO lost', () => void (replaced = replaceWorker()));
    const started = await start(`${onPg('', proxy.port)}+a: {pg>: {data: INSERT INTO lost VALUES (1)}}`);
    const { tree, lines } = await started.ended();
    await replaced;
    expect([tree, await count('lost')]).toEqual([['+a succeeded x2'], 1]);
    expect(lines.join()).toContain('An earlier attempt has committed this');
    await started.operate('rerun');
    await started.ended();
    proxy.close();
    expect(await count('lost')).toBe(2);
  });

  test.each([
    ['cut', '', 1],
    ['lax', 'strict_transaction: false', 2],
  ])('a retry after a commit whose answer was lost: %s %s', async (table, option, rows) => {
    await client.query(`CREATE TABLE ${table} (n int)`);
    const proxy = await losingAnswerTo(`INTO ${table}`, (socket) => socket.destroy());
    const script = `BEGIN; SET TRANSACTION ISOLATION LEVEL SERIALIZABLE; INSERT INTO ${table} VALUES (1); COMMIT;`;
    const { tree } = await run(`${onPg(option, proxy.port)}+a: {pg>: {data: ${script}}, _retry: 1}`);
    proxy.close();
    expect([tree, await count(table)]).toEqual([['+a succeeded x2'], rows]);
  });

  test("a group's retry runs its statements again, and those that allow no transaction still run", async () => {
    const { state } = await run(`${onPg()}
+make: {pg>: {data: "CREATE TABLE again (n int)"}}
+vacuum: {pg>: {data: VACUUM again}}
+commits: {pg>: {data: "DO 'BEGIN INSERT INTO again VALUES (1); COMMIT; END'"}}
+two: {pg>: {data: "BEGIN; INSERT INTO again VALUES (2); COMMIT; BEGIN; DELETE FROM again; ROLLBACK"}}
+reads: {pg>: {data: "BEGIN READ ONLY; SELECT 1; COMMIT"}}
+group:
  _retry: 1
  +add: {pg>: {data: INSERT INTO again VALUES (3)}}
  +second: {sh>: "test -e tried || { touch tried; false; }"}`);
    expect([state, await count('again')]).toEqual(['succeeded', 4]);
  });

  test('the status table is where the options say, behind a pooler too, and loses its old rows', async () => {
    await client.query('CREATE SCHEMA ops; CREATE SCHEMA pooled');
    const pooler = await startPgbouncer(postgres, 'transaction');
    const { state } = await run(`${onPg('schema: pooled', pooler.settings.port)}
+together: {loop>: 3, _parallel: true, _do: {pg>: {data: SELECT 1}}}
+named: {loop>: 2, _do: {pg>: {data: SELECT 1}, status_table: Done, status_table_schema: ops, status_table_cleanup: 1h}}`);
    await client.query(`UPDATE ops."Done" SET completed_at = now() - interval '2 hours'`);
    await run(
      `${onPg('status_table: Done, status_table_schema: ops, status_table_cleanup: 1h')}+a: {pg>: {data: SELECT 1}}`,
    );
    await pooler.close();
    expect([state, await count('pooled.__digdag_status'), await count('ops."Done"')]).toEqual([
      'succeeded',
      3,
      1,
    ]);
  });

  test('a user who can have no status table goes without, unless the step asks for one', async () => {
    await client.query(
      `CREATE USER clerk PASSWORD ${pg.escapeLiteral(PASSWORD)}; CREATE TABLE notes (n int); GRANT INSERT ON notes TO clerk`,
    );
    const step = (more: string) =>
      `${onPg()}+a: {pg>: {data: INSERT INTO notes VALUES (1)}, user: clerk, ${more}}`;
    expect((await run(step(''))).state).toBe('succeeded');
    expect(results(await run(step('strict_transaction: true')))).toMatch(/status table .* permission denied/);
    expect(await count('notes')).toBe(1);
  });

  test('socket_timeout and connect_timeout end a wait', async () => {
    const slow = await run(`${onPg('socket_timeout: 1s')}+a: {pg>: {data: SELECT pg_sleep(600)}}`);
    expect(slow.message).toContain('sent nothing for 1s');
    const silent = createServer((socket) => socket.resume()).listen(0, '127.0.0.1');
    await once(silent, 'listening');
    const { port } = silent.address() as AddressInfo;
    expect((await run(`${onPg('connect_timeout: 50ms', port)}+a: {pg>: {data: SELECT 1}}`)).message).toMatch(
      /timeout/,
    );
    silent.close();
  });
});

describe('download_file', () => {
  test("is Digdag's CSV, which scripts and mail get in place of a pushed file", async () => {
    const mail = await startMailServer({ authOptional: true });
    const query = `SELECT 'a,"b"' AS "x,y", '' AS e, NULL AS n, E'1\\r\\n2' AS l, true AS t, 1.10 AS d, '"é"'::json AS j`;
    const csv = '"x,y",e,n,l,t,d,j\r\n"a,""b""","",,"1\n2",true,1.10,"""é"""\r\n';
    const { state, message } = await run(
      `${onPg()}
+get: {pg>: q.sql, download_file: out/r.csv}
+read: {sh>: cmp out/r.csv expected}
+send: {mail>: {data: x}, subject: s, to: a@example.com, host: 127.0.0.1, port: ${mail.settings.port}, attach_files: [{path: out/r.csv}]}
+template: {pg>: out/r.csv}`,
      { files: { 'q.sql': query, expected: csv, 'out/r.csv': 'stale' } },
    );
    await mail.close();
    expect([state, message]).toEqual(['failed', expect.stringMatching(/out\/r.csv .* cannot be a template/)]);
    expect(mail.received[0].source).toContain(Buffer.from(csv).toString('base64').slice(0, 60));
  });

  test("reaches another worker and a rerun with a script's changes, until it has expired", async () => {
    const started = await start(`${onPg()}
+get: {pg>: {data: "SELECT repeat('x', 99) FROM generate_series(1, 12000)"}, download_file: big.csv}
+change: {sh>: sed -i 1d big.csv}
+read: {sh>: 'echo =$(wc -l < big.csv); : > big.csv; false', _retry: 1}`);
    await started.ended();
    await replaceWorker();
    await started.operate('rerun', { fromStep: 'failed' });
    expect(new Set(results({ ...(await started.ended()), state: '' }))).toEqual(new Set(['=12000']));
    expect((await started.steps()).map(({ attempts }) => attempts)).toEqual([1, 1, 4]);

    for await (const _ of removeStepFiles(rig.engine, rig.engine.clock.now() + 1));
    await started.operate('rerun', { fromStep: 'failed' });
    expect(results(await started.ended())).toContain('big.csv is no longer there');
  });

  test('branches that use one name each read their own, in a project large enough for an overlay', async () => {
    const ended = await run(
      `${onPg()}
+each:
  loop>: 4
  _parallel: true
  _do:
    +get: {pg>: {data: "SELECT \${i} AS n"}, download_file: same.csv}
    +read: {sh>: 'for n in $(seq 20); do grep -q "^$i" same.csv || exit; done'}`,
      { files: { padding: 'x'.repeat(400_000) } },
    );
    expect(results(ended)).toEqual([]);
  });

  test('is not attached if it is too large for a mail', async () => {
    // The list of downloads is a variable, so the test need not store such a file.
    const large = `_export: {_downloads: {large.csv: {key: k, size: ${MAX_ATTACHED_BYTES + 1}}}}`;
    const step = '{mail>: {data: x}, subject: s, to: a@example.com, attach_files: [{path: large.csv}]}';
    expect(results(await run(`${large}\n+send: ${step}`))).toContain('can attach at most');
  });

  test('stays in the project, and only reads', async () => {
    const failure = async (step: string) => results(await run(`${onPg()}+a: ${step}`));
    expect(await failure('{pg>: {data: SELECT 1}, download_file: ../x.csv}')).toMatch(/outside/);
    expect(await failure('{pg>: {data: CREATE TABLE x ()}, download_file: x.csv}')).toMatch(/read-only/);
  });
});

describe('http>', () => {
  test('follow_redirects: false makes a redirect the answer, and a proxy gets the request', async () => {
    const [site, nowhere] = [await startHttpServer(), `http://127.0.0.1:${await closedPort()}/far`];
    const proxy = `{enabled: true, host: 127.0.0.1, port: ${new URL(site.url).port}}`;
    const ended = await run(`
+a: {http>: "${site.url}/?status=302&location=/next", follow_redirects: false}
+b: {echo>: "=\${http.last_status}"}
+c: {http>: "${nowhere}", proxy: ${proxy}}`);
    const chosen = await run(
      `+a: {http>: "${nowhere}", proxy: {enabled: true, host: "\${via}", port: ${new URL(site.url).port}}}`,
      {
        params: { via: '127.0.0.1' },
      },
    );
    site.close();
    expect(results(ended)).toEqual(['=302']);
    expect(site.received.map(({ url }) => url.href)).toEqual([
      expect.stringContaining('status=302'),
      nowhere,
    ]);
    expect(chosen.message).toMatch(/"proxy".* cannot choose the server/);
  });

  test('only insecure accepts a certificate that nobody has signed', async () => {
    const server = createHttpsServer(makeCertificate(), (_, response) => response.end()).listen(
      0,
      '127.0.0.1',
    );
    await once(server, 'listening');
    const url = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const { tree } = await run(`+a: {http>: "${url}", insecure: true}\n+b: {http>: "${url}", retry: false}`);
    server.close();
    expect(tree).toEqual(['+a succeeded', '+b failed']);
  });
});

describe('rb>', () => {
  const files = {
    'tasks/job.rb': `
module Jobs
  class Job
    def initialize(day); @day = day; end
    def first(n, label: "none", **rest)
      puts "=#{@day} #{n + 1} #{label} #{rest[:deep][:key]} #{ENV["TOKEN"].size}"
      Digdag.env.store(made: {"list" => [1, "é"]})
      Digdag.env.export("shared" => "yes")
      Digdag.env.set_state(tried: true)
      Digdag.env.add_subtask(Job, :second, word: "instance")
      Digdag.env.add_subtask(:top)
      Digdag.env.add_subtask("echo>" => "=\${shared}")
    end
    def second(word); puts "=#{word}"; end
    def self.last(made); puts "=#{made["list"].join}"; exit; end
  end
end
def top; puts "=#{Digdag.env.params["shared"]}"; end
def broken; raise IOError, "坏了"; end
def needy(absent); end
def shifted(absent = 1, day = 2); end
def abrupt; Digdag.env.store(a: 1); exit!(0); end`,
  };
  const top = '_export: {day: mon, deep: {key: k}, rb: {require: tasks/job}}\n';

  test('calls methods with the variables that they name, and takes what they store and add', async () => {
    await rig.setSecret('token', 'four');
    const workflow = `${top}+a: {rb>: Jobs::Job.first, n: 1, _env: {TOKEN: "\${secret:token}"}}\n+b: {rb>: Jobs::Job.last, ruby: [ruby, -w]}`;
    expect(results(await run(workflow, { files }))).toEqual([
      '=mon 2 none k 4',
      '=instance',
      '=yes',
      '=yes',
      '=1é',
    ]);
  });

  test.each([
    ['broken', 'IOError: 坏了'],
    ['needy', 'needy needs the variable absent'],
    ['shifted', 'cannot be given day without absent'],
    ['abrupt', 'Ruby ended before'],
    ['top, require: nothing', 'LoadError'],
  ])('%s fails', async (step, message) => {
    expect(results(await run(`${top}+a: {rb>: ${step}}`, { files }))).toContain(message);
  });
});

withPodman('docker', () => {
  const PYTHON = '/usr/bin/python3';
  const LIST_MODULES = `import contextlib, functools, importlib.machinery, inspect, json, site, sys, traceback
print(*{getattr(m, "__file__", None) or sys.executable for m in sys.modules.values()})`;
  let podman: ReturnType<typeof openPodman>;
  beforeAll(() => {
    podman = openPodman();
    Object.assign(process.env, podman.env);
    const modules = execFileSync(PYTHON, ['-S', '-c', LIST_MODULES], { encoding: 'utf8' }).trim().split(' ');
    podman.makeImage('localhost/py:3', {
      files: withLibraries(PYTHON, ...modules.filter((it) => it.endsWith('.so'))).concat(modules),
      changes: ['ENV=WHERE=inside'],
    });
  });
  afterAll(() => podman.close());

  test('only the steps with an image wait for a worker with an engine, and then share the files of their run', async () => {
    await rig.setSecret('token', 'four');
    const workflow = `${onPg()}
+outside: {sh>: echo =outside$WHERE}
+get: {pg>: {data: SELECT 7 AS n}, download_file: n.csv}
+boxed:
  _export:
    !include : image.yml
  +sh: {sh>: 'echo "=$WHERE $(wc -l < n.csv)"; echo note > left'}
  +py: {py>: job.run, _env: {TOKEN: "\${secret:token}"}}
+after: {echo>: "=\${answer}"}`;
    const files = {
      'image.yml': 'tag: 3\ndocker:\n  image: localhost/py:${tag}',
      padding: 'x'.repeat(400_000),
      // As pip does for a user who may not write to the image.
      'job.py': `import os, digdag
def run():
    os.system('d=$(python3 -c "import site; print(site.USER_SITE)"); mkdir -p $d; echo N = 42 > $d/fresh.py')
    import fresh
    digdag.env.store({"answer": "%s %s %d" % (fresh.N, open("left").read().strip(), len(os.environ["TOKEN"]))})`,
    };
    const texts = Object.entries({ ...files, 'w.dig': workflow });
    const { tasks } = readProject(new Map(texts.map(([path, text]) => [path, Buffer.from(text)])));
    expect(await missingEngines(rig.engine, tasks)).toMatchObject([{ names: ['w'] }]);

    const started = await start(workflow, { files });
    const day = dayOf({ id: 1, timezone: 'UTC' }, localDate(rig.engine.clock.now(), 'UTC'));
    const causes = async () => translateAll(await attention(rig.engine, day, admin), 'en').causes;
    const cause = { kind: 'no_container_engine', message: expect.any(String) };
    await eventually(async () =>
      expect((await causes()).filter(({ instanceId }) => instanceId === started.id)).toMatchObject([cause]),
    );
    expect(JSON.stringify(await why(rig.engine, started.id, admin))).toContain('no_container_engine');
    expect((await started.tree()).slice(0, 2)).toEqual(['+outside succeeded', '+get succeeded']);

    const worker = await rig.startWorker({ containerEngine: 'podman' });
    const ended = await started.ended();
    await worker.close();
    expect(results(ended)).toEqual(['=outside', '=inside 2', '=42 note 4']);
    expect(ended.tree.join()).not.toContain(' x2');
  });

  test('a fetched step with an image finds the files of its run, though no pushed file names docker', async () => {
    const site = await startHttpServer();
    const hex = Buffer.from('+in: {sh>: cat left, docker: {image: "localhost/py:3"}}').toString('hex');
    const worker = await rig.startWorker({ containerEngine: 'podman', pool: 'boxes' });
    const ended = await run(
      `+out: {sh>: echo =note > left}\n+fetch: {http_call>: "${site.url}/?type=application/x-yaml&hex=${hex}"}`,
      { settings: { pool: 'boxes' } },
    );
    site.close();
    await worker.close();
    expect(results(ended)).toEqual(['=note']);
  });

  test.each([
    ['{image: "localhost/py:${tag}"}', 'has reached "docker"'],
    ['"${JSON.stringify({image: name})}"', 'has reached "docker"'],
    ['{image: "${pg.last_results.image}"}', 'has reached "docker"'],
    [
      `"\${JSON.stringify({image: 'localhost/py:3', run_options: ['-v']})}"`,
      '"run_options" is not supported',
    ],
  ])('%s is refused when the step starts', async (docker, message) => {
    const workflow = `${onPg()}
+read: {pg>: {data: "SELECT 'localhost/py:3' AS image"}, store_last_results: first}
+a: {_export: {name: "localhost/py:\${tag}"}, sh>: "true", docker: ${docker}}`;
    expect(results(await run(workflow, { params: { tag: '3' } }))).toContain(message);
  });

  test('a script cannot store the option itself', async () => {
    const files = {
      'job.py': 'import digdag\ndef run():\n    digdag.env.store({"docker": {"image": "localhost/py:3"}})',
    };
    const ended = await run('+store: {py>: job.run}\n+a: {sh>: "true"}', { files });
    expect(results(ended)).toContain('has reached "docker"');
  });
});
