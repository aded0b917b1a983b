import { formatExpectation, holds, parseExpectation } from '../../src/checks/expectation';
import { quotedName } from '../../src/checks/sql-name';
import { taskType } from '../../src/definition/task';
import { readTaskFile, writeTaskFile } from '../../src/definition/task-file';
import { translate } from '../../src/messages/message';

const SQL = 'sql: { connection: w, query: SELECT 1 }';
const read = (check: string, code = SQL) =>
  readTaskFile(
    't.yaml',
    `tasks:\n  a:\n    ${code}\n    checks:\n      - { table: t, min_rows: 1 }\n      - { ${check} }\n`,
  )!;

test.each([
  ['name: n, query: q, expect: about 5', /checks\[1\].expect: "about 5" is not an expectation/],
  ["name: n, query: q, expect: '> ${secret:x}'", /not an expectation/],
  ["name: n, query: q, expect: '> 1 or 1 = 1'", /not an expectation/],
  ['name: n, query: q, expect: between 9 and 1', /lower bound first/],
  ["name: n, query: q, expect: '> ${up.other.rows}'", /other/],
  ['name: n, query: q', /Say what the query should give/],
  ['query: q, expect: true', /checks\[1\].name/],
  ['name: n, query: q, expect: true, unique: id', /goes with a table/],
  ['table: u', /not_null, unique or min_rows/],
  ['table: u, min_rows: 1, expect: true', /Only a query/],
  ["table: 'u; DROP TABLE u', min_rows: 1", /not the name of a table/],
  ["table: u, unique: ['a) --']", /not the name of a table or a column/],
  ['table: t, min_rows: 2', /Another check is called "t: min_rows"/],
  ["table: u, min_rows: 1, where: 'day = ${bizdat}'", /bizdate/],
  ['table: u, min_rows: 1, severity: warning', /warn/],
])('the check { %s } is refused with its line', (check, cause) => {
  expect(
    read(check).problems.map(({ file, line, message }) => ({
      file,
      line,
      message: translate(message, 'en'),
    })),
  ).toEqual([{ file: 't.yaml', line: 6, message: expect.stringMatching(cause) }]);
});

test('checks need a connection, go with any code or none, and read the same after a pull', () => {
  const causeWith = (code: string) =>
    translate(read('table: u, min_rows: 1', code).problems[0].message, 'en');
  expect(causeWith('shell: ls')).toMatch(/checks\[0\].connection: The task has no SQL connection/);
  expect(causeWith('virtual: true')).toMatch(/virtual.*checks/);
  const text = `tasks:
  alone: { checks: { connection: w, name: n, query: q, expect: true } }
  boxed: { shell: ls, image: alpine, checks: [{ connection: w, name: n, query: q, expect: 5 }] }`;
  const { tasks, problems } = readTaskFile('t.yaml', text)!;
  expect(problems).toEqual([]);
  expect(tasks.map(({ definition }) => [taskType(definition), definition.checks![0].expect])).toEqual([
    ['checks', 'true'],
    ['shell', '= 5'],
  ]);
  const again = readTaskFile('t.yaml', writeTaskFile(tasks))!.tasks;
  expect(again.map(({ definition }) => definition)).toEqual(tasks.map(({ definition }) => definition));
});

test.each([
  ['>0', '0.000', undefined, false],
  ['>= 1e3', '1000', undefined, true],
  ['== 9007199254740993', '9007199254740992', undefined, false],
  ['<> -.5', '-0.50', undefined, false],
  ['BETWEEN 900 AND 1100', '1100.0', undefined, true],
  ['between 900 and 1100', '899.99', undefined, false],
  ['within 10% of previous', '0.33', '0.3', true],
  ['within 10% of previous', '0.3301', '0.3', false],
  ['within 2.5 % of previous', '-195', '-200', true],
  ['within 20% of previous', '1', '0', false],
  ['within 20% of previous', '7', undefined, true],
])('%s, of %s after %s, is %s', (typed, measured, previous, verdict) => {
  expect(holds(parseExpectation(typed), measured, previous)).toBe(verdict);
  expect(parseExpectation(formatExpectation(parseExpectation(typed)))).toEqual(parseExpectation(typed));
});

test('a name is quoted as its database reads it', () => {
  expect(quotedName('Dwd."Order `Lines`"', 'postgres')).toBe('"dwd"."Order `Lines`"');
  expect(quotedName('Dwd."Order `Lines`"', 'mysql')).toBe('`Dwd`.`Order ``Lines```');
  expect(quotedName('`a"b`.订单', 'postgres')).toBe('"a""b"."订单"');
});
