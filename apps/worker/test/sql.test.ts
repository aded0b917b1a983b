import { testConnection } from '@daywheel/engine/credentials/test-connection';
import { PASSWORD, startMariadb, startPostgres } from './support/databases';
import { closedPort } from './support/http-server';
import { CANARY, eventually, useRig } from './support/rig';

const rig = useRig();

describe.each([
  {
    name: 'PostgreSQL',
    start: startPostgres,
    counts: 'CREATE TABLE\nINSERT 0 2\nUPDATE 1\n',
    many: 'SELECT generate_series(1, 300000) AS n',
    sleep: 'SELECT pg_sleep(600)',
    sleepers: "SELECT count(*) AS n FROM pg_stat_activity WHERE wait_event = 'PgSleep'",
    hex: (value: string) => `encode(convert_to(${value}, 'utf8'), 'hex')`,
  },
  {
    name: 'MariaDB',
    start: startMariadb,
    counts: 'OK, rows affected: 0\nOK, rows affected: 2\nOK, rows affected: 1\n',
    many: 'SELECT seq AS n FROM seq_1_to_300000',
    sleep: 'SELECT sleep(600)',
    sleepers: "SELECT count(*) AS n FROM information_schema.processlist WHERE state = 'User sleep'",
    hex: (value: string) => `lower(hex(${value}))`,
  },
])('on $name', (dialect) => {
  let server: Awaited<ReturnType<typeof dialect.start>>;
  const task = (query: string, more = {}) => ({ sql: { connection: 'warehouse', query }, ...more });
  const output = async (query: string) => (await rig.run(task(query))).log;

  beforeAll(async () => {
    server = await dialect.start();
    await rig.setConnection('warehouse', server.settings, PASSWORD);
    await rig.setSecret('canary', CANARY);
  });
  afterAll(() => server.close());

  test('a file of several statements logs its counts and rows', async () => {
    const sql = `\uFEFFCREATE TABLE t (n int, day date, note text);\r
      INSERT INTO t VALUES (1, '\${sys_plan_day}', 'a;b'), (2, NULL, NULL); -- it's a comment\r
      UPDATE t SET n = 3 WHERE n = 2; SELECT * FROM t ORDER BY n;\r\n`;
    const definition = { sql: { connection: 'warehouse', file: 'load.sql' } };
    const attempt = await rig.run(definition, { files: { 'etl/load.sql': sql }, source: 'etl/tasks.yaml' });
    expect(attempt.log).toBe(
      `${dialect.counts}n | day | note\n1 | 2023-09-22 | a;b\n3 | NULL | NULL\n(2 rows)\n`,
    );
    expect(attempt.state).toBe('succeeded');
  });

  test('of a huge result only the first rows and the count are logged', async () => {
    expect(await output(dialect.many)).toMatch(/^n\n(\d+\n){20}\(300000 rows, the first 20 shown\)\n$/);
  });

  test('secrets and run-time values are bound, bare or in quotes, and refused inside a longer text', async () => {
    const params = { who: "x'; DROP TABLE t; --", since: '2023-09-22 00:00:00' };
    const query = `SELECT ${dialect.hex('${secret:canary}')} AS h; -- ; \${who}
      SELECT concat('a;', n) AS a FROM t WHERE note <> '\${who}' AND day >= \${since};
      SELECT lower(\${who}) AS w; SELECT substr(\${secret:canary}, 1) AS s; -- done`;
    const attempt = await rig.run(task(query, { params: { who: '', since: '' } }), { params });
    expect(attempt.log).toContain(`h\n${Buffer.from(CANARY).toString('hex')}\n(1 row)\na\na;1\n`);
    expect(attempt.log).toContain("w\nx'; drop table t; --\n(1 row)\ns\n***\n");
    expect(attempt).toMatchObject({ state: 'succeeded', code: query });
    expect((await rig.run(task("SELECT 'key=${secret:canary}'"))).message).toMatch(/bind parameter/);
  });

  test('an error names its cause, and later statements do not run', async () => {
    const attempt = await rig.run(task('SELECT 1;\nSELECT * FROM absent; DELETE FROM t'));
    expect(attempt).toMatchObject({ reason: 'error', message: expect.stringMatching(/absent.*exist/) });
    expect(await output('SELECT count(*) AS n FROM t')).toContain('n\n2\n');
  });

  test('a kill cancels the statement on its server, and those after it', async () => {
    const instance = await rig.launch(task(`${dialect.sleep}; DELETE FROM t`));
    await eventually(async () => expect(await output(dialect.sleepers)).toContain('n\n1\n'));
    await rig.kill(instance);
    expect(await rig.ended(instance)).toMatchObject({
      reason: 'killed',
      log: expect.not.stringContaining('still'),
    });
    expect(await output(dialect.sleepers)).toContain('n\n0\n');
    expect(await output('SELECT count(*) AS n FROM t')).toContain('n\n2\n');
  });

  test('a wrong password and an unreachable host each say so, in an attempt and in a test', async () => {
    const port = await closedPort();
    process.env.PGPASSWORD = PASSWORD;
    const cases = [
      [{ ...server.settings }, 'wrong', /authentication failed|Access denied/],
      [{ ...server.settings }, '', /password/],
      [{ ...server.settings, port }, PASSWORD, new RegExp(`127.0.0.1:${port}.*ECONNREFUSED`)],
      [{ ...server.settings, tls: 'require' as const }, PASSWORD, /SSL|secure/],
    ] as const;
    for (const [settings, password, cause] of cases) {
      await rig.setConnection('broken', settings, password);
      const message = expect.stringMatching(cause);
      expect(await rig.run({ sql: { connection: 'broken', query: 'SELECT 1' } })).toMatchObject({
        reason: 'error',
        message,
      });
      expect(await testConnection({ ...settings, password })).toEqual({ ok: false, message });
    }
    delete process.env.PGPASSWORD;
    expect((await testConnection({ ...server.settings, password: PASSWORD })).ok).toBe(true);
  });

  test('a server that goes away fails the attempt', async () => {
    const instance = await rig.launch(task(dialect.sleep));
    await eventually(async () => expect(await output(dialect.sleepers)).toContain('n\n1\n'));
    await server.restart(async () => expect((await rig.ended(instance)).message).toMatch(/connection/i));
  });
});
