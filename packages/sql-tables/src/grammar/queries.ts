// Queries: `WITH`, `SELECT` with its clauses, and what may follow `FROM`.
import type { Name } from '../effects';
import { isMark } from '../filled-text';
import type { SqlDialect } from '../names';
import { words } from './cursor';
import { Expressions } from './expressions';

/** Something after `FROM`. It has no `table` if it is a subquery, a function or a common table expression. */
export interface Source {
  table?: Name;
  alias?: string;
}

const KEYWORDS = `select from where group having order union intersect except join inner left right cross natural
  on using into with as when then else and or not in is for insert update delete create drop alter values table`;
/** Without `AS`, these words are no alias. */
const NOT_ALIASES: Record<Exclude<SqlDialect, 'postgres'>, ReadonlySet<string>> = {
  mysql: words(
    `${KEYWORDS} limit offset fetch window set straight_join use force ignore partition lock returning`,
  ),
  trino: words(`${KEYWORDS} limit offset fetch window set full tablesample match_recognize`),
  hive: words(`${KEYWORDS} limit window set full tablesample lateral sort cluster distribute qualify minus`),
  clickhouse:
    words(`${KEYWORDS} limit offset fetch window full final sample prewhere array global local any all
    asof semi anti paste settings format qualify`),
};
const NOT_TABLES = words('select from where join on as union values set');
const JOIN_KINDS = words(
  'natural inner cross left right full outer global local any all asof semi anti paste',
);
const SET_OPERATORS = words('union intersect except minus');
const QUANTIFIERS = words('all distinct');
const MYSQL_OPTIONS =
  words(`all distinct distinctrow high_priority straight_join sql_small_result sql_big_result
  sql_buffer_result sql_cache sql_no_cache sql_calc_found_rows`);
const CONDITIONS = words('where prewhere having qualify');
const ORDERINGS = words('order sort cluster distribute');
const DIRECTIONS = words('asc desc ascending descending');
const ROW_COUNTS = words('first next row rows only percent');
const ROLLUPS = words('rollup cube totals ties');
const INDEX_HINTS = words('use force ignore');
const FILL_BOUNDS = words('from to step staleness');

export class Queries extends Expressions {
  private scope: ReadonlySet<string> = new Set();
  private readonly notAliases = NOT_ALIASES[this.cursor.dialect as keyof typeof NOT_ALIASES];

  protected atQuery(ahead = 0): boolean {
    const { cursor } = this;
    const { key } = cursor.peek(ahead);
    if (key === 'table') return !this.isClickHouse && cursor.atName(ahead + 1);
    if (key === 'from')
      return (this.isClickHouse || cursor.dialect === 'hive') && cursor.peek(ahead - 2).key !== 'trim';
    return key === 'select' || key === 'with' || (key === 'values' && cursor.dialect !== 'clickhouse');
  }

  protected isCommonTable(name: Name): boolean {
    return name.length === 1 && this.scope.has(this.scopeKey(name[0]!));
  }

  /** MariaDB ignores the case of these names, though not that of tables. */
  private scopeKey(name: string): string {
    return this.cursor.dialect === 'mysql' ? name.toLowerCase() : name;
  }

  protected query(): void {
    this.withCommonTables(() => {
      this.term();
      this.queryTail();
    });
  }

