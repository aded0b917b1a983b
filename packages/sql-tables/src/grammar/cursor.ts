import { splitScript } from '@daywheel/core/sql/split';
import { tokensOf } from '@daywheel/core/sql/tokens';
import { type Name, Unparsed } from '../effects';
import { folded, type SqlDialect } from '../names';

export interface Token {
  kind: 'word' | 'quoted' | 'text' | 'sign' | 'end';
  /** A word in lower case, or a sign. It is empty in quotes, so that nothing there passes for a keyword. */
  key: string;
  text: string;
  start: number;
}

/** A word is of letters of any script, without Unicode's spaces and quotation marks. */
const CODE = /([\w$\xa1-\u1fff\u2070-\u2fff\u3001-\ufefe\uff00-\uffff]+)|\S/g;
/** What can make a statement end elsewhere than at a semicolon, or hold rows that are not SQL. */
const NEEDS_SPLITTING: Partial<Record<SqlDialect, RegExp>> = {
  mysql: /\bdelimiter\b/i,
  clickhouse: /\bformat\s/i,
};
const CLOSING: Record<string, string> = { '(': ')', '[': ']', '{': '}', '‘': '’', '“': '”' };

export const words = (list: string): ReadonlySet<string> => new Set(list.split(/\s+/));

export function isOpening({ key }: Token): boolean {
  return key === '(' || key === '[' || key === '{';
}

function addCode(tokens: Token[], code: string, offset: number): void {
  for (let match; (match = CODE.exec(code));) {
    const text = match[0];
    tokens.push({
      kind: match[1] ? 'word' : 'sign',
      key: text.toLowerCase(),
      text,
      start: offset + match.index,
    });
  }
}

function addTokens(tokens: Token[], sql: string, offset: number, dialect: SqlDialect): void {
  let position = 0;
  // Hive has ClickHouse's quotes and comments. The code between them is cut here, which is several times as fast.
  for (const { kind, text, start: at, end } of tokensOf(
    sql,
    dialect === 'hive' ? 'clickhouse' : dialect,
    '(?!)',
  )) {
    const [first, start] = [text[0]!, offset + at];
    addCode(tokens, sql.slice(position, at), offset + position);
    position = end;
    if (text.startsWith('/*')) {
      if (!text.endsWith('*/')) throw new Unparsed(start);
      // MySQL runs what is in such a comment.
      const opening = kind === 'quoted' ? /^\/\*M?!\d*/.exec(text)?.[0].length : undefined;
      if (opening) addTokens(tokens, text.slice(opening, -2), start + opening, dialect);
    } else if (kind === 'quoted') {
      if (text.length < 2 || !text.endsWith(CLOSING[first] ?? first)) throw new Unparsed(start);
      tokens.push({ kind: '`"“'.includes(first) ? 'quoted' : 'text', key: '', text, start });
    }
  }
  addCode(tokens, sql.slice(position), offset + position);
}

/** A script's tokens, and the place that has been reached in them. Each statement ends with a semicolon. */
export class Cursor {
  private readonly tokens: Token[] = [];
  private position = 0;

  constructor(
    script: string,
    readonly dialect: SqlDialect,
  ) {
    let offset = 0;
    const pieces =
      dialect !== 'hive' && NEEDS_SPLITTING[dialect]?.test(script)
        ? splitScript(script, dialect)
        : [{ text: script, dataAt: undefined }];
    for (const { text, dataAt } of pieces) {
      offset = script.indexOf(text, offset);
      addTokens(this.tokens, text.slice(0, dataAt), offset, dialect);
      offset += text.length;
      this.tokens.push({ kind: 'sign', key: ';', text: ';', start: offset });
    }
    this.tokens.push({ kind: 'end', key: ';', text: '', start: script.length });
  }

  peek(ahead = 0): Token {
    return this.tokens[this.position + ahead] ?? this.tokens.at(-1)!;
  }

  get key(): string {
    return this.peek().key;
  }

  next(): Token {
    if (this.peek().kind === 'end') this.fail();
    return this.tokens[this.position++]!;
  }

  /** Whether these words come next, in this order. */
  at(...keys: string[]): boolean {
    for (let ahead = 0; ahead < keys.length; ahead++) if (this.peek(ahead).key !== keys[ahead]) return false;
    return true;
  }

  take(...keys: string[]): boolean {
    const isThere = this.at(...keys);
    if (isThere) this.position += keys.length;
    return isThere;
  }

  takeOne(keys: ReadonlySet<string>): boolean {
    return keys.has(this.key) && this.take(this.key);
  }

  takeAll(keys: ReadonlySet<string>): void {
    while (this.takeOne(keys));
  }

  expect(...keys: string[]): void {
    for (const key of keys) if (!this.take(key)) this.fail();
  }

  fail(): never {
    throw new Unparsed(this.peek().start);
  }

  /** Reads on, and then comes back. */
  lookAhead<T>(read: () => T): T {
    const { position } = this;
    const result = read();
    this.position = position;
    return result;
  }

  list(item: () => unknown): void {
    do item();
    while (this.take(','));
  }

  atName(ahead = 0): boolean {
    const { kind } = this.peek(ahead);
    return kind === 'word' || kind === 'quoted';
  }

  identifier(): string {
    if (!this.atName()) this.fail();
    const token = this.next();
    return folded(token.kind === 'word' ? token.text : unquoted(token), true, this.dialect);
  }

  name(): Name {
    const parts = [this.identifier()];
    while (this.at('.') && this.atName(1) && this.next()) parts.push(this.identifier());
    // Hive takes `database.table` in one pair of quotes.
    return this.dialect === 'hive' ? parts.flatMap((part) => part.split('.')) : parts;
  }

  /** Opens the bracket that comes next, and calls `step` until it closes. */
  inBrackets(step: () => unknown): void {
    if (!isOpening(this.peek())) this.fail();
    const closing = CLOSING[this.next().key]!;
    while (!this.take(closing)) step();
  }

  /** Passes one token, or a pair of brackets with all that is in it. */
  skip(): void {
    if (isOpening(this.peek())) this.inBrackets(() => this.skip());
    else if (this.key !== '' && ';)]}'.includes(this.key)) this.fail();
    else this.next();
  }

  skipUntil(isThere: () => boolean = () => false): void {
    while (!this.at(';') && !isThere()) this.skip();
  }
}

export function unquoted({ text }: Token): string {
  return text.slice(1, -1).replaceAll(text[0]!.repeat(2), text[0]!);
}
