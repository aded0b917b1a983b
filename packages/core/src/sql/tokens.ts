import type { DatabaseType } from './databases';

export type Dialect = DatabaseType;

export interface Token {
  kind: 'comment' | 'quoted' | 'code';
  text: string;
  start: number;
  end: number;
}

// What is not closed lasts to the end of the script, which is then read only once.
const COMMENT: Record<Dialect, RegExp> = {
  postgres: /--[^\r\n]*|\/\*/,
  mysql: /(?:--(?!\S)|#)[^\n]*|\/\*(?!M?!)[^]*?(?:\*\/|(?![^]))/,
  trino: /--[^\r\n]*|\/\*[^]*?(?:\*\/|(?![^]))/,
  clickhouse: /(?:--|\/\/|#[ !])[^\n]*|\/\*/,
};
const QUOTED: Record<Dialect, RegExp> = {
  postgres:
    /\b[eE]'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'?|'[^']*(?:''[^']*)*'?|"[^"]*"?|(?<![\w$\x80-\uffff])(?<tag>\$(?!\d)[\w\x80-\uffff]*\$)[^]*?(?:\k<tag>|(?![^]))/,
  // MySQL runs what is in a comment that starts with an exclamation mark.
  mysql:
    /'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'?|"[^"\\]*(?:(?:\\[^]|"")[^"\\]*)*"?|`[^`]*`?|\/\*[^]*?(?:\*\/|(?![^]))/,
  trino: /'[^']*(?:''[^']*)*'?|"[^"]*(?:""[^"]*)*"?|\$\$[^]*?(?:\$\$|(?![^]))/,
  // ClickHouse also takes typographic quotes.
  clickhouse:
    /'[^'\\]*(?:(?:\\[^]|'')[^'\\]*)*'?|"[^"\\]*(?:(?:\\[^]|"")[^"\\]*)*"?|`[^`\\]*(?:(?:\\[^]|``)[^`\\]*)*`?|‘[^’]*’?|“[^”]*”?|(?<![\w$])(?<tag>\$\w*\$)[^]*?(?:\k<tag>|(?![^]))/,
};

/** Finds comments and quoted texts and, outside them, whatever matches `code`. */
export function* tokensOf(sql: string, dialect: Dialect, code: string, from = 0): Generator<Token> {
  const pattern = new RegExp(
    `(?<comment>${COMMENT[dialect].source})|(?<quoted>${QUOTED[dialect].source})|${code}`,
    'gm',
  );
  pattern.lastIndex = from;
  for (let match; (match = pattern.exec(sql));) {
    const { comment, quoted } = match.groups!;
    if (comment === '/*') pattern.lastIndex = endOfNestedComment(sql, pattern.lastIndex);
    const [start, end] = [match.index, pattern.lastIndex];
    yield { kind: comment ? 'comment' : quoted ? 'quoted' : 'code', text: sql.slice(start, end), start, end };
  }
}

function endOfNestedComment(sql: string, from: number): number {
  const marks = Object.assign(/\/\*|\*\//g, { lastIndex: from });
  for (let depth = 1, match; (match = marks.exec(sql));) {
    depth += match[0] === '/*' ? 1 : -1;
    if (depth === 0) return marks.lastIndex;
  }
  return sql.length;
}

/** The first words and signs of a statement, in lower case with one space between. */
export function openingOf(statement: string, dialect: Dialect): string {
  const words: string[] = [];
  for (const { kind, text } of tokensOf(statement, dialect, /\w+|\S/.source)) {
    if (kind !== 'comment' && words.push(kind === 'code' ? text.toLowerCase() : "''") === 8) break;
  }
  return words.join(' ');
}

/** A comment that is never closed is not blank: the server must refuse it, or the statements in it would be skipped. */
export function isBlank(text: string, dialect: Dialect): boolean {
  for (const token of tokensOf(`${text}\n;`, dialect, /\S/.source)) {
    if (token.kind !== 'comment') return token.start > text.length;
  }
  return false;
}