  /** Parses a `WITH`, if one comes next, and then the body that sees its names. */
  protected withCommonTables(body: () => void): void {
    const { cursor } = this;
    const outer = this.scope;
    if (cursor.take('with')) {
      const scope = new Set(outer);
      this.scope = scope;
      const isRecursive = cursor.take('recursive');
      if (
        cursor.dialect === 'trino' &&
        cursor.at('function') &&
        cursor.atName(1) &&
        !cursor.at('function', 'as')
      ) {
        // An inline function holds no query.
        const isWith = (): boolean =>
          cursor.at('with', 'recursive') || (cursor.at('with') && /^(as|\()$/.test(cursor.peek(2).key));
        while (!cursor.at('select') && !isWith()) cursor.next();
        this.withCommonTables(body);
        this.scope = outer;
        return;
      }
      if (this.isClickHouse) for (const name of this.namesAhead()) scope.add(name);
      cursor.list(() => this.commonTable(scope, isRecursive, outer));
    }
    body();
    this.scope = outer;
  }

  /** In ClickHouse, an expression of a `WITH` also sees those that follow it. */
  private namesAhead(): string[] {
    const { cursor } = this;
    return cursor.lookAhead(() => {
      const names: string[] = [];
      while (!/^(select|insert|;|\))$/.test(cursor.key)) {
        if (cursor.atName() && cursor.peek(1).key === 'as' && cursor.peek(2).key === '(')
          names.push(cursor.identifier());
        else cursor.skip();
      }
      return names;
    });
  }

  private commonTable(scope: Set<string>, isRecursive: boolean, outer: ReadonlySet<string>): void {
    const { cursor } = this;
    if (this.isClickHouse && cursor.at('select')) return;
    const isQuery =
      cursor.peek(1).key === 'as' && (cursor.peek(2).key === '(' || cursor.peek(2).key === 'materialized');
    if (this.isClickHouse && !isQuery) {
      this.expression();
      if (cursor.at('as', '(')) cursor.fail();
      return void this.alias();
    }
    const name = this.scopeKey(cursor.identifier());
    if (isRecursive) scope.add(name);
    else if (!outer.has(name)) scope.delete(name);
    if (cursor.at('(')) cursor.skip();
    cursor.expect('as');
    cursor.take('materialized');
    cursor.expect('(');
    this.query();
    cursor.expect(')');
    scope.add(name);
  }

  private term(): void {
    const { cursor } = this;
    if (cursor.take('(')) {
      this.query();
      cursor.expect(')');
    } else if (cursor.at('with')) this.query();
    else if (cursor.take('values')) this.expressions();
    else if (cursor.take('table')) this.readAll([this.table()]);
    else {
      if (this.atQuery() && cursor.take('from')) this.readAll(this.sources());
      this.select();
    }
  }

  protected queryTail(): void {
    const { cursor } = this;
    for (;;) {
      while (this.clause());
      if (!cursor.takeOne(SET_OPERATORS)) return;
      cursor.takeOne(QUANTIFIERS);
      this.term();
    }
  }

  private select(): void {
    const { cursor } = this;
    cursor.expect('select');
    if (cursor.take('distinct', 'on')) this.brackets();
    cursor.takeAll(cursor.dialect === 'mysql' ? MYSQL_OPTIONS : QUANTIFIERS);
    if (cursor.at('top') && /^\d/.test(cursor.peek(1).key)) cursor.take('top', cursor.peek(1).key);
    cursor.list(() => {
      // ClickHouse allows a comma after the last column.
      if (this.isClickHouse && cursor.at('from') && cursor.peek(-1).key === ',') return;
      this.expression();
      // Hive's TRANSFORM(...) USING 'script'.
      if (cursor.dialect === 'hive' && (cursor.at('using') || cursor.at('row', 'format')))
        cursor.skipUntil(() => cursor.at('from') || cursor.at(')'));
      this.alias();
    });
    this.into();
    if (cursor.take('from')) this.readAll(this.sources());
  }

  protected columns(): void {
    this.cursor.list(() => {
      this.expression();
      this.alias();
    });
  }

  /** Variables and files. None of these dialects makes a table this way. */
  private into(): boolean {
    const { cursor } = this;
    if (!cursor.take('into')) return false;
    if (cursor.take('outfile') || cursor.take('dumpfile')) cursor.skipUntil(() => cursor.at('from'));
    else if (cursor.at('@')) this.expressions();
    else cursor.fail();
    return true;
  }

