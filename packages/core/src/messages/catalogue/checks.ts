import { counted } from '../../counted';
import { type Area, withParams } from '../entry';

export const checks = {
  task_type_checks: { en: 'Checks', zh: '数据校验' },
  task_type_checks_hint: { en: 'Only checks data, and runs no code', zh: '只校验数据，不运行代码' },

  expect_unreadable: withParams(
    (p: { text: string }) =>
      `"${p.text}" is not an expectation. Write no_rows, true, a comparison with a number such as '> 0', 'between 900 and 1100', or 'within 20% of previous'.`,
    (p) =>
      `“${p.text}”不是有效的预期。请写 no_rows、true、与数字的比较（如 '> 0'）、'between 900 and 1100' 或 'within 20% of previous'。`,
  ),
  expect_bounds_reversed: withParams(
    (p: { text: string }) => `No number is ${p.text}. Write the lower bound first.`,
    (p) => `没有数字能满足“${p.text}”，请先写下限。`,
  ),
  expect_needs_query: {
    en: 'Only a query has an expect. A table has not_null, unique or min_rows.',
    zh: '只有查询才有 expect。表的规则是 not_null、unique 或 min_rows。',
  },
  query_needs_expect: {
    en: "Say what the query should give, such as no_rows or '> 0'.",
    zh: "请写明查询的预期结果，如 no_rows 或 '> 0'。",
  },
  table_needs_rule: {
    en: 'Say what to check in it: not_null, unique or min_rows.',
    zh: '请写明校验规则：not_null、unique 或 min_rows。',
  },
  rule_needs_table: {
    en: 'This goes with a table, and not with a query.',
    zh: '此项用于表，不能用于查询。',
  },
  not_sql_name: withParams(
    (p: { text: string }) =>
      `"${p.text}" is not the name of a table or a column. Put a name with spaces or signs in double quotes.`,
    (p) => `“${p.text}”不是表名或列名。含有空格或符号的名称请加双引号。`,
  ),
  check_name_taken: withParams(
    (p: { name: string }) => `Another check is called "${p.name}". Give this one a name of its own.`,
    (p) => `已有名为“${p.name}”的校验，请另起一个名称。`,
  ),
  check_needs_connection: {
    en: 'The task has no SQL connection of its own, so name the one to check on.',
    zh: '该任务没有自己的 SQL 连接，请指定校验所用的连接。',
  },
  checks_empty: {
    en: 'A task with no code needs at least one check.',
    zh: '没有代码的任务至少需要一项校验。',
  },

  check_failed: withParams(
    (p: { name: string; cause: string }) => `The check "${p.name}" failed: ${p.cause}`,
    (p) => `校验“${p.name}”未通过：${p.cause}`,
  ),
  check_broken: withParams(
    (p: { name: string; cause: string }) => `The check "${p.name}" could not be made: ${p.cause}`,
    (p) => `校验“${p.name}”无法进行：${p.cause}`,
  ),
  check_found_rows: withParams(
    (p: { count: number }) => `It found ${counted(p.count, 'offending row')}.`,
    (p) => `发现 ${p.count} 行问题数据。`,
  ),
  check_found_repeats: withParams(
    (p: { count: number }) => `It found ${counted(p.count, 'repeated key')}.`,
    (p) => `发现 ${p.count} 个重复的键。`,
  ),
  check_measured: withParams(
    (p: { value: string; expected: string }) => `It measured ${p.value}, and expects ${p.expected}.`,
    (p) => `实测值为 ${p.value}，预期为 ${p.expected}。`,
  ),
  check_needs_number: withParams(
    (p: { source: string; value: string }) => `${p.source} gave "${p.value}", which is not a number.`,
    (p) => `${p.source}的值为“${p.value}”，不是数字。`,
  ),
  the_query: { en: 'The query', zh: '查询' },
  more_checks_failed: withParams(
    (p: { count: number }) => `${counted(p.count, 'other check')} did not pass.`,
    (p) => `另有 ${p.count} 项校验未通过。`,
  ),
  reason_check: { en: 'Check failed', zh: '校验未通过' },
  ended_check: { en: 'failed a check', zh: '未通过数据校验' },
  alert_check: withParams(
    (p: { subject: string }) => `${p.subject} has a warning from its checks`,
    (p) => `${p.subject}的数据校验有警告`,
  ),
  check_result_passed: { en: 'Passed', zh: '通过' },
  check_result_failed: { en: 'Failed', zh: '未通过' },
  check_result_warned: { en: 'Warning', zh: '警告' },
  check_result_broken: { en: 'Could not be made', zh: '无法进行' },
  checks_of_earlier_run: withParams(
    (p: { attempt: number }) =>
      `These are from attempt ${p.attempt}. The instance has not been checked since.`,
    (p) => `以下是第 ${p.attempt} 次执行的结果，此后尚未重新校验。`,
  ),
  task_has_no_checks: withParams(
    (p: { task: string }) => `${p.task} has no checks.`,
    (p) => `${p.task} 没有数据校验。`,
  ),
} satisfies Area;
