// The statements that make, change, rename and drop tables and views.
import type { Amendment, Name } from '../effects';
import { Changes } from './changes';
import { unquoted, words } from './cursor';

const RELATIONS = words('table tables view dictionary');
const ROUTINES = words('procedure function trigger event macro');
const OTHER_OBJECTS = words(`database schema index user role sequence server tablespace catalog policy quota
  profile collection branch resource workload`);
/** Among a table's options, these mean that a semicolon is missing. */
const STATEMENTS = words('insert create drop alter truncate');
const PARTITION_CHANGES = words('add drop truncate attach detach replace move exchange fetch');
const NOT_BLOCKS = words('if loop while repeat');

export class Definitions extends Changes {
  /** Passes words such as `OR REPLACE` and `DEFINER = x`, up to the kind of the object. */
  private kind(): { kind: string; isTemporary: boolean } {
    const { cursor } = this;
    let isTemporary = false;
    cursor.skipUntil(() => {
      isTemporary ||= cursor.at('temporary');
      const isValue = /^[=@]$/.test(cursor.peek(-1).key);
      return !isValue && [RELATIONS, ROUTINES, OTHER_OBJECTS].some((kinds) => kinds.has(cursor.key));
    });
    if (cursor.at(';')) cursor.fail();
    return { kind: cursor.next().key, isTemporary };
  }

  protected create(): void {
    const { cursor } = this;
    const { kind, isTemporary } = this.kind();
    if (ROUTINES.has(kind)) return this.skipRoutine();
    if (!RELATIONS.has(kind)) return cursor.skipUntil();
    const ifNotExists = cursor.take('if', 'not', 'exists');
    const table = this.tableName();
    const hasRows = this.definition(kind);
    this.afterwards.push(() => this.effects.create(table, { isTemporary, ifNotExists, hasRows }));
  }

  /** Goes through the columns and options to the query, and says whether there is one. */
  private definition(kind: string): boolean {
    const { cursor } = this;
    while (!cursor.at(';')) {
      const hasAs = cursor.peek(-1).key !== 'stored' && cursor.take('as');
      const isWith = cursor.at('with', 'recursive') || (cursor.at('with') && cursor.peek(2).key === 'as');
      if (hasAs || cursor.at('(') ? this.atBracketedQuery() : cursor.at('select') || isWith) {
        this.query();
        // Such as WITH NO DATA, WITH CHECK OPTION and a comment.
        if (cursor.at('with') || cursor.at('comment')) cursor.skipUntil();
        return true;
      }
      if (hasAs && !this.isClickHouse) cursor.fail();
      else if (hasAs && cursor.peek(1).key === '(') this.tableFunction();
      else if (hasAs || cursor.take('like')) this.effects.read(this.tableName());
      else if (
        this.isClickHouse &&
        kind === 'view' &&
        !/^(disk|volume)$/.test(cursor.peek(1).key) &&
        cursor.take('to')
      )
        this.write(this.tableName());
      else if (this.isClickHouse && cursor.at('source', '(', 'clickhouse', '(')) this.dictionarySource();
      else this.option();
    }
    if (kind === 'view') cursor.fail();
    return kind === 'dictionary';
  }

