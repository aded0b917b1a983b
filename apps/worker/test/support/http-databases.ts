import type { Connection } from '@daywheel/core/api/credentials';
import { translateAll } from '@daywheel/core/messages/answers';
import { checksOfInstance } from '@daywheel/engine/features/checks/history';
import { testConnection } from '@daywheel/engine/features/connections/test-connection';
import { valuesOf } from '@daywheel/engine/lifecycle/values/store';
import { makeCertificate } from '../../../../packages/engine/test/support/certificate';
import { openSession } from '../../src/sql/drivers';
import { closedPort } from './http-server';
import { probed } from './probes';
import { CANARY, eventually, type Rig } from './rig';
import { testSqlVariables } from './sql-variables';

export const sqlTask = (query: string, more = {}) => ({ sql: { connection: 'warehouse', query }, ...more });

/** Runs a script on the connection `warehouse`. `rows` is its log without Daywheel's own lines. */
export function scriptRunner(rig: Rig) {
  return async (query: string, given: Record<string, string> = {}) => {
    const params = Object.fromEntries(Object.keys(given).map((name) => [name, '']));
    const attempt = await rig.run(sqlTask(query, { params }), { params: given });
    return { ...attempt, rows: attempt.log.replace(/^\[daywheel\].*\n/gm, '') };
  };
}

interface Dialect {
  connection: () => Connection<'trino' | 'clickhouse'>;
  /** Makes `lines (id, total, note)`, of which all may be NULL. */
  createLines: string;
  /** What follows `CREATE TABLE name`, for one column of text, `a`. */
  columns: string;
  /** Gives `big`, `exact`, `code` and `none`. */
  numbers: string;
  many: string;
  /** Fails with the word "boom", after a million rows. */
  failsLate: string;
  /** Runs for a long time, reading rows. */
  slow: string;
  /** Counts the running queries that have this id, as `n`. */
  running: (id: string) => string;
  hex: (value: string) => string;
}

