import { quotedName } from '../../src/checks/sql-name';
import { splitScript } from '../../src/sql/split';
import type { Dialect } from '../../src/sql/tokens';

test.each<[Dialect, string[]]>([
  ['trino', ["SELECT 'a\\'", ' SELECT "b;""c", U&\'d;\'', " /* /* ; */ SELECT 1 -- it's;\n", ' SELECT 2']],
  [
    'trino',
    [
      'SELECT begin, CASE WHEN 1 = 1 THEN 2 END FROM t',
      ' WITH function AS (SELECT 1) SELECT begin FROM function',
      '',
    ],
  ],
  [
    'trino',
    [
      'CREATE FUNCTION f() RETURNS int BEGIN top: LOOP CASE 1 WHEN 1 THEN LEAVE top; END CASE; END LOOP; BEGIN RETURN 1; END; END',
      ' SELECT 1',
    ],
  ],
  ['trino', ['WITH FUNCTION f() RETURNS int LANGUAGE PYTHON AS $$ a; "b $$ SELECT f()', ' SELECT 1']],
  [
    'clickhouse',
    [
      "SELECT 'a\\';', `b\\`;`, \"c\\\";\", $x$ '; $x$, ‘d;’",
      " /* /* ; */ ; */ SELECT 1 // it's;\n# it's;\n",
      ' SELECT 2',
    ],
  ],
  [
    'clickhouse',
    [
      'INSERT INTO format SELECT format FROM t ORDER BY format DESC',
      " INSERT INTO t FORMAT Values ('a;')",
      ' SELECT 1 FORMAT CSV',
      '',
    ],
  ],
  [
    'clickhouse',
    [
      "INSERT INTO t (format) VALUES (format('{};', 1))",
      ' INSERT INTO t FORMAT JSONEachRow {"a": "it\'s;"}',
      ' SELECT 1',
    ],
  ],
])('%s cuts only between %j', (dialect, statements) => {
  expect([...splitScript(statements.join(';'), dialect)].map(({ text }) => text)).toEqual(statements);
});

test("ClickHouse's rows of text last until an empty line", () => {
  const script =
    "INSERT INTO t SELECT * FROM input('a String') FORMAT TSV\r\nit's;\r\n\r\nINSERT INTO t FORMAT CSV\n/*;";
  const pieces = [...splitScript(script, 'clickhouse')];
  expect(pieces.map(({ text, dataAt, line }) => [text.slice(dataAt), line])).toEqual([
    ["\r\nit's;\r\n", 1],
    ['\n/*;', 3],
    ['', 5],
  ]);
});

test('a name in a check cannot end its own quotes', () => {
  expect(quotedName('Db."a\\`b"', 'clickhouse')).toBe('`Db`.`a\\\\``b`');
  expect(quotedName('Lake.dw.`a"b`', 'trino')).toBe('"lake"."dw"."a""b"');
});
