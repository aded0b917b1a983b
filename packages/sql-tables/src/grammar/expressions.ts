// Expressions. Only their extent and their subqueries matter, so operators have no precedence here.
import type { Effects, Name } from '../effects';
import { isMark } from '../filled-text';
import { type Cursor, isOpening, unquoted, words } from './cursor';

/** No expression starts with these, in any dialect. */
const RESERVED = words('select from where having union intersect join on when then else as and or into');
const PREFIXES = words('- + ~ ! @ : not');
const SIGNS = words('+ - * / % = < > ! | & ^ ~ :');
const OPERATORS = words('and or xor div mod like ilike rlike regexp between escape');
const NEGATED = words('like ilike rlike regexp between in');
const UNIT = /^(sql_tsi_)?((nano|micro|milli)?second|minute|hour|day|week|month|quarter|year)(s|_\w+)?$/;
const TYPED = words('date time timestamp');
const COLUMN_CHANGES = words('apply except replace');
/** ClickHouse's functions whose first argument names a dictionary or a table. */
const LOOKUP = /^(dict(get\w*|has|isin|ionary)|joinget(ornull)?)$/;

export abstract class Expressions {
  /** What follows ClickHouse's `IN` without brackets is a table, unless it turns out to be an alias. */
  protected readonly perhapsTables: Name[] = [];
  protected readonly aliases = new Set<string>();
  protected readonly isClickHouse: boolean;

  constructor(
    protected readonly cursor: Cursor,
    protected readonly effects: Effects,
  ) {
    this.isClickHouse = cursor.dialect === 'clickhouse';
  }

  protected abstract query(): void;
  protected abstract atQuery(ahead?: number): boolean;
  protected abstract isCommonTable(name: Name): boolean;

  protected expression(): void {
    do this.operand();
    while (this.operator());
  }

  protected expressions(): void {
    this.cursor.list(() => this.expression());
  }

  /**
   * Each function has words of its own between its arguments, as in `TRIM(BOTH a FROM b)`. So they are passed
   * a token at a time, and whatever can name a table among them is parsed.
   */
  protected brackets(isCall = false): void {
    const { cursor } = this;
    const first = cursor.peek(1);
    cursor.inBrackets(() => {
      if (cursor.peek() === first && this.atQuery()) this.query();
      // Outside a call, this is a subquery whose SELECT is misspelt.
      else if (cursor.at('from') && !isCall && cursor.peek(-1).key !== 'distinct') cursor.fail();
      else this.passToken();
    });
  }

  protected passToken(): void {
    const { cursor } = this;
    const before = cursor.peek(-1);
    if (isOpening(cursor.peek())) this.brackets(before.kind === 'word' && !/^(in|exists)$/.test(before.key));
    else if (before.key === '.') cursor.skip();
    else if (cursor.at('select')) this.query();
    else if (cursor.take('in')) this.tableAfterIn();
    else if (cursor.take('as')) this.aliases.add(cursor.peek().text);
    else {
      this.noteCall();
      cursor.skip();
    }
  }