/** What Trino and ClickHouse have in common. The rig has the server as the connection `warehouse`. */
export function describeHttpDatabase(rig: Rig, dialect: Dialect) {
  const run = scriptRunner(rig);
  const countLines = async () => (await run('SELECT count(*) AS n FROM lines')).rows;
  const idOf = (instance: number) =>
    eventually(
      async () =>
        /query (\S+)\n[^]*After \d+ s: running.* rows read/.exec((await rig.attemptOf(instance)).log)![1],
    );
  beforeAll(() => rig.setSecret('canary', CANARY));

  test('checks follow the code, in both forms, and keep their measures and offending rows', async () => {
    const query = `${dialect.createLines};
      INSERT INTO lines VALUES (1, 5, 'a;b'), (1, -2.25, '\${secret:canary}'), (NULL, 1, 'c'), (NULL, NULL, 'd'); -- it's done`;
    const checks = [
      { name: 'negative', query: 'SELECT * FROM lines WHERE total < 0', expect: 'no_rows' },
      { name: 'none', query: 'SELECT * FROM lines WHERE total > 9', expect: 'no_rows' },
      { name: 'sum', query: 'SELECT sum(total) FROM lines', expect: 'between 3.5 and 4' },
      { table: 'lines', not_null: ['id', 'total'], unique: 'id', min_rows: 4 },
      { name: 'given', table: 'lines', min_rows: 1, where: "note = '${note}' -- or none" },
    ];
    const id = await rig.launch(sqlTask(query, { checks, params: { note: '' } }), {
      params: { note: "' OR 'a' = 'a" },
    });
    expect(await rig.ended(id)).toMatchObject({ reason: 'check' });
    const results = translateAll(await checksOfInstance(rig.engine, id), 'en');
    expect(results.map(({ outcome, value, message }) => `${outcome} ${value ?? message}`)).toEqual([
      'failed 1',
      'passed 0',
      'passed 3.75',
      'failed 2',
      'failed 1',
      'passed 4',
      'failed 0',
    ]);
    expect(results[0].offending).toEqual({ columns: ['id', 'total', 'note'], rows: [['1', '-2.25', '***']] });
    expect(results[4].offending).toEqual({ columns: ['id', '(rows)'], rows: [['1', '2']] });
  });

  test("a task's values are its last query's first row, with every digit", async () => {
    const id = await rig.launch(
      sqlTask(`SELECT 1 AS a; ${dialect.numbers}; INSERT INTO lines SELECT * FROM lines WHERE id = 9`),
    );
    expect((await rig.ended(id)).message).toBeNull();
    const [{ given }] = await rig.engine.query(
      `SELECT ${valuesOf('i')} AS given FROM instance i WHERE id = $1`,
      [id],
    );
    expect(given).toBe(
      '{"big":9223372036854775807,"exact":12345678901234567890.123456789,"code":"007","none":null}',
    );
  });

  test('a wait ends on a first cell that is true or not zero', async () => {
    const probeOf = async (query: string) => {
      const waiting = { virtual: true, wait_for: { sql: { connection: 'warehouse', query } } };
      const { outcome, answer } = await probed(rig, await rig.launch(waiting));
      return `${outcome}: ${answer}`;
    };
    expect(await probeOf('SELECT count(*) > 0 FROM lines')).toMatch(/^met/);
    expect(await probeOf('SELECT count(*) FROM lines WHERE id = 9')).toBe('not_yet: The query gave 0.');
    expect(await probeOf('SELECT * FROM absent')).toMatch(/^broken: .*absent/);
  });

  test('a value stays data whatever it holds', async () => {
    const values = [
      "x'); DROP TABLE lines; --",
      '\\',
      "\\' OR 1 --",
      '\\N\t\r\n$$ ‘a’ ? {a:String} ${secret:canary} 表😀',
      '1//',
      '',
    ];
    const given = Object.fromEntries(values.map((value, at) => [`v${at}`, value]));
    const cells = values.flatMap((_, at) => [`'\${v${at}}'`, ...(at === 4 ? [] : [`\${v${at}}`])]);
    const { rows } = await run(`SELECT ${cells.map(dialect.hex).join(', ')} -- \${v0}`, given);
    const hex = values.map((value) => Buffer.from(value).toString('hex').toUpperCase());
    expect(rows.split('\n').at(-3)).toBe(hex.flatMap((it, at) => (at === 4 ? [it] : [it, it])).join(' | '));
    expect((await run("SELECT 'key=${secret:canary}'")).message).toMatch(/bind parameter/);
  });

  testSqlVariables(rig, { ...dialect, quote: '"' });

  test('no error and no heading shows a secret', async () => {
    for (const query of [
      'SELECT ${secret:canary}',
      'SELECT 1 ${secret:canary} FROM',
      'SELECT absent, ${secret:canary} FROM lines',
      'SELECT CAST(${secret:canary} AS DATE)',
    ]) {
      const { message, log } = await run(query);
      expect(`${message} ${log}`).not.toMatch(/HOME|x48|0048/);
    }
  });

  test('of a huge result only the first rows and the count are logged', async () => {
    expect((await run(dialect.many)).rows).toMatch(/^n\n(\d+\n){20}\(300000 rows, the first 20 shown\)\n$/);
  });

  test('an error names its cause and its line, also after many rows, and later statements do not run', async () => {
    const insert = 'INSERT INTO lines SELECT * FROM lines';
    expect((await run(`SELECT 1;\n-- next\nSELECT * FROM absent; ${insert}`)).message).toMatch(
      /absent.*, line 3\)$/,
    );
    expect(await run(`${dialect.failsLate}; ${insert}`)).toMatchObject({
      reason: 'error',
      message: expect.stringContaining('boom'),
    });
    expect((await run('SELECT 1; /* never closed; SELECT 2')).state).toBe('failed');
    expect(await countLines()).toBe('n\n4\n(1 row)\n');
  });

  test("the log has a query's id and progress, and a kill stops it on the server, and those after it", async () => {
    const instance = await rig.launch(sqlTask(`${dialect.slow}; DROP TABLE lines`));
    const id = await idOf(instance);
    expect((await run(dialect.running(id))).rows).toContain('n\n1\n');
    await rig.kill(instance);
    expect(await rig.ended(instance)).toMatchObject({
      reason: 'killed',
      log: expect.not.stringContaining('still'),
    });
    expect((await run(dialect.running(id))).rows).toContain('n\n0\n');
    expect(await countLines()).toBe('n\n4\n(1 row)\n');
  });

  test('a timeout stops the query on the server', async () => {
    const { reason, log } = await rig.run(sqlTask(dialect.slow, { timeout: '1s' }));
    expect(reason).toBe('timeout');
    expect((await run(dialect.running(/query (\S+)/.exec(log)![1]))).rows).toContain('n\n0\n');
  });

  test("a later attempt stops what a dead worker's left running, and the same attempt stops nothing", async () => {
    async function start(attempt: number, text: string) {
      const notices: string[] = [];
      const sink = { columns() {}, row() {}, done() {}, notice: (line: string) => notices.push(line) };
      const session = await openSession(dialect.connection(), sink, {
        installation: 'ours',
        instanceId: 7,
        attempt,
      });
      return { notices, ended: session.run([{ text }]).then(() => 'succeeded', String) };
    }
    const orphan = await start(2, dialect.slow);
    const id = await eventually(() => /query (\S+)/.exec(orphan.notices[0])![1]);
    await eventually(async () => expect((await run(dialect.running(id))).rows).toContain('n\n1\n'));
    expect(await (await start(2, 'SELECT 1')).ended).toBe('succeeded');
    expect((await run(dialect.running(id))).rows).toContain('n\n1\n');
    const later = await start(10, 'SELECT 1');
    expect([await later.ended, await orphan.ended]).toEqual([
      'succeeded',
      expect.stringMatching(/cancel|kill/i),
    ]);
    expect(later.notices[0]).toContain(`Stopping query ${id}`);
  });
}

/** `connection` is one with TLS and a private authority. */
export function describeSignIn(
  rig: Rig,
  connection: () => Connection<'trino' | 'clickhouse'>,
  plainPort: () => number,
) {
  const tested = async (more: object) =>
    translateAll(await testConnection({ ...connection(), ...more }), 'en');

  test('a wrong password, port or certificate each say so, in an attempt and in a test', async () => {
    const cases = [
      [{ password: 'wrong' }, /Wrong password|Authentication failed|Invalid credentials/],
      [{ port: await closedPort() }, /ECONNREFUSED/],
      [{ port: plainPort() }, /TLS failed/],
      [{ ca: undefined }, /self.signed certificate/],
      [{ ca: makeCertificate().cert }, /certificate/],
      [{ host: 'localhost' }, /does not match/],
      [{ host: '127.0.0.1#' }, /only the name or address/],
    ] as const;
    for (const [more, cause] of cases) {
      const { password, ...settings } = { ...connection(), ...more };
      await rig.setConnection('broken', settings, password);
      expect((await rig.run({ sql: { connection: 'broken', query: 'SELECT 1' } })).message).toMatch(cause);
      expect(await tested(more)).toEqual({ ok: false, message: expect.stringMatching(cause) });
    }
    expect(await tested({})).toEqual({ ok: true, message: 'The connection works.' });
    expect((await tested({ tls: 'require', ca: undefined })).ok).toBe(true);
  });

  return tested;
}
