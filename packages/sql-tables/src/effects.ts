import { withoutMarks } from './filled-text';
import { defaultSchemaOf, joinedName, type Namespace, qualified, type SqlDialect } from './names';
import type { ScriptTables } from './script';

/** The parts of a name as a statement has them, with their case folded. */
export type Name = string[];

/** Why a script's tables are not all known, and where in its text. */
export interface Gap {
  cause: 'syntax' | 'hidden' | 'name';
  index: number;
  near?: string;
}

export class Unparsed extends Error {
  constructor(readonly index: number) {
    super('The SQL cannot be parsed.');
  }
}

export type Amendment = 'update' | 'delete';

/** What the script has done so far to the table that now has some name. */
interface Table {
  isWritten?: boolean;
  /** Rows that were there have been changed. An update counts over a delete. */
  amended?: Amendment;
  /** All of its rows come from this script, so reading it waits for nobody. */
  isOwn?: boolean;
  isTemporary?: boolean;
  isDropped?: boolean;
  /** `CREATE TABLE IF NOT EXISTS`, which readers also write as a precaution. */
  isDeclared?: boolean;
  /** The name that it had when the script began, if it has been renamed. */
  origin?: string;
}

/** PostgreSQL's name for the session's own schema. ClickHouse's temporary tables are in no database either. */
const TEMPORARY_SCHEMA = 'pg_temp';
const SEPARATOR = '\0';

/** Follows a script's statements in their order, and gives the tables that it needs and those that it leaves changed. */
export class Effects {
  readonly dialect: SqlDialect;
  /** Where the statement in hand starts. */
  index = 0;
  gap: Gap | undefined;
  private catalog: string | undefined;
  private path: (string | undefined)[];
  private readonly reads = new Set<string>();
  private readonly tables = new Map<string, Table>();

  constructor(private readonly namespace: Namespace) {
    this.dialect = namespace.dialect;
    this.catalog = namespace.catalog;
    this.path = [defaultSchemaOf(namespace)];
  }

  /** Without schemas, it goes back to the connection's. */
  use(schemas: string[] | undefined, catalog = this.catalog): void {
    this.path = schemas ?? [defaultSchemaOf(this.namespace)];
    this.catalog = catalog;
  }

  read(name: Name): void {
    for (const key of this.find(name)) {
      const { isOwn, origin = key } = this.tables.get(key) ?? {};
      if (!isOwn) this.reads.add(origin);
    }
  }

  write(name: Name): void {
    for (const key of this.find(name)) this.change(key, { isWritten: true, isDropped: false });
  }

  amend(name: Name, how: Amendment): void {
    for (const key of this.find(name))
      if (this.tables.get(key)?.amended !== 'update') this.change(key, { amended: how });
  }

  empty(name: Name): void {
    for (const key of this.find(name)) this.change(key, { isWritten: true, isOwn: true, origin: undefined });
  }

  create(name: Name, how: { isTemporary?: boolean; ifNotExists?: boolean; hasRows?: boolean }): void {
    const isTemporary = how.isTemporary || name.at(-2) === TEMPORARY_SCHEMA;
    const key = isTemporary ? this.temporaryKey(name) : this.keyOf(name, this.path[0]);
    if (isTemporary || !how.ifNotExists || this.tables.get(key)?.isDropped)
      this.tables.set(key, { isWritten: true, isOwn: true, isTemporary });
    else this.change(key, how.hasRows ? { isWritten: true } : { isDeclared: true });
  }

  drop(name: Name, only: { isTemporary?: boolean } = {}): void {
    for (const key of this.find(name)) {
      if (this.tables.get(key)?.isTemporary) this.tables.delete(key);
      else if (!only.isTemporary) this.tables.set(key, { isDropped: true });
    }
  }

  /** `to` gives the new name from the old, which it gets in full. */
  rename(name: Name, to: (old: Name) => Name): void {
    for (const key of this.find(name)) {
      const table = this.moved(key);
      const renamed = to(key.split(SEPARATOR));
      this.tables.set(key, { isDropped: true });
      this.tables.set(
        table.isTemporary ? this.temporaryKey(renamed) : this.keyOf(renamed, this.path[0]),
        table,
      );
    }
  }

  exchange(first: Name, second: Name): void {
    const [one, other] = [this.find(first)[0]!, this.find(second)[0]!];
    const tables = [this.moved(one), this.moved(other)] as const;
    this.tables.set(one, tables[1]).set(other, tables[0]);
  }

  /** For a statement that runs other statements, which the script does not show. */
  hide(statement: string): void {
    this.gap ??= { cause: 'hidden', index: this.index, near: statement };
  }

  result(): Omit<ScriptTables, 'unknown'> {
    const reads = new Set(this.reads);
    const writes: string[] = [];
    const updates: string[] = [];
    for (const [key, { isWritten, amended, isTemporary, isDeclared, origin }] of this.tables) {
      if (isTemporary || !(isWritten || amended || (isDeclared && !this.reads.has(key)))) continue;
      writes.push(key);
      if (amended === 'update' && !isWritten) updates.push(key);
      // A table that the script fills again after moving it aside is not one that it waits for.
      if (origin !== undefined && !this.tables.get(origin)?.isWritten) reads.add(origin);
      else if (origin !== undefined && this.tables.get(origin)?.origin === key) reads.add(origin);
    }
    const names = (keys: Iterable<string>): string[] =>
      [...new Set([...keys].flatMap((key) => nameOf(key) ?? []))].sort();
    return {
      reads: names(reads),
      writes: names(writes),
      ...(updates.length > 0 && { updates: names(updates) }),
    };
  }

  private moved(key: string): Table {
    const { isOwn, isTemporary, origin = key } = this.tables.get(key) ?? {};
    return { isWritten: true, isOwn, isTemporary, origin: isOwn ? undefined : origin };
  }

  private change(key: string, change: Table): void {
    this.tables.set(key, { ...this.tables.get(key), ...change });
  }

  /** With several schemas in the search path, a table that the script has not made may be in any of them. */
  private find(name: Name): string[] {
    if (name.length === 1 || name[0] === TEMPORARY_SCHEMA) {
      const key = [TEMPORARY_SCHEMA, name.at(-1)].join(SEPARATOR);
      if (this.tables.has(key)) return [key];
    }
    const keys = (name.length > 1 || this.path.length === 0 ? [undefined] : this.path).map((schema) =>
      this.keyOf(name, schema),
    );
    const made = keys.findIndex((key) => this.tables.get(key)?.isOwn ?? this.tables.get(key)?.isDeclared);
    return made < 0 ? keys : [keys[made]!];
  }

  private temporaryKey(name: Name): string {
    const isInDatabase = this.dialect === 'mysql' || this.dialect === 'hive';
    return isInDatabase ? this.keyOf(name, this.path[0]) : [TEMPORARY_SCHEMA, name.at(-1)].join(SEPARATOR);
  }

  private keyOf(name: Name, schema: string | undefined): string {
    const key = qualified(name, { dialect: this.dialect, catalog: this.catalog, schema }).join(SEPARATOR);
    if (nameOf(key) === undefined) this.gap ??= { cause: 'name', index: this.index };
    return key;
  }
}

function nameOf(key: string): string | undefined {
  return joinedName(withoutMarks(key).split(SEPARATOR));
}
