import { msg } from '@daywheel/core/messages/message';
import { fitsQuotedName, variableNamedBy } from '@daywheel/core/parameters/project-variables';
import { fillSecrets, renderCode } from '@daywheel/core/parameters/render';
import type { Variables } from '@daywheel/core/parameters/variables';
import { Refusal } from '@daywheel/core/refusal';
import { LITERALS } from './literals';
import type { Statement } from './session';
import { splitScript } from '@daywheel/core/sql/split';
import { type Dialect, isBlank, tokensOf } from '@daywheel/core/sql/tokens';

interface Bound {
  label: string;
  value: string;
  /** If it is a variable of the project, which may also be a part of a quoted name. */
  variable?: string;
}

/** Stands for a bound value while the text is cut up. A character for private use is in nobody's SQL. */
const MARK = /\uE000(\d+)\uE000/g;

const PART_OF_WORD = /[\w$\x80-\uffff]/;
/** Only a literal may follow these words, as in `DATE '2020-01-01'`. */
const TYPED_LITERAL: Partial<Record<Dialect, RegExp>> = {
  postgres: /\b(date|interval|jsonb?|uuid|time(?:stamp)?(?:tz|\s+with(?:out)?\s+time\s+zone)?)\s*$/i,
  mysql: /\b(date|time|timestamp)\s*$/i,
};
const MYSQL_CASTS: Partial<Record<string, string>> = { time: 'TIME(6)', timestamp: 'DATETIME(6)' };
/** A unit after an interval, as in `INTERVAL '1' day`, says what the number counts. A cast would lose it. */
const UNIT = /^\s*(year|month|day|hour|minute|second)\b/i;

/**
 * Fills in the variables, which a workflow has done already. Secrets, and run-time values that are not plain, become bind parameters,
 * or literals made only of escapes.
 * A mistake in cutting up the text cannot inject: no such value is in it as it was given, apart from a variable in
 * a quoted name, which holds no quote.
 */
export function bindValues(
  sql: string,
  dialect: Dialect,
  variables: Variables | null,
  valueOf: (secret: string) => string,
): Statement[] {
  const bound: Bound[] = [];
  const mark = (label: string, value: string, variable?: string): string =>
    `\uE000${bound.push({ label, value, variable }) - 1}\uE000`;
  const secret = (name: string): string => mark(`\${secret:${name}}`, valueOf(name));
  const data = (value: string, name: string): string => mark(`\${${name}}`, value, variableNamedBy(name));
  const text = variables ? renderCode(sql, variables, { secret, data }) : fillSecrets(sql, secret);
  return batchesOf(text, dialect, bound).map((batch) => bindMarks(batch, dialect, bound));
}

/** Servers take parameters for one statement at a time. The others stay together, for the server to tell apart. */
function batchesOf(script: string, dialect: Dialect, bound: Bound[]): Statement[] {
  const batches: Statement[] = [];
  let isOpen = false;
  for (const { text, end, line, dataAt = text.length } of splitScript(script, dialect)) {
    const [inRows] = text.slice(dataAt).matchAll(MARK);
    if (inRows)
      throw new Refusal('invalid', msg('cannot_bind_in_rows', { label: bound[Number(inRows[1])]!.label }));
    const hasMarks = text.search(MARK) >= 0;
    const isStatement = !isBlank(text, dialect);
    if (isStatement && isOpen && !hasMarks) batches.at(-1)!.text += `;${text}`;
    else if (isStatement) batches.push({ text, line });
    isOpen = isStatement && !hasMarks && end === ';';
  }
  return batches;
}

function bindMarks({ text: sql, line }: Statement, dialect: Dialect, bound: Bound[]): Statement {
  const values: string[] = [];
  let text = '';
  let position = 0;
  for (const { kind, text: token, start, end } of tokensOf(sql, dialect, MARK.source)) {
    const [marked] = token.matchAll(MARK);
    const before = sql.slice(position, start);
    position = end;
    if (!marked || kind === 'comment') {
      text += before + token.replace(MARK, '');
      continue;
    }
    const { label, value, variable } = bound[Number(marked[1])]!;
    if (variable && kind === 'quoted' && /^["`]/.test(token)) {
      text += before + token.replace(MARK, (_, place: string) => inQuotedName(bound[Number(place)]!));
      continue;
    }
    if (variable && kind === 'code' && (sql.charAt(start - 1) + sql.charAt(end)).includes('.'))
      throw notSqlName(variable);
    const isAlone = kind === 'code' && !PART_OF_WORD.test(sql.charAt(start - 1) + sql.charAt(end));
    if (!isAlone && token !== `'${marked[0]}'`) throw cannotBind(label);
    const literal = LITERALS[dialect];
    if (literal) {
      text += `${before} ${literal(value)} `;
      continue;
    }
    values.push(value);
    text += withParameter(
      before,
      dialect === 'postgres' ? `$${values.length}` : '?',
      sql.slice(end),
      dialect,
    );
  }
  return { text: text + sql.slice(position), line, values: values.length > 0 ? values : undefined };
}

/** The spaces keep the parameter apart from a word that touched its quotes, as in `LIKE'a'`. */
function withParameter(before: string, parameter: string, after: string, dialect: Dialect): string {
  const typed = TYPED_LITERAL[dialect]?.exec(before);
  if (!typed || UNIT.test(after)) return `${before} ${parameter} `;
  const type = (dialect === 'mysql' && MYSQL_CASTS[typed[1]!.toLowerCase()]) || typed[0];
  return `${before.slice(0, typed.index)}CAST(${parameter} AS ${type})`;
}

function inQuotedName({ label, value, variable }: Bound): string {
  if (!variable) throw cannotBind(label);
  if (!fitsQuotedName(value)) throw notSqlName(variable);
  return value;
}

function notSqlName(name: string): Refusal {
  return new Refusal('invalid', msg('variable_not_sql_name', { name }));
}

function cannotBind(label: string): Refusal {
  return new Refusal('invalid', msg('cannot_bind', { label }));
}
