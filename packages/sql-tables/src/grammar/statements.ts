// A recursive-descent parser for MySQL, Trino, ClickHouse and Hive. It builds no tree, and reports tables as it goes.
// A statement that it does not know is an error, and so is any token that is left over.
import type { Effects } from '../effects';
import { Cursor, words } from './cursor';
import { Definitions } from './definitions';

/** These neither read nor write rows. */
const UPKEEP =
  words(`analyze optimize check checksum repair flush lock unlock grant revoke deny comment show describe
  desc exists start commit rollback savepoint release deallocate reset kill add xa detach attach undrop`);

export function follow(text: string, effects: Effects): void {
  new Statements(new Cursor(text, effects.dialect), effects).script();
}

class Statements extends Definitions {
  script(): void {
    const { cursor, effects } = this;
    while (cursor.peek().kind !== 'end') {
      if (cursor.take(';')) continue;
      effects.index = cursor.peek().start;
      this.statement();
      cursor.expect(';');
      for (const name of this.perhapsTables.splice(0))
        if (!this.aliases.has(String(name))) effects.read(name);
      for (const write of this.afterwards.splice(0)) write();
      this.aliases.clear();
    }
  }

  private statement(): void {
    const { cursor } = this;
    const { key } = cursor.peek();
    if (this.isClickHouse && cursor.take('replace')) return this.create();
    const parse = this.byFirstWord.get(key) ?? (UPKEEP.has(key) ? () => cursor.skipUntil() : undefined);
    if (!parse) return this.queryOrChange();
    cursor.next();
    parse();
  }

  private readonly byFirstWord = new Map<string, () => unknown>(
    Object.entries({
      create: () => this.create(),
      alter: () => this.alter(),
      drop: () => this.drop(),
      truncate: () => this.truncate(),
      rename: () => this.rename(),
      exchange: () => this.exchange(),
      load: () => this.load(),
      use: () => this.use(),
      set: () => this.set(),
      do: () => this.expressions(),
      begin: () => this.cursor.take('work') || this.cursor.take('transaction'),
      explain: () => (this.cursor.take('analyze') ? this.analysed() : this.cursor.skipUntil()),
      system: () => this.system(),
      refresh: () => {
        this.cursor.expect('materialized', 'view');
        this.refresh(this.tableName());
      },
      // Hive takes in the partitions that have been put in a table's folder.
      msck: () => {
        this.cursor.take('repair');
        this.cursor.expect('table');
        this.write(this.tableName());
        this.cursor.skipUntil();
      },
      prepare: () => this.cursor.skipUntil(),
      execute: () => this.hidden('EXECUTE'),
      call: () => this.hidden('CALL'),
    }),
  );

  private hidden(statement: string): void {
    this.effects.hide(statement);
    this.passRest();
  }

  private analysed(): void {
    this.cursor.take('verbose');
    this.statement();
  }

  private use(): void {
    const name = this.cursor.name();
    this.effects.use(name.slice(-1), name.at(-2));
  }

  private set(): void {
    const { cursor } = this;
    // MariaDB's SET STATEMENT ... FOR runs the statement that follows.
    if (!cursor.take('statement')) return cursor.dialect === 'mysql' ? this.passRest() : cursor.skipUntil();
    this.expressions();
    cursor.expect('for');
    this.statement();
  }

  private system(): void {
    const { cursor } = this;
    if (cursor.take('refresh', 'view') || cursor.take('reload', 'dictionary')) {
      this.onCluster();
      this.refresh(this.tableName());
    }
    cursor.skipUntil();
  }
}
