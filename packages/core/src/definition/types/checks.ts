import type { z } from 'zod';
import { formatExpectation, parseExpectation } from '../../checks/expectation';
import { CHECK_SEVERITIES, type CheckSeverity } from '../../checks/result';
import { quotedName } from '../../checks/sql-name';
import { MAX_CHECKS, MAX_NAME_LENGTH, MAX_TEXT_LENGTH } from '../../limits';
import { type Message, msg } from '../../messages/message';
import { serializeMessage } from '../../messages/serialize';
import { replacePlaceholders } from '../../parameters/placeholders';
import {
  choice,
  code,
  exactlyOne,
  file,
  filled,
  integer,
  isMap,
  list,
  name,
  settings,
  spelt,
} from '../fields';
import { defineTaskType, type TaskText } from './module';

export const TABLE_RULES = ['not_null', 'unique', 'min_rows'] as const;
export type TableRule = (typeof TABLE_RULES)[number];

const sqlName = spelt((typed) => {
  const standIn = replacePlaceholders(typed.trim(), ({ secret }) => (secret ? undefined : 'x'));
  quotedName(standIn, 'postgres');
  return typed.trim();
});

const fields = settings(
  {
    name: filled(MAX_NAME_LENGTH).optional().describe('Its history is kept under this name'),
    connection: name.optional().describe("The task's own by default"),
    query: code.optional(),
    file: file.optional().describe('The query, from a file'),
    expect: spelt((typed) => formatExpectation(parseExpectation(typed)))
      .optional()
      .describe("no_rows, true, '> 0', 'between 900 and 1100' or 'within 20% of previous'"),
    table: sqlName.optional(),
    where: filled(MAX_TEXT_LENGTH).optional().describe("Checks only these of the table's rows"),
    not_null: list(sqlName).optional().describe('Columns that hold no NULL'),
    unique: list(sqlName).optional().describe('Columns that together are a key'),
    min_rows: integer(0, Number.MAX_SAFE_INTEGER).optional(),
    severity: choice(CHECK_SEVERITIES)
      .optional()
      .describe('warn alerts, and lets the instance pass; error by default'),
  },
  { sql: msg('did_you_mean', { name: 'query' }) },
);
export type Check = z.output<typeof fields>;

const refuser =
  (context: z.RefinementCtx) =>
  (message: Message, ...path: (string | number)[]): void =>
    context.addIssue({ code: 'custom', path, message: serializeMessage(message) });

const tableRulesOf = (check: Check): TableRule[] =>
  TABLE_RULES.filter((rule) => [check[rule] ?? []].flat().length > 0);

function checkParts(check: Check, context: z.RefinementCtx): void {
  const refuse = refuser(context);
  if (check.table !== undefined) {
    if ('expect' in check) refuse(msg('expect_needs_query'), 'expect');
    else if (tableRulesOf(check).length === 0) refuse(msg('table_needs_rule'), 'table');
  } else if (check.query ?? check.file) {
    for (const key of [...TABLE_RULES, 'where']) if (key in check) refuse(msg('rule_needs_table'), key);
    if (!('name' in check)) refuse(msg('setting_required'), 'name');
    if (!('expect' in check)) refuse(msg('query_needs_expect'), 'expect');
  }
}

/** One thing that is measured. A table's check has one for each of its rules. */
export interface Measurement {
  name: string;
  severity: CheckSeverity;
  check: Check;
  rule?: TableRule;
}

export function measurementsOf(check: Check): Measurement[] {
  const { name: own, table, severity = 'error' } = check;
  if (table === undefined) return [{ name: own ?? '', severity, check }];
  const rules = tableRulesOf(check);
  const nameOf = (rule: TableRule): string => {
    if (own !== undefined) return rules.length > 1 ? `${own}: ${rule}` : own;
    const columns = rule === 'min_rows' ? '' : ` (${check[rule]!.join(', ')})`;
    return Array.from(`${table}: ${rule}${columns}`).slice(0, MAX_NAME_LENGTH).join('');
  };
  return rules.map((rule) => ({ name: nameOf(rule), severity, check, rule }));
}

function checkNames(all: Check[], context: z.RefinementCtx): void {
  const seen = new Set<string>();
  for (const [index, check] of all.entries()) {
    for (const { name: own } of measurementsOf(check)) {
      if (own && seen.has(own)) refuser(context)(msg('check_name_taken', { name: own }), index, 'name');
      seen.add(own);
    }
  }
}

function textsOfCheck(check: Check, index: number): TaskText[] {
  const texts: TaskText[] = [
    { path: ['query'], language: 'sql', text: check.query },
    { path: ['file'], language: 'sql', file: check.file },
    { path: ['where'], language: 'sql', text: check.where },
    { path: ['expect'], language: 'request', text: check.expect },
    { path: ['table'], language: 'request', text: check.table },
    ...(['not_null', 'unique'] as const).flatMap((rule) =>
      (check[rule] ?? []).map((text, at): TaskText => ({ path: [rule, at], language: 'request', text })),
    ),
  ];
  return texts.map((text) => ({ ...text, path: [index, ...text.path] }));
}

/** Any task with code may have checks too. This is the type of one that has nothing else. */
export const checks = defineTaskType({
  schema: list(
    fields.superRefine(exactlyOne(['query', 'file', 'table'])).superRefine(checkParts),
    MAX_CHECKS,
  ).superRefine(checkNames),
  description: 'Checks of the data, made after any code',
  starter: [{ connection: '', table: '', min_rows: 1 }],
  syntax: 'sql',
  reads: 'named_files',
  paramsLanguage: 'request',
  texts: (all) => all.flatMap(textsOfCheck),
  marksTaskFile: {
    inValue: (value) =>
      [value].flat().some((check) => isMap(check) && ('expect' in check || 'table' in check)),
    inText: /[\s{,](expect|not_null|unique|min_rows) *[:：]/,
  },
});