  protected clause(): boolean {
    const { cursor } = this;
    if (cursor.takeOne(CONDITIONS)) this.aliased();
    else if (cursor.take('group', 'by')) this.grouping();
    else if (ORDERINGS.has(cursor.key) && cursor.take(cursor.key, 'by')) cursor.list(() => this.ordering());
    else if (cursor.take('limit')) this.expressions();
    else if (cursor.take('offset') || cursor.take('fetch')) {
      cursor.takeAll(ROW_COUNTS);
      if (!/^(only|rows?)$/.test(cursor.peek(-1).key)) this.expression();
      cursor.takeAll(ROW_COUNTS);
    } else if (cursor.take('window')) {
      cursor.list(() => {
        cursor.identifier();
        cursor.expect('as');
        this.brackets(true);
      });
    } else if (cursor.at('with') && ROLLUPS.has(cursor.peek(1).key)) cursor.take('with', cursor.peek(1).key);
    else if (cursor.take('for', 'update') || cursor.take('for', 'share')) {
      if (cursor.take('of')) cursor.list(() => cursor.name());
      if (!cursor.take('nowait')) cursor.take('skip', 'locked');
    } else if (this.isClickHouse && (cursor.take('settings') || cursor.take('by'))) this.expressions();
    else if (this.isClickHouse && cursor.take('format')) cursor.identifier();
    else if (this.isClickHouse && cursor.take('interpolate')) {
      if (cursor.at('(')) this.brackets();
    } else return cursor.take('lock', 'in', 'share', 'mode') || this.into();
    return true;
  }

  /** ClickHouse lets any expression have an alias. */
  private aliased(): void {
    this.expression();
    if (this.isClickHouse && this.cursor.at('as')) this.alias();
  }

  private grouping(): void {
    const { cursor } = this;
    if (cursor.dialect === 'trino') cursor.takeOne(QUANTIFIERS);
    cursor.list(() => (cursor.take('grouping', 'sets') ? this.brackets() : this.ordering()));
    if (cursor.take('grouping', 'sets')) this.brackets();
  }

  private ordering(): void {
    const { cursor } = this;
    this.aliased();
    cursor.takeOne(DIRECTIONS);
    if (cursor.take('nulls') || cursor.take('collate')) cursor.skip();
    if (cursor.take('with', 'fill')) while (cursor.takeOne(FILL_BOUNDS)) this.expression();
  }

  protected alias(): string | undefined {
    const { cursor } = this;
    const isMarked = cursor.take('as');
    if (!isMarked && (!cursor.atName() || this.notAliases.has(cursor.key))) return undefined;
    // A text names a column in MySQL, and Hive names several at once.
    if (cursor.peek().kind === 'text' || cursor.at('(')) {
      cursor.skip();
      return undefined;
    }
    const alias = cursor.identifier();
    this.aliases.add(alias);
    return alias;
  }

  protected readAll(sources: Source[]): void {
    for (const { table } of sources) if (table) this.effects.read(table);
  }

  /** The tables that are joined, or listed with commas. */
  protected sources(): Source[] {
    const { cursor } = this;
    const sources = this.source();
    for (;;) {
      if (cursor.take(',') || this.takeJoin()) sources.push(...this.source());
      else if (
        cursor.take('array', 'join') ||
        cursor.take('left', 'array', 'join') ||
        cursor.take('inner', 'array', 'join')
      )
        this.columns();
      else if (cursor.take('lateral', 'view')) this.lateralView();
      else if (!cursor.at('on', 'duplicate') && sources.length > 1 && cursor.take('on')) this.expression();
      else if (cursor.at('using', '(') && cursor.next()) cursor.skip();
      else if (this.isClickHouse && cursor.take('using')) cursor.list(() => cursor.identifier());
      else return sources;
    }
  }

  private takeJoin(): boolean {
    const { cursor } = this;
    let ahead = 0;
    while (JOIN_KINDS.has(cursor.peek(ahead).key)) ahead++;
    if (!/^(straight_)?join$/.test(cursor.peek(ahead).key)) return false;
    cursor.takeAll(JOIN_KINDS);
    return Boolean(cursor.next());
  }

  private lateralView(): void {
    const { cursor } = this;
    cursor.take('outer');
    this.operand();
    if (!cursor.at('as')) cursor.identifier();
    if (cursor.take('as')) cursor.list(() => cursor.identifier());
  }

