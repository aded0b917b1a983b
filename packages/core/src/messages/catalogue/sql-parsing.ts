import { type Area, withParams } from '../entry';

export const sqlParsing = {
  sql_not_parsed: withParams(
    (p: { line: number }) => `The SQL cannot be parsed at line ${p.line}.`,
    (p) => `无法解析第 ${p.line} 行的 SQL。`,
  ),
  sql_not_parsed_near: withParams(
    (p: { line: number; near: string }) => `The SQL cannot be parsed at line ${p.line}, near "${p.near}".`,
    (p) => `无法解析第 ${p.line} 行“${p.near}”附近的 SQL。`,
  ),
  sql_hides_tables: withParams(
    (p: { line: number; statement: string }) =>
      `${p.statement} at line ${p.line} does not say which tables it uses.`,
    (p) => `第 ${p.line} 行的 ${p.statement} 没有写明用到哪些表。`,
  ),
  sql_name_varies: withParams(
    (p: { line: number }) =>
      `The statement at line ${p.line} has a table or schema whose whole name is filled in at run time.`,
    (p) => `第 ${p.line} 行的语句中，有表或模式的整个名称要到运行时才填入。`,
  ),
  sql_too_large: {
    en: 'The SQL is too long or too deeply nested to be parsed.',
    zh: 'SQL 过长或嵌套过深，无法解析。',
  },
  sql_too_slow: { en: 'The SQL took too long to parse.', zh: '解析 SQL 用时过长。' },
} satisfies Area;