  /** A table that is named in an argument, in quotes or not. */
  protected nameAt(ahead: number): Name | undefined {
    const [first, second, third, fourth] = [0, 1, 2, 3].map((step) => this.cursor.peek(ahead + step));
    const parts = [first!, ...(second!.key === '.' ? [third!] : [])];
    if (!/^[,)]$/.test((parts.length === 1 ? second : fourth)!.key)) return undefined;
    if (first!.kind === 'text') return unquoted(first!).split('.');
    return parts.map((part) => (part.kind === 'word' ? part.text : unquoted(part)));
  }

  /** Notes the table of a call that comes next, and passes nothing. */
  protected noteCall(): void {
    const { cursor } = this;
    if (cursor.peek(1).key !== '(') return;
    const isTableArgument = cursor.dialect === 'trino' && cursor.at('table');
    if (!isTableArgument && !(this.isClickHouse && LOOKUP.test(cursor.key))) return;
    const name = isTableArgument ? this.trinoArgument() : this.nameAt(2);
    if (name && !this.isCommonTable(name)) this.effects.read(name);
    if (!name && !isTableArgument) this.effects.hide(cursor.peek().text);
  }

  /** The table in `TABLE(a.b)`. `TABLE(catalog.system.query(...))` hands a text to another database. */
  private trinoArgument(): Name | undefined {
    const name: Name = [];
    for (let ahead = 2; this.cursor.atName(ahead); ahead += 2) {
      const part = this.cursor.peek(ahead);
      name.push((part.kind === 'word' ? part.text : unquoted(part)).toLowerCase());
      const after = this.cursor.peek(ahead + 1).key;
      if (after === ')') return name;
      if (after === '(' && /^(query|raw_query|procedure)$/.test(part.key)) this.effects.hide(part.text);
      if (after !== '.') break;
    }
    return undefined;
  }

  private tableAfterIn(): boolean {
    const { cursor } = this;
    if (!this.isClickHouse || !cursor.atName() || cursor.peek(1).key === '(') return false;
    // `POSITION(a IN b)` and `UPDATE ... IN PARTITION` compare with no table.
    if (cursor.at('partition') || cursor.peek(-4).key === 'position' || isMark(cursor.key)) return false;
    const name = cursor.name();
    if (!this.isCommonTable(name)) this.perhapsTables.push(name);
    return true;
  }

  protected operand(): void {
    const { cursor } = this;
    cursor.takeAll(PREFIXES);
    if (cursor.dialect === 'mysql') cursor.take('binary');
    const token = cursor.peek();
    if (cursor.peek(-1).key === '@') cursor.skip();
    else if (isOpening(token)) this.brackets();
    else if (cursor.take('case')) this.cases();
    else if (cursor.at('interval') && this.startsValue(1)) this.interval();
    else if (
      !cursor.take('*') &&
      !cursor.take('?') &&
      !cursor.take('next', 'value', 'for', cursor.peek(3).key)
    )
      this.atom();
    while (this.suffix());
  }

  private startsValue(ahead: number): boolean {
    const token = this.cursor.peek(ahead);
    if (token.kind === 'sign') return /^[-+(@?]$/.test(token.key);
    return (
      !RESERVED.has(token.key) && !/^(is|in|not|desc|asc|end|between|order|group|limit)$/.test(token.key)
    );
  }

  /** A name, a number or a text, which may have its type before it. */
  private atom(): void {
    const { cursor } = this;
    if (/^\d/.test(cursor.peek(1).key)) cursor.take('.');
    const { kind, key } = cursor.peek();
    const isLogicalCall = this.isClickHouse && (cursor.at('and', '(') || cursor.at('or', '('));
    if (kind === 'sign' || kind === 'end' || (RESERVED.has(key) && !isLogicalCall)) cursor.fail();
    this.noteCall();
    cursor.next();
    if (key === 'double') cursor.take('precision');
    if (TYPED.has(key) && (cursor.peek().kind === 'quoted' || isMark(cursor.key))) cursor.next();
    while (cursor.peek().kind === 'text') cursor.next();
    // A number may end with its point, and what follows is then no field.
    if (/^\d+$/.test(key) && cursor.at('.') && cursor.peek(1).start > cursor.peek().start + 1) cursor.next();
  }

  private cases(): void {
    const { cursor } = this;
    if (!cursor.at('when')) this.expression();
    do {
      cursor.expect('when');
      this.expression();
      cursor.expect('then');
      this.expression();
    } while (cursor.at('when'));
    if (cursor.take('else')) this.expression();
    cursor.expect('end');
  }

  private interval(): void {
    const { cursor } = this;
    cursor.next();
    this.expression();
    while (UNIT.test(cursor.key) || (cursor.at('to') && UNIT.test(cursor.peek(1).key))) cursor.next();
  }

  private suffix(): boolean {
    const { cursor } = this;
    switch (cursor.key) {
      case '.':
        cursor.next();
        // As in ClickHouse's `json.a.:Int64`.
        if (this.isClickHouse && !cursor.take(':')) cursor.take('^');
        if (!cursor.take('*')) cursor.identifier();
        return true;
      case '(':
      case '[':
        this.brackets(true);
        return true;
      case 'over':
        cursor.next();
        return cursor.at('(') || Boolean(cursor.identifier());
      case 'filter':
      case 'against':
        return cursor.peek(1).key === '(' && cursor.take(cursor.key);
      case 'within':
        return cursor.take('within', 'group');
      case 'ignore':
      case 'respect':
        return cursor.take(cursor.key, 'nulls');
      case 'at':
        return cursor.take('at', 'local');
      case 'global':
      case 'not':
      case 'in':
        return this.membership();
      default:
        return this.isClickHouse && COLUMN_CHANGES.has(cursor.key) && this.columnChange();
    }
  }

  private membership(): boolean {
    const { cursor } = this;
    const forms = [['in'], ['not', 'in'], ['global', 'in'], ['global', 'not', 'in']];
    if (!forms.some((form) => cursor.take(...form))) return false;
    if (cursor.at('(')) this.brackets();
    else if (!this.isClickHouse && !isMark(cursor.key)) cursor.fail();
    else if (!this.tableAfterIn()) this.operand();
    return true;
  }

  /** As in `SELECT * EXCEPT (id)`. */
  private columnChange(): boolean {
    const { cursor } = this;
    const isOfColumns = /^[*)]$/.test(cursor.peek(-1).key);
    if (!isOfColumns || this.atQuery(1) || /^(all|distinct)$/.test(cursor.peek(1).key)) return false;
    cursor.next();
    cursor.take('strict');
    this.passToken();
    return true;
  }

  private operator(): boolean {
    const { cursor } = this;
    if (cursor.peek().kind === 'sign') {
      if (!cursor.takeOne(SIGNS)) return this.isClickHouse && cursor.take('?');
      // The rest of an operator such as `<=>` or `->>`.
      while (cursor.peek().start === cursor.peek(-1).start + 1 && cursor.takeOne(SIGNS));
      return true;
    }
    if (cursor.take('is')) {
      cursor.take('not');
      cursor.take('distinct', 'from');
      return true;
    }
    if (cursor.at('not') && NEGATED.has(cursor.peek(1).key)) cursor.next();
    return (
      cursor.takeOne(OPERATORS) ||
      cursor.take('collate') ||
      cursor.take('at', 'time', 'zone') ||
      cursor.take('member', 'of') ||
      cursor.take('sounds', 'like')
    );
  }
}
