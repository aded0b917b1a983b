import { PASSWORD, startMariadb, startPostgres } from './support/databases';
import { eventually } from './support/rig';
import { API_KEY, startTreasureData } from './support/treasure-data';
import { useWorkflows } from './support/workflows';

const { rig, run, start, replaceWorker } = useWorkflows();

const results = ({ state, message, lines }) =>
  state === 'failed' ? message : lines.filter((line) => line.startsWith('='));

let postgres;
let mariadb;
beforeAll(async () => ([postgres, mariadb] = await Promise.all([startPostgres(), startMariadb()])));
afterAll(() => Promise.all([postgres.close(), mariadb.close()]));

test('pg> fills tables and stores results', async () => {
  await rig.setSecret('pg.password', PASSWORD);
  const workflow = `
_export: {pg: {host: 127.0.0.1, port: ${postgres.settings.port}, user: etl, database: postgres}}
+schema: {pg>: {data: CREATE SCHEMA mart}}
+in_mart:
  _export: {pg: {schema: mart}}
  +twice: {loop>: 2, _do: {pg>: q.sql, create_table: days, n: 1}}
  +more: {pg>: q.sql, insert_into: days, n: 2}
+first: {pg>: {data: "SELECT * FROM mart.days ORDER BY n"}, store_last_results: first}
+a: {echo>: "=\${pg.last_results}"}
+all: {pg>: , query: "SELECT n FROM mart.days ORDER BY n", store_last_results: all}
+b: {echo>: "=\${pg.last_results}"}`;
  const files = { 'q.sql': "SELECT ${n} AS n, '${session_date}'::date AS day;\n" };
  expect(results(await run(workflow, { files }))).toEqual([
    '={"n":1,"day":"2023-09-22"}',
    '=[{"n":1},{"n":2}]',
  ]);
});

test('a row that names a secret is not passed on to later steps', async () => {
  await rig.setSecret('pg.password', PASSWORD);
  const { tree, message } = await run(`
_export: {pg: {host: 127.0.0.1, port: ${postgres.settings.port}, user: etl, database: postgres}}
+read: {pg>: {data: "SELECT chr(36) || '{secret:pg.password}' AS note"}, store_last_results: first}
+send: {echo>: "\${pg.last_results.note}"}`);
  expect([tree[0], message]).toEqual(['+read failed', expect.stringContaining('not passed on')]);
});

test.each([
  ['PostgreSQL', () => postgres, 'sales'],
  ['MariaDB', () => mariadb, 'dw'],
])('the Treasure Data operators run on %s', async (_, server, database) => {
  await rig.setConnection('td', server().settings, PASSWORD);
  const workflow = `
_export: {td: {database: ${database}}}
+prepare: {td_ddl>: , create_databases: [${database}], create_tables: [made], drop_tables: [absent]}
+fill: {td>: {data: "SELECT 'a' AS name, 1 AS n;"}, insert_into: made}
+by_name: {td>: {data: "SELECT 2 AS n, 'b' AS name -- swapped"}, insert_into: made}
+copy: {td>: {data: SELECT * FROM made}, create_table: copied}
+tidy: {td_ddl>: , empty_tables: [made], rename_tables: [{from: copied, to: final}]}
+each: {td_for_each>: {data: SELECT * FROM final ORDER BY n}, _do: {echo>: "=\${td.each.name}\${td.each.n}"}}
+count: {td>: {data: SELECT count(*) AS n FROM made}, store_last_results: true}
+a: {echo>: "=\${td.last_results.n}"}
+none: {td>: {data: SELECT * FROM made}, store_last_results: true}
+b: {echo>: "=\${td.last_results}"}`;
  expect(results(await run(workflow))).toEqual(['=a1', '=b2', '=0', '={}']);
});

describe('on a stand-in for Treasure Data', () => {
  let td;
  beforeEach(async () => {
    td = await startTreasureData();
    await rig.setConnection('td', { type: 'treasure_data', endpoint: td.endpoint, database: 'dw' }, API_KEY);
  });
  afterEach(() => td.close());

  test('queries become jobs, once each, and their rows become variables', async () => {
    td.faults.lostReplies = 1;
    const workflow = `
+a: {td>: q.sql, insert_into: t, priority: -1, store_last_results: true}
+show: {echo>: "=\${td.last_results} \${td.last_job.id}"}
+b: {td>: q.sql, create_table: other.t, engine: hive, database: raw}
+c: {td>: {data: "WITH x AS (SELECT 1)\\n-- DIGDAG_INSERT_LINE\\nSELECT 2"}, create_table: t}
+each: {td_for_each>: q.sql, _do: {echo>: "=\${td.each.name}"}}`;
    const files = { 'q.sql': '-- set session x = 1\nSELECT ${session_unixtime}' };
    expect(results(await run(workflow, { files }))).toEqual(['={"name":"a","n":1} 0', '=a', '=b']);
    expect(td.jobs).toMatchObject([
      {
        type: 'presto',
        database: 'dw',
        priority: '-1',
        scheduled_time: '1695405600',
        query: '-- set session x = 1\nINSERT INTO "t"\nSELECT 1695405600',
      },
      { type: 'hive', database: 'raw', query: expect.stringContaining('INSERT OVERWRITE TABLE `other`.`t`') },
      { query: 'WITH x AS (SELECT 1)\nDROP TABLE IF EXISTS "t"; CREATE TABLE "t" AS\nSELECT 2' },
      { type: 'presto' },
    ]);
    expect(td.changes).toEqual(['table/create/dw/t/log', 'table/create/other/t/log']);
  });

  test('td_ddl> minds neither what exists nor what does not', async () => {
    const { state } = await run(
      '+a: {td_ddl>: , empty_databases: [d], create_tables: [t, t], drop_tables: [absent], rename_tables: [{from: t, to: u}]}',
    );
    expect(state).toBe('succeeded');
    expect(td.changes).toEqual(['database/create/d', 'table/create/dw/t/log', 'table/rename/dw/t/u']);
  });

  test("a failed job gives the server's words, and a retry is a new job", async () => {
    expect(results(await run('+a: {td>: {data: SELECT broken}, _retry: 1}'))).toMatch(
      /Job 1 .*no such column/,
    );
    await rig.setConnection(
      'td',
      { type: 'treasure_data', endpoint: td.endpoint, database: 'dw' },
      'wrong-key',
    );
    expect(results(await run('+a: {td>: {data: SELECT 1}}'))).toMatch(/401 .*Failed to authenticate/);
  });

  test('a job outlives its worker and is picked up, and a kill kills it', async () => {
    const workflow = await start('+a: {td>: {data: SELECT endless}}');
    await eventually(() => expect(td.jobs).toMatchObject([{ status: 'running' }]));
    await replaceWorker();
    await eventually(async () =>
      expect((await workflow.lines()).filter((line) => line.includes('job 0'))).toHaveLength(2),
    );
    await workflow.operate('kill');
    await workflow.ended();
    expect(td.jobs).toMatchObject([{ status: 'killed' }]);
  });
});
