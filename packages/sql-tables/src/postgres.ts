// PostgreSQL's statements, from the tree of PostgreSQL's own parser.
import type * as pg from 'libpg-query';
import { hasSqlDetails, loadModule, parsePlPgSQLSync, parseSync } from 'libpg-query';
import { type Effects, type Name, Unparsed } from './effects';
import { isMark } from './filled-text';

type KeysOf<Union> = Union extends unknown ? keyof Union : never;
type Kind = KeysOf<pg.Node>;
type Nodes = { [K in Kind]: Extract<pg.Node, Record<K, unknown>>[K] };

const TABLE_TYPES = new Set(['OBJECT_TABLE', 'OBJECT_VIEW', 'OBJECT_MATVIEW', 'OBJECT_FOREIGN_TABLE']);
const CHANGES = new Set(['InsertStmt', 'UpdateStmt', 'DeleteStmt', 'MergeStmt']);
/** These hold no table. Those after `FOR UPDATE OF` are aliases. */
const LEAVES = new Set(['ColumnRef', 'A_Const', 'typeName', 'LockingClause', 'withClause']);
/** The catalog comes before every schema of the search path. */
const CATALOG_TABLE =
  /^pg_(class|namespace|tables|views|matviews|attribute|index|indexes|inherits|type|proc|constraint|stat(io)?_\w+|stats|locks|roles|settings|database|description|depend|sequences|timezone_names|user)$/;
/** Those that a script may well call in a statement of their own. */
const BUILT_IN = /^(pg_|current_|(set_config|setval|nextval|now|clock_timestamp|version)$)/;
const DYNAMIC = new Set(['PLpgSQL_stmt_dynexecute', 'PLpgSQL_stmt_dynfors', 'dynquery']);

export async function load(): Promise<(text: string, effects: Effects) => void> {
  await loadModule();
  return (text, effects) => new PostgresScript(effects).follow(text);
}

