import { connectPostgres } from '@daywheel/connectors/postgres/connect';
import { PASSWORD, type Postgres, psql, startPgbouncer, startPostgres } from './support/databases';
import { eventually } from './support/rig';
import { useWorkflows } from './support/workflows';

const { rig, run } = useWorkflows();

const servers = {} as Record<'direct' | 'session' | 'transaction', Postgres>;
let observer: Awaited<ReturnType<typeof connectPostgres>>;
const ask = async (text: string) =>
  [await observer.query({ text, rowMode: 'array' })]
    .flat()
    .flatMap((result) => result.rows)
    .join('\n');
const runSql = (query: string, connection = 'direct') => rig.run({ sql: { connection, query } });
const rows = () => ask("SELECT coalesce(string_agg(v, ' ' ORDER BY v), '') FROM t");
const reset = () => ask("TRUNCATE t; INSERT INTO t VALUES ('old')");

beforeAll(async () => {
  servers.direct = await startPostgres();
  observer = await connectPostgres({ ...servers.direct.settings, password: PASSWORD });
  for (const mode of ['session', 'transaction'] as const)
    servers[mode] = await startPgbouncer(servers.direct, mode);
  for (const [name, { settings }] of Object.entries(servers))
    await rig.setConnection(name, settings, PASSWORD);
  await rig.setSecret('x', 'xyz');
  await rig.setSecret('day', '2023-09-22 10:00');
  await ask("CREATE TABLE t (v text); CREATE SCHEMA mart; CREATE TABLE mart.t AS SELECT 'mart' AS v");
});
afterAll(async () => {
  await observer.end();
  await Promise.all(Object.values(servers).map((server) => server.close()));
});

const ADD = 'INSERT INTO t VALUES (<x>)';
const add = (value: string) => `INSERT INTO t VALUES ('${value}')`;

test.each([
  [`DELETE FROM t; ${ADD}`, 'succeeded', 'xyz'],
  [`DELETE FROM t; ${ADD}; SELECT 1/0`, 'failed', 'old'],
  [`BEGIN; ${add('a')}; COMMIT; DELETE FROM t; ${ADD}; SELECT 1/0`, 'failed', 'a old'],
  [`BEGIN; ${ADD}; END; DELETE FROM t; ${ADD}; SELECT 1/0`, 'failed', 'old xyz'],
  [`BEGIN; DELETE FROM t; ${ADD}`, 'failed', 'old'],
  [`${ADD}; /* a /* b /* c */ */ ; */ start transaction; DELETE FROM t -- COMMIT`, 'failed', 'old'],
  [`DELETE FROM t; BEGIN; ${ADD}; SELECT 1/0; COMMIT`, 'failed', 'old'],
  [`${ADD}; COMMIT; DELETE FROM t; ROLLBACK; ${add('a')}`, 'succeeded', 'a old xyz'],
  [`${ADD}; BEGIN; DELETE FROM t; ROLLBACK`, 'succeeded', 'old xyz'],
  [`${ADD}; BEGIN ISOLATION LEVEL SERIALIZABLE; ${ADD}; COMMIT`, 'succeeded', 'old xyz xyz'],
  [`BEGIN; ${ADD}; SAVEPOINT s; DELETE FROM t; ROLLBACK TO s`, 'failed', 'old'],
  [`BEGIN; ${ADD}; SAVEPOINT s; ${ADD}; ROLLBACK WORK TO s; COMMIT`, 'succeeded', 'old xyz'],
  [`BEGIN; ${ADD}; COMMIT AND CHAIN; DELETE FROM t`, 'failed', 'old xyz'],
  [
    `LOCK t; CREATE TEMP TABLE s ON COMMIT DROP AS SELECT <x> AS v; INSERT INTO t TABLE s`,
    'succeeded',
    'old xyz',
  ],
  [
    `CREATE OR REPLACE FUNCTION f() RETURNS text LANGUAGE sql BEGIN ATOMIC SELECT 1; SELECT CASE WHEN true THEN 'f' END; END;
     CREATE RULE r AS ON UPDATE TO t DO ALSO (SELECT 1; SELECT 2); DROP RULE r ON t;
     DO $é$ BEGIN DELETE FROM t; END $é$; INSERT INTO t VALUES (f() || <x> || E'\\';'); ROLLBACK`,
    'succeeded',
    'old',
  ],
  [`${ADD}; /* never closed; DELETE FROM t;`, 'failed', 'old'],
  [`INSERT INTO t SELECT concat('a', <x>, <x>) WHERE <x> IS NOT NULL`, 'succeeded', 'axyzxyz old'],
  [`DELETE FROM t; INSERT INTO t SELECT json_build_object('k', <x>) ->> 'k'; ${ADD}`, 'succeeded', 'xyz xyz'],
])('a secret does what a literal does in: %s', async (script, state, left) => {
  for (const [value, connection] of [
    ["'xyz'", 'direct'],
    ['${secret:x}', 'direct'],
    ["'${secret:x}'", 'transaction'],
  ]) {
    await reset();
    const attempt = await runSql(
      script.replaceAll('<x>', () => value),
      connection,
    );
    expect([value, attempt.state, await rows()]).toEqual([value, state, left]);
  }
});