  protected source(): Source[] {
    const { cursor } = this;
    let source: Source = {};
    if (!this.isClickHouse) cursor.take('lateral');
    if (cursor.at('(') && !this.atQuery(1)) {
      cursor.next();
      const joined = this.sources();
      // It may have been the first part of a union.
      this.queryTail();
      cursor.expect(')');
      this.decorate({});
      return joined;
    }
    if (cursor.at('(')) this.term();
    else if (this.atViewWithParameters()) {
      source = this.table();
      this.brackets(true);
    } else if (cursor.atName() && cursor.peek(1).key === '(') this.tableFunction();
    else source = this.table();
    return [this.decorate(source)];
  }

  /** ClickHouse's `view(name = value)`. */
  private atViewWithParameters(): boolean {
    const { cursor } = this;
    const bracket = cursor.peek(1).key === '.' ? 3 : 1;
    return this.isClickHouse && cursor.peek(bracket).key === '(' && cursor.peek(bracket + 2).key === '=';
  }

  protected table(): Source {
    const { cursor } = this;
    const isDual = cursor.dialect === 'mysql' && cursor.at('dual');
    const name = this.tableName();
    return { table: isDual || this.isCommonTable(name) ? undefined : name, alias: name.at(-1) };
  }

  protected tableName(): Name {
    const { cursor } = this;
    if (NOT_TABLES.has(cursor.key) || (cursor.at('table') && !this.isClickHouse)) cursor.fail();
    return cursor.name();
  }

  protected tableFunction(): void {
    const { cursor } = this;
    const { key, text } = cursor.peek();
    if (this.isClickHouse && /^(merge|remote|remotesecure|loop)$/.test(key)) this.effects.hide(text);
    if (this.isClickHouse && key.startsWith('cluster')) this.readAfterCluster(text, 2);
    this.noteCall();
    cursor.next();
    this.brackets(true);
    cursor.take('with', 'ordinality');
  }

  /** For arguments such as `(cluster, database, table)` and `(cluster, database.table)`, which start at `ahead`. */
  protected readAfterCluster(call: string, ahead: number): void {
    const first = this.nameAt(ahead) && this.nameAt(ahead + 2);
    const isHere = this.cursor.peek(ahead + 2).key === 'currentdatabase';
    const hasTable = first?.length === 1 && this.cursor.peek(ahead + 3).key === ',';
    const table = isHere ? this.nameAt(ahead + 6) : hasTable ? this.nameAt(ahead + 4) : [];
    if (table && (first || isHere)) this.effects.read([...(first ?? []), ...table]);
    else this.effects.hide(call);
  }

  /** Passes an alias, and whatever else may follow a table. */
  private decorate(source: Source): Source {
    const { cursor } = this;
    let hasAlias = false;
    for (;;) {
      if (cursor.at('partition', '(') || cursor.at('match_recognize', '(')) {
        cursor.next();
        cursor.skip();
      } else if (cursor.take('tablesample')) {
        if (!cursor.at('(')) cursor.identifier();
        this.brackets();
      } else if (INDEX_HINTS.has(cursor.key) && /^(index|key)$/.test(cursor.peek(1).key)) {
        cursor.skipUntil(() => cursor.at('('));
        cursor.skip();
      } else if (cursor.at('for') && cursor.take('for', cursor.peek(1).key, 'as', 'of')) this.expression();
      else if (this.isClickHouse && cursor.take('sample')) {
        this.expression();
        if (cursor.take('offset')) this.expression();
      } else if (!(this.isClickHouse && cursor.take('final'))) {
        // A placeholder passes for an alias, and may as well be a join.
        if (isMark(cursor.key)) cursor.fail();
        const alias: string | undefined = hasAlias ? undefined : this.alias();
        if (alias === undefined) return source;
        if (cursor.at('(')) cursor.skip();
        [source, hasAlias] = [{ ...source, alias }, true];
      }
    }
  }
}
