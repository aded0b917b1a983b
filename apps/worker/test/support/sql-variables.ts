import { CANARY, type Rig } from './rig';

const HOSTILE = `${CANARY} \${secret:canary} \${bizdate}`;

interface Dialect {
  /** What a name is quoted with. */
  quote: string;
  /** What follows `CREATE TABLE name`, for one column of text, `a`. */
  columns: string;
  hex: (value: string) => string;
}

/** The rig has the server as the connection `warehouse`. */
export function testSqlVariables(rig: Rig, { quote, columns, hex }: Dialect) {
  test("a project's variable is a name, a quoted name or a value", async () => {
    const quoted = (name: string) => `${quote}\${var:${name}}${quote}`;
    const run = (query: string, more = {}) => rig.run({ sql: { connection: 'warehouse', query }, ...more });
    await rig.setVariables({
      table: 'named',
      suffix: '',
      spaced: 'data mart',
      heading: '数据',
      hostile: HOSTILE,
      breaking: `a${quote}; DROP TABLE named; --`,
    });
    const { message, log } = await run(
      `CREATE TABLE \${var:table}\${var:suffix} ${columns}; INSERT INTO named VALUES ('\${var:hostile}');
       CREATE TABLE ${quoted('spaced')} ${columns}; INSERT INTO ${quoted('spaced')} SELECT a FROM named;
       SELECT ${hex('a')} AS ${quoted('heading')} FROM ${quote}data mart${quote}`,
      { checks: [{ table: quoted('spaced'), where: 'a = ${var:hostile}', min_rows: 1 }] },
    );
    expect(message).toBeNull();
    expect(log.toLowerCase()).toContain(`数据\n${Buffer.from(HOSTILE).toString('hex')}\n`);
    for (const query of [`SELECT 1 AS ${quoted('breaking')}`, 'SELECT * FROM ${var:spaced}.t'])
      expect((await run(query)).message).toContain("only inside the name's quotes");
    expect((await run("SELECT 'a ${var:hostile}'")).message).toContain('is sent as a bind parameter');
  });
}
