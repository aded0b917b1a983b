import { type Expectation, parseExpectation } from '@daywheel/core/checks/expectation';
import { quotedName } from '@daywheel/core/checks/sql-name';
import type { Measurement } from '@daywheel/core/definition/types/checks';
import type { Dialect } from '@daywheel/core/sql/tokens';

export function expectationOf({ check, rule }: Measurement): Expectation {
  if (rule === 'min_rows') return { kind: '>=', operands: [String(check.min_rows)] };
  return rule ? { kind: 'no_rows', operands: [] } : parseExpectation(check.expect!);
}

/**
 * The SQL for the rows that a table's rule objects to, or for `min_rows` those that it counts. `fill` fills the
 * placeholders in a name. Those in `where` are left, to be bound like any in a query.
 */
export function rowsOfRule(
  { check, rule }: Measurement,
  dialect: Dialect,
  fill: (text: string) => string,
): string {
  const quoted = (name: string): string => quotedName(fill(name), dialect);
  // The line break ends any comment.
  const chosen = check.where === undefined ? '1 = 1' : `(${check.where}\n)`;
  const from = `FROM ${quoted(check.table!)} WHERE ${chosen}`;
  if (rule === 'min_rows') return `SELECT 1 AS one ${from}`;
  const columns = check[rule!]!.map(quoted);
  const hasNull = columns.map((column) => `${column} IS NULL`).join(' OR ');
  if (rule === 'not_null') return `SELECT * ${from} AND (${hasNull})`;
  const key = columns.join(', ');
  // As in a unique index, a key with a NULL in it equals no other.
  return `SELECT ${key}, count(*) AS ${quoted('"(rows)"')} ${from} AND NOT (${hasNull}) GROUP BY ${key} HAVING count(*) > 1`;
}
