import { translateAll } from '@daywheel/core/messages/answers';
import { checksOfInstance } from '@daywheel/engine/features/checks/history';
import type { Rig } from './rig';

/** Tests for each kind of database, which the rig has as the connection `warehouse`. */
export function describeChecks(rig: Rig) {
  const connection = 'warehouse';
  async function run(definition: object, params?: Record<string, string>) {
    const id = await rig.launch(definition, { params });
    const attempt = await rig.ended(id);
    return { ...attempt, checks: translateAll(await checksOfInstance(rig.engine, id), 'en') };
  }

  test('checks follow the code, are all made, and keep their measures and offending rows', async () => {
    const query = `CREATE TABLE lines_20230921 (id int, total decimal(9, 2), note text);
      INSERT INTO lines_20230921 VALUES (1, 5, 'a'), (1, -2.5, '\${secret:canary}'), (NULL, 1, 'c'), (NULL, NULL, 'd')`;
    const table = 'lines_${bizdate}';
    const checks = [
      { name: 'negative', query: `SELECT * FROM ${table} WHERE total < 0`, expect: 'no_rows' },
      {
        name: 'sum',
        query: `SELECT sum(total) FROM ${table}`,
        expect: 'between 3.5 and ${previous.most ?? 4}',
      },
      { name: 'empty', query: `SELECT sum(total) FROM ${table} WHERE id = 9`, expect: '>= 0' },
      { table, not_null: ['ID', 'total'], unique: 'id', min_rows: 4 },
      { name: 'given', table, min_rows: 1, where: "note = '${note}' OR id = 9 -- or none" },
    ];
    const params = { note: 'x' };
    const result = await run(
      { sql: { connection, query }, checks, params, rerun: { times: 3 } },
      { note: "' OR 'a' = 'a" },
    );
    expect(result).toMatchObject({
      state: 'failed',
      reason: 'check',
      message: expect.stringMatching(
        /^The check "negative" failed: It found 1 offending row\..*It measured NULL, and expects >= 0.* 2 other checks/,
      ),
    });
    expect(result.checks.map(({ outcome, value, expected }) => `${outcome} ${value} ${expected}`)).toEqual([
      'failed 1 no_rows',
      'passed 3.50 between 3.5 and 4',
      'failed null >= 0',
      'failed 2 no_rows',
      'failed 1 no_rows',
      'passed 4 >= 4',
      'failed 0 >= 1',
    ]);
    expect(result.checks[0].offending).toEqual({
      columns: ['id', 'total', 'note'],
      rows: [['1', '-2.50', '***']],
    });
    expect(result.checks[4].offending).toEqual({ columns: ['id', '(rows)'], rows: [['1', '2']] });
  });

  test('a warning lets the instance pass, a check that cannot be made is an error, and failed code is not checked', async () => {
    const check = (query: string, expectation: string, more = {}) => ({
      connection,
      name: query,
      query,
      expect: expectation,
      ...more,
    });
    const warned = await run({
      checks: [check('SELECT 1 = 2', 'true', { severity: 'warn' }), check('SELECT 1 = 1', 'true')],
    });
    expect(warned).toMatchObject({
      state: 'succeeded',
      checks: [{ outcome: 'failed' }, { outcome: 'passed' }],
    });
    const checks = [
      check('SELECT FROM WHERE', 'no_rows'),
      check("SELECT 'a'", '> 0'),
      check('SELECT 1', '${least}'),
    ];
    expect(await run({ shell: 'true', checks, params: { least: '1' } }, { least: '> 0' })).toMatchObject({
      reason: 'error',
      checks: [/syntax/, /The query gave "a", which is not a number/, /\$\{least\} gave "> 0"/].map(
        (cause) => ({
          outcome: 'broken',
          message: expect.stringMatching(cause),
        }),
      ),
    });
    expect(await run({ shell: 'false', checks })).toMatchObject({ reason: 'exit_code', checks: [] });
  });

  test("a workflow's checks are its last step", async () => {
    const workflow = { text: '_retry: 2\n+first:\n  echo>: hello\n' };
    const checks = [{ connection, name: 'one', query: 'SELECT 1', expect: '> 1' }];
    expect(await run({ workflow, checks })).toMatchObject({
      state: 'failed',
      reason: 'check',
      message: expect.stringMatching(/It measured 1, and expects > 1/),
      checks: [{ attempt: 1, outcome: 'failed' }],
    });
    expect(await run({ workflow, checks: [{ ...checks[0], expect: '1' }] })).toMatchObject({
      state: 'succeeded',
    });
  });
}