  private option(): void {
    const { cursor } = this;
    if (STATEMENTS.has(cursor.key)) cursor.fail();
    if (this.isClickHouse && cursor.at('distributed', '(')) this.readAfterCluster(cursor.peek().text, 2);
    if (this.isClickHouse && cursor.at('merge', '(')) this.effects.hide(cursor.peek().text);
    if (!cursor.at('(')) return cursor.skip();
    cursor.inBrackets(() => {
      if (/^[(,]$/.test(cursor.peek(-1).key) && cursor.take('like')) this.effects.read(this.tableName());
      else cursor.skip();
    });
  }

  private dictionarySource(): void {
    const { cursor } = this;
    const settings = new Map<string, string>();
    cursor.expect('source', '(', 'clickhouse');
    cursor.inBrackets(() => {
      const [{ key }, value] = [cursor.next(), cursor.peek()];
      settings.set(key, value.kind === 'word' ? value.text : unquoted(value));
      cursor.skip();
      if (cursor.at('(')) cursor.skip();
    });
    cursor.expect(')');
    const [database, table] = [settings.get('db'), settings.get('table')];
    if (table === undefined || settings.has('host')) this.effects.hide('CREATE DICTIONARY');
    else this.effects.read(database === undefined ? [table] : [database, table]);
  }

  /** Defining a routine runs nothing, and its body has semicolons of its own. */
  private skipRoutine(): void {
    const { cursor } = this;
    for (let depth = 0; depth > 0 || !cursor.at(';');) {
      const isField = cursor.peek(-1).key === '.';
      const { key } = cursor.next();
      if (isField) continue;
      if (key === 'begin' || key === 'case') depth++;
      if (key === 'end' && !cursor.takeOne(NOT_BLOCKS)) {
        cursor.take('case');
        depth--;
      }
    }
  }

  protected drop(): void {
    const { cursor } = this;
    const { kind, isTemporary } = this.kind();
    cursor.take('if', 'exists');
    cursor.take('if', 'empty');
    if (RELATIONS.has(kind)) cursor.list(() => this.effects.drop(this.tableName(), { isTemporary }));
    this.skipOptions();
  }

  private skipOptions(): void {
    this.cursor.skipUntil(() => STATEMENTS.has(this.cursor.key) || this.cursor.at('select'));
  }

  protected truncate(): void {
    const { cursor } = this;
    if (cursor.at('database') || cursor.at('all', 'tables') || cursor.at('tables', 'from')) {
      this.effects.hide('TRUNCATE');
      return cursor.skipUntil();
    }
    cursor.take('temporary');
    cursor.take('table');
    cursor.take('if', 'exists');
    const table = this.tableName();
    this.effects[cursor.at('partition') ? 'write' : 'empty'](table);
    this.skipOptions();
  }

  protected rename(): void {
    const { cursor } = this;
    if (cursor.at('database')) this.effects.hide('RENAME DATABASE');
    if (!cursor.takeOne(RELATIONS)) return cursor.skipUntil();
    cursor.list(() => {
      cursor.take('if', 'exists');
      const table = this.tableName();
      cursor.expect('to');
      this.renameTo(table);
    });
    this.onCluster();
  }

  private renameTo(table: Name, staysInSchema = false): void {
    const name = this.tableName();
    this.effects.rename(table, (old) => (staysInSchema ? [...old.slice(0, -name.length), ...name] : name));
  }

  protected exchange(): void {
    const { cursor } = this;
    cursor.next();
    cursor.list(() => {
      const first = this.tableName();
      cursor.expect('and');
      this.effects.exchange(first, this.tableName());
    });
    this.onCluster();
  }

  /** The view's query is elsewhere. As a reader of the view, the script comes after the one that defines it. */
  protected refresh(view: Name): void {
    this.effects.read(view);
    this.write(view);
  }

  protected alter(): void {
    const { cursor } = this;
    const { kind } = this.kind();
    if (ROUTINES.has(kind)) return this.skipRoutine();
    if (!RELATIONS.has(kind)) {
      cursor.skipUntil(() => cursor.at('rename'));
      if (cursor.at('rename') && kind === 'schema') this.effects.hide('ALTER SCHEMA');
      return cursor.skipUntil();
    }
    cursor.take('if', 'exists');
    const table = this.tableName();
    this.onCluster();
    if (kind === 'view' && cursor.at('(')) cursor.skip();
    cursor.list(() => this.alteration(table, kind));
  }

  /** Changes of columns, indexes and settings leave the rows as they are. */
  private alteration(table: Name, kind: string): void {
    const { cursor } = this;
    if (cursor.at('rename') && !/^(column|index|key|constraint)$/.test(cursor.peek(1).key)) {
      cursor.next();
      if (!cursor.take('to')) cursor.take('as');
      return this.renameTo(table, cursor.dialect === 'trino' && kind === 'table');
    }
    if (cursor.take('as') || cursor.take('modify', 'query')) {
      this.write(table);
      this.query();
    } else if (cursor.take('rebuild')) this.refresh(table);
    else if (cursor.at('update') || cursor.at('delete')) {
      this.amend(table, cursor.next().key as Amendment);
      this.passRest();
    } else if (PARTITION_CHANGES.has(cursor.key)) this.partitionChange(table);
    cursor.skipUntil(() => cursor.at(','));
  }

  private partitionChange(table: Name): void {
    const { cursor } = this;
    const { key } = cursor.next();
    if (!cursor.take('if', 'exists')) cursor.take('if', 'not', 'exists');
    if (!cursor.take('partition') && !cursor.take('part')) return;
    cursor.skipUntil(() => cursor.at(',') || cursor.at('from') || cursor.at('table'));
    if (cursor.take('table')) {
      const other = this.tableName();
      this.effects.read(key === 'move' ? table : other);
      this.write(other);
    } else if (key === 'move') return;
    else if (key !== 'fetch' && cursor.take('from')) this.effects.read(this.tableName());
    this.write(table);
  }
}