test("the log has the script's own statements and no others", async () => {
  const query =
    "DELETE FROM t WHERE false; BEGIN; SELECT concat('a', length(${secret:x})) AS a; COMMIT; SET jit = off";
  expect((await runSql(query, 'transaction')).log).toBe('DELETE 0\nBEGIN\na\na3\n(1 row)\nCOMMIT\nSET\n');
});

test('a bound value may follow the name of its type, but cannot be part of a name', async () => {
  const query =
    "SELECT DATE '${secret:day}' + 1 AS d, timestamp without time zone'${secret:day}' + '1h' AS t";
  expect((await runSql(query)).log).toContain('2023-09-23 | 2023-09-22 11:00:00');
  expect((await runSql('SELECT 1 AS n_${secret:x}')).message).toMatch(/cannot be part of/);
});

test.each([
  "SELECT '😀😀😀😀😀😀', ${secret:x};\n-- next\nSELECT '😀😀😀😀😀😀',\nabsent",
  'SELECT 1;\n\n-- next\nSELECT 1/0;\nSELECT 2',
])('an error names the line of the script', async (query) => {
  expect((await runSql(query)).message).toContain('line 4)');
});

test.each(['direct', 'session', 'transaction'])(
  'a lone statement needs no transaction (%s)',
  async (name) => {
    expect(await runSql('VACUUM t; -- tidy', name)).toMatchObject({ state: 'succeeded', log: 'VACUUM\n' });
  },
);

test.each(['session', 'transaction'])(
  'a kill reaches a statement behind a pooler in %s mode',
  async (connection) => {
    const sleepers = () => ask("SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'");
    const instance = await rig.launch({ sql: { connection, query: 'SELECT pg_sleep(600)' } });
    await eventually(async () => expect(await sleepers()).toBe('1'));
    await rig.kill(instance);
    expect((await rig.ended(instance)).reason).toBe('killed');
    expect(await sleepers()).toBe('0');
  },
);

test.each(['direct', 'session', 'transaction'] as const)(
  "pg>'s schema holds in each transaction, and reaches no other client (%s)",
  async (name) => {
    await rig.setConnection('pg', servers[name].settings, PASSWORD);
    const { lines } = await run(`
_export: {pg: {schema: "absent, mart"}}
+a: {pg>: {data: "TABLE t; BEGIN; TABLE t; ROLLBACK; TABLE t; SET LOCAL search_path = public; COMMIT; TABLE t"}}
+b: {pg>: {data: "SELECT v || current_setting('client_connection_check_interval') FROM t"}}`);
    expect(lines.filter((line) => line.startsWith('mart'))).toEqual([...Array(4).fill('mart'), 'mart1s']);
    const settings = 'SHOW search_path; SHOW client_connection_check_interval';
    expect(await psql(servers[name].url, settings)).toBe(await ask(settings));
  },
);

test("behind a pooler, pg>'s schema gives way to the script's own once that is committed", async () => {
  await reset();
  await rig.setConnection('pg', servers.session.settings, PASSWORD);
  const set = 'SET search_path = public';
  const query = `${set}; ROLLBACK; TABLE t; ${set}; BEGIN; TABLE t; COMMIT; TABLE t`;
  const { lines } = await run(`+a: {pg>: {data: "${query}"}, schema: mart}`);
  expect(lines.filter((line) => /^(mart|old)$/.test(line))).toEqual(['mart', 'old', 'old']);
});

test("td>'s database reaches no other client of a pooler", async () => {
  await rig.setConnection('td', servers.transaction.settings, PASSWORD);
  expect((await run('+a: {td>: {data: TABLE t}, database: mart}')).lines).toContain('mart');
  expect(await psql(servers.transaction.url, 'SHOW search_path')).toBe(await ask('SHOW search_path'));
});

test.each([
  'DELETE FROM t RETURNING v',
  'SELECT 1; COMMIT; DELETE FROM t RETURNING v',
  'BEGIN; WITH gone AS (DELETE FROM t RETURNING v) TABLE gone; COMMIT',
])('pg> that stores its results cannot write: %s', async (query) => {
  await reset();
  await rig.setConnection('pg', servers.transaction.settings, PASSWORD);
  const { message } = await run(`+a: {pg>: {data: "${query}"}, store_last_results: first}`);
  expect([message, await rows()]).toEqual([expect.stringContaining('read-only transaction'), 'old']);
  expect((await runSql('DELETE FROM t', 'transaction')).state).toBe('succeeded');
});
