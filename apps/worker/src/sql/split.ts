export type Dialect = 'postgres' | 'mysql';

/** Quoted text and comments, in which nothing ends a statement. */
export const QUOTED: Record<Dialect, string> = {
  postgres:
    /\b[eE]'(?:\\[^]|''|[^'\\])*'|'(?:''|[^'])*'|"[^"]*"|(?<![\w$])(?<tag>\$(?:[A-Za-z_]\w*)?\$)[^]*?\k<tag>|--.*|\/\*(?:\/\*[^]*?\*\/|[^])*?\*\//
      .source,
  mysql: /'(?:\\[^]|''|[^'\\])*'|"(?:\\[^]|""|[^"\\])*"|`[^`]*`|(?:--(?=\s)|#).*|\/\*[^]*?\*\//.source,
};

const DELIMITER_LINE = /^[ \t]*delimiter[ \t]+(?<next>\S+)[ \t]*$/.source;

export interface Piece {
  text: string;
  /** Only a piece that a semicolon ended can be sent together with the next. */
  end: string;
}

/** Cuts a script at the ends of its statements, which for MySQL a `DELIMITER` line may change. */
export function* splitScript(script: string, dialect: Dialect): Generator<Piece> {
  let tokens = tokensFor(dialect, ';');
  let start = 0;
  for (let match; (match = tokens.exec(script));) {
    const { next, end } = match.groups!;
    const text = script.slice(start, match.index);
    // In the middle of a statement, the word is the name of a column.
    if (end === undefined && (next === undefined || !isBlank(text, dialect))) continue;
    yield { text, end: end ?? '' };
    start = tokens.lastIndex;
    if (next) tokens = Object.assign(tokensFor(dialect, next), { lastIndex: start });
  }
  yield { text: script.slice(start), end: '' };
}

/** MySQL runs what is in a comment that starts with an exclamation mark. */
export function isBlank(text: string, dialect: Dialect): boolean {
  const kept = (token: string): string => (/^(--|#|\/\*(?!M?!))/.test(token) ? '' : token);
  return text.replace(new RegExp(QUOTED[dialect], 'g'), kept).trim() === '';
}

function tokensFor(dialect: Dialect, delimiter: string): RegExp {
  const end = `(?<end>${delimiter.replace(/\W/g, '\\$&')})`;
  return dialect === 'mysql'
    ? new RegExp(`${DELIMITER_LINE}|${end}|${QUOTED.mysql}`, 'gim')
    : new RegExp(`${end}|${QUOTED.postgres}`, 'g');
}