function isBranch(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

function nodesOf<K extends Kind>(kind: K, list: (pg.Node | undefined)[] = []): Nodes[K][] {
  return list.flatMap((node) => (node as Partial<Nodes> | undefined)?.[kind] ?? []) as Nodes[K][];
}

function wordsOf(list: pg.Node[] | undefined): string[] {
  return nodesOf('String', list).map(({ sval = '' }) => sval);
}

function constantsOf(list: pg.Node[] | undefined): (string | undefined)[] {
  return (list ?? []).map((node) => nodesOf('A_Const', [node])[0]?.sval?.sval);
}

function nameOf({ catalogname, schemaname, relname = '' }: pg.RangeVar = {}): Name {
  const schema = schemaname ?? (CATALOG_TABLE.test(relname) ? 'pg_catalog' : undefined);
  return [catalogname, schema, relname].filter((part) => part !== undefined);
}

function statementsOf(text: string, indexOf: (position: number) => number): pg.RawStmt[] {
  try {
    return text.trim() === '' ? [] : (parseSync(text).stmts ?? []);
  } catch (error) {
    if (!hasSqlDetails(error) || /stack depth|memory/.test(error.message)) throw error;
    throw new Unparsed(indexOf(error.sqlDetails!.cursorPosition));
  }
}

class PostgresScript {
  private readonly prepared = new Map<string | undefined, pg.Node | undefined>();
  private source = '';
  private sessionPath: (string | undefined)[] | undefined;

  constructor(private readonly effects: Effects) {}

  follow(text: string): void {
    // An error's place is counted in characters, and a statement's in bytes.
    const statements = statementsOf(text, (position) => Array.from(text).slice(0, position).join('').length);
    const bytes = Buffer.from(text);
    let passed = 0;
    for (const { stmt, stmt_location: start = 0, stmt_len: length } of statements) {
      this.effects.index += bytes.toString('utf8', passed, start).length;
      passed = start;
      if (stmt && 'DoStmt' in stmt) this.source = bytes.toString('utf8', start, length && start + length);
      this.statement(stmt);
      this.callsForEffect(stmt);
    }
  }

  private statement(node: pg.Node | undefined): void {
    const [kind, body] = Object.entries(node ?? {})[0] ?? [];
    if (kind === 'SelectStmt' || CHANGES.has(kind ?? '')) return this.query(node);
    (this.statements[kind as Kind] as ((body: unknown) => void) | undefined)?.(body);
  }

  /** The other statements, such as `GRANT` and `CREATE FUNCTION`, neither read nor write rows. */
  private readonly statements: { [K in Kind]?: (node: Nodes[K]) => void } = {
    CreateStmt: (node) => this.createTable(node),
    CreateForeignTableStmt: ({ base = {} }) => this.createTable(base),
    CreateTableAsStmt: ({ query, into, if_not_exists: ifNotExists }) => {
      this.statement(query);
      this.create(into?.rel, { ifNotExists, hasRows: true });
    },
    ViewStmt: ({ query, view }) => {
      this.statement(query);
      this.create(view);
    },
    // The view's query is elsewhere. As a reader of the view, the script comes after the one that defines it.
    RefreshMatViewStmt: ({ relation }) => {
      this.effects.read(nameOf(relation));
      this.effects.write(nameOf(relation));
    },
    TruncateStmt: ({ relations }) => {
      for (const table of nodesOf('RangeVar', relations)) this.effects.empty(nameOf(table));
    },
    CopyStmt: ({ relation, query, is_from: isFrom }) => {
      if (query) this.statement(query);
      else this.effects[isFrom ? 'write' : 'read'](nameOf(relation));
    },
    DropStmt: ({ removeType = '', objects }) => {
      if (!TABLE_TYPES.has(removeType)) return;
      for (const { items } of nodesOf('List', objects)) this.effects.drop(wordsOf(items));
    },
    RenameStmt: ({ renameType = '', relation, newname = '' }) => {
      if (renameType === 'OBJECT_SCHEMA') this.effects.hide('ALTER SCHEMA');
      if (TABLE_TYPES.has(renameType)) this.effects.rename(nameOf(relation), (old) => old.with(-1, newname));
    },
    AlterObjectSchemaStmt: ({ objectType = '', relation, newschema = '' }) => {
      if (TABLE_TYPES.has(objectType))
        this.effects.rename(nameOf(relation), (old) => [newschema, old.at(-1)!]);
    },
    AlterTableStmt: ({ relation, cmds, objtype }) => {
      for (const { subtype, def } of objtype === 'OBJECT_TABLE' ? nodesOf('AlterTableCmd', cmds) : []) {
        const [partition] = nodesOf('PartitionCmd', [def]);
        if (subtype === 'AT_AttachPartition') this.effects.read(nameOf(partition?.name));
        if (partition) this.effects.write(nameOf(relation));
      }
    },
    CreateSchemaStmt: ({ schemaElts }) => schemaElts && this.effects.hide('CREATE SCHEMA'),
    VariableSetStmt: ({ name, kind, args, is_local: isLocal }) => {
      if (name === 'search_path' || kind === 'VAR_RESET_ALL')
        this.setPath(args && constantsOf(args), isLocal);
    },
    TransactionStmt: ({ kind }) => {
      if (kind === 'TRANS_STMT_COMMIT' || kind === 'TRANS_STMT_ROLLBACK') this.setPath(this.sessionPath);
    },
    ExplainStmt: ({ query, options }) => {
      if (nodesOf('DefElem', options).some(({ defname }) => defname === 'analyze')) this.statement(query);
    },
    DeclareCursorStmt: ({ query }) => this.statement(query),
    PrepareStmt: ({ name, query }) => this.prepared.set(name, query),
    ExecuteStmt: ({ name }) => {
      if (this.prepared.has(name)) this.statement(this.prepared.get(name));
      else this.effects.hide('EXECUTE');
    },
    CallStmt: () => this.effects.hide('CALL'),
    DoStmt: ({ args }) => {
      const language = nodesOf('DefElem', args).find(({ defname }) => defname === 'language');
      if (language?.arg && wordsOf([language.arg])[0] !== 'plpgsql') this.effects.hide('DO');
      else this.block();
    },
  };

  private create(
    table: pg.RangeVar | undefined,
    how: { ifNotExists?: boolean; hasRows?: boolean } = {},
  ): void {
    this.effects.create(nameOf(table), { ...how, isTemporary: table?.relpersistence === 't' });
  }

  private createTable({
    relation,
    tableElts,
    inhRelations,
    if_not_exists: ifNotExists,
  }: pg.CreateStmt): void {
    for (const like of nodesOf('TableLikeClause', tableElts)) this.effects.read(nameOf(like.relation));
    // A parent shows the rows of its partitions and children.
    if (relation?.relpersistence !== 't')
      for (const parent of nodesOf('RangeVar', inhRelations)) this.effects.write(nameOf(parent));
    this.create(relation, { ifNotExists });
  }

  private setPath(schemas: (string | undefined)[] | undefined, isLocal = false): void {
    if (!isLocal) this.sessionPath = schemas;
    const searched = (schema: string | undefined): schema is string =>
      Boolean(schema) && !['$user', 'pg_catalog', 'pg_temp'].includes(schema!);
    this.effects.use(schemas?.filter(searched));
  }

  /** A statement reads what was there before it, so its writes come last. */
  private query(root: unknown): void {
    const afterwards: (() => void)[] = [];
    const visit = (node: unknown, outer: Set<string | undefined>): void => {
      if (!isBranch(node)) return;
      if (Array.isArray(node)) return node.forEach((item) => visit(item, outer));
      const { ctes, recursive = false } = (node.withClause ?? {}) as pg.WithClause;
      let scope = outer;
      if (ctes) {
        const expressions = nodesOf('CommonTableExpr', ctes);
        const names = expressions.map(({ ctename }) => ctename);
        scope = new Set([...outer, ...(recursive ? names : [])]);
        for (const { ctequery, ctename } of expressions) {
          visit(ctequery, scope);
          scope.add(ctename);
        }
      }
      for (const key in node) {
        const child = node[key];
        if (!isBranch(child) || LEAVES.has(key)) continue;
        if (key === 'RangeVar') {
          const table = child as pg.RangeVar;
          // It passes for an alias, and may as well be a join.
          if (isMark(table.alias?.aliasname ?? '')) throw new Unparsed(this.effects.index);
          if (table.schemaname !== undefined || !scope.has(table.relname)) this.effects.read(nameOf(table));
          continue;
        }
        if (key === 'intoClause') afterwards.push(() => this.create((child as pg.IntoClause).rel));
        if (key === 'FuncCall') this.call(child);
        if (CHANGES.has(key))
          afterwards.push(() => this.change(key, nameOf((child as pg.InsertStmt).relation)));
        if (key === 'RangeFunction') this.rowsOfFunction(child);
        visit(child, scope);
      }
    };
    visit(root, new Set());
    for (const write of afterwards) write();
  }

  private change(kind: string, table: Name): void {
    if (kind === 'UpdateStmt') this.effects.amend(table, 'update');
    else if (kind === 'DeleteStmt') this.effects.amend(table, 'delete');
    else this.effects.write(table);
  }

  /** PostgreSQL's own functions are hardly ever given a schema, so this one is taken to read tables. */
  private rowsOfFunction({ functions }: pg.RangeFunction): void {
    const calls = nodesOf('List', functions).flatMap(({ items }) => nodesOf('FuncCall', items));
    for (const call of calls) if (wordsOf(call.funcname).length > 1) this.hideUnlessBuiltIn(call);
  }

  /** `SELECT load_orders()` is how a function is run for what it does. A result that matters has a name. */
  private callsForEffect(node: pg.Node | undefined): void {
    const [{ fromClause, targetList } = {}] = nodesOf('SelectStmt', [node]);
    const unnamed = nodesOf('ResTarget', fromClause ? [] : targetList).filter(({ name }) => !name);
    for (const call of nodesOf(
      'FuncCall',
      unnamed.map(({ val }) => val),
    ))
      this.hideUnlessBuiltIn(call);
  }

  private hideUnlessBuiltIn({ funcname }: pg.FuncCall): void {
    const name = wordsOf(funcname).join('.');
    if (!BUILT_IN.test(name)) this.effects.hide(`${name}()`);
  }

  private call({ funcname, args }: pg.FuncCall): void {
    const name = wordsOf(funcname).at(-1);
    if (name === 'dblink' || name === 'dblink_exec' || name === 'crosstab') this.effects.hide(name);
    if (name !== 'set_config') return;
    const [setting, path] = constantsOf(args);
    if (setting !== 'search_path') return;
    if (path === undefined) return this.effects.hide(name);
    const [set] = statementsOf(`SET search_path = ${path || "''"}`, () => this.effects.index);
    this.statement(set?.stmt);
  }

  /** Every branch of a `DO` block counts, since which one runs is not known. */
  private block(): void {
    const visit = (node: unknown, isPerformed = false): void => {
      for (const [key, child] of Object.entries(isBranch(node) ? node : {})) {
        if (DYNAMIC.has(key)) this.effects.hide('EXECUTE');
        else if (key === 'PLpgSQL_expr')
          this.expression(child as { query: string; parseMode?: number }, isPerformed);
        else visit(child, isPerformed || key === 'PLpgSQL_stmt_perform');
      }
    };
    let tree: unknown;
    try {
      tree = parsePlPgSQLSync(this.source);
    } catch {
      // The parser of blocks also refuses some that are sound, as it cannot look up their types.
      return this.effects.hide('DO');
    }
    visit(tree);
  }

  /** Mode 0 is a statement, 2 an expression, and the higher ones are assignments. */
  private expression(
    { query, parseMode = 0 }: { query: string; parseMode?: number },
    isPerformed: boolean,
  ): void {
    const text = parseMode === 0 ? query : `SELECT ${parseMode > 2 ? query.replace(/:?=/, ',') : query}`;
    this.source = text;
    for (const { stmt } of statementsOf(text, () => this.effects.index)) {
      this.statement(stmt);
      if (isPerformed) this.callsForEffect(stmt);
    }
  }
}
