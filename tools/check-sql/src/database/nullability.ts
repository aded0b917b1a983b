import {
  type ColumnRef,
  type FuncCall,
  type JoinExpr,
  type Node,
  parseSync,
  type ResTarget,
  type SelectStmt,
  type WithClause,
} from 'libpg-query';
import type { Catalog } from './catalog';

interface Output {
  name: string | undefined;
  nullable: boolean;
}

interface Relation {
  alias: string | undefined;
  columns: Output[];
  /** An outer join may find no row of it. */
  optional?: boolean;
}

interface Scope {
  /** The innermost come first. */
  relations: Relation[];
  ctes: ReadonlyMap<string, Output[]>;
  /** The columns and relations that a condition has shown to be there. */
  present: ReadonlySet<Output | Relation>;
  isGrouped?: boolean;
}

/** Written before a column that our own rules keep from being null, where the schema cannot say so. */
export const NOT_NULL = '/* not null */';

const NULL_WITHOUT_ROWS = /^(min|max|sum|avg|bool_and|bool_or|every|\w+_agg|percentile_\w+)$/;
const NEVER_NULL = /^(count|concat|concat_ws|format|num_nulls|num_nonnulls|unnest|jsonb?_build_\w+)$/;

/**
 * Finds the columns of a result that can be null, which PostgreSQL does not tell. The nulls that it knows come from
 * nullable columns, outer joins, aggregates of no rows, NULL, NULLIF and a CASE without ELSE.
 * It takes a parameter, a key of a JSON value and the row of a scalar subquery to be there.
 */
export class Nullability {
  private readonly bytes: Buffer;

  constructor(
    private readonly catalog: Catalog,
    text: string,
  ) {
    this.bytes = Buffer.from(text);
  }

  of(node: Node, outer: Scope = { relations: [], ctes: new Map(), present: new Set() }): Output[] {
    if ('SelectStmt' in node) return this.select(node.SelectStmt, outer);
    const change =
      'InsertStmt' in node
        ? { ...node.InsertStmt, from: [], whereClause: undefined, targetList: [] }
        : 'UpdateStmt' in node
          ? { ...node.UpdateStmt, from: node.UpdateStmt.fromClause }
          : 'DeleteStmt' in node
            ? { ...node.DeleteStmt, from: node.DeleteStmt.usingClause, targetList: [] }
            : undefined;
    if (!change) return [];
    const start = this.withCtes(change.withClause, outer);
    const scope = this.from(
      [{ RangeVar: change.relation! }, ...(change.from ?? [])],
      change.whereClause,
      start,
    );
    const present = new Set(scope.present);
    for (const { name, val } of targetsOf(change.targetList)) {
      const column = scope.relations[0]!.columns.find((other) => other.name === name)!;
      if (this.isNullable(val, scope)) present.delete(column);
      else present.add(column);
    }
    return this.outputs(change.returningClause?.exprs, { ...scope, present }, outer);
  }

  private select(select: SelectStmt, outer: Scope): Output[] {
    const start = this.withCtes(select.withClause, outer);
    if (select.larg && select.rarg) {
      const [left, right] = [this.select(select.larg, start), this.select(select.rarg, start)];
      if (select.op !== 'SETOP_UNION') return left;
      return left.map(({ name, nullable }, position) => ({
        name,
        nullable: nullable || Boolean(right[position]?.nullable),
      }));
    }
    const scope = this.from(select.fromClause ?? [], select.whereClause, start);
    return this.outputs(select.targetList, { ...scope, isGrouped: select.groupClause !== undefined }, outer);
  }

  private withCtes(clause: WithClause | undefined, outer: Scope): Scope {
    const ctes = new Map(outer.ctes);
    for (const node of clause?.ctes ?? []) {
      if (!('CommonTableExpr' in node)) continue;
      const { ctename, ctequery, aliascolnames } = node.CommonTableExpr;
      const define = (): unknown =>
        ctes.set(ctename!, renamed(this.of(ctequery!, { ...outer, ctes }), aliascolnames));
      define();
      // The second pass sees the nulls that the first round feeds back.
      if (clause?.recursive) define();
    }
    return { ...outer, ctes };
  }

  private from(items: Node[], where: Node | undefined, outer: Scope): Scope {
    const present = new Set(outer.present);
    const own: Relation[] = [];
    const scope = (): Scope => ({ ...outer, relations: [...own, ...outer.relations], present });
    const require = (condition: Node | undefined): void => {
      for (const reference of requiredBy(condition))
        for (const part of find(reference, scope()) ?? []) present.add(part);
    };
    const join = ({ larg, rarg, jointype, quals }: JoinExpr): Relation[] => {
      const [left, right] = [add(larg!), add(rarg!)];
      if (jointype === 'JOIN_INNER') require(quals);
      const optional = { JOIN_LEFT: right, JOIN_RIGHT: left, JOIN_FULL: [...left, ...right] }[
        jointype as string
      ];
      for (const relation of optional ?? []) {
        relation.optional = true;
        present.delete(relation);
      }
      return [...left, ...right];
    };
    const add = (item: Node): Relation[] => {
      if ('JoinExpr' in item) return join(item.JoinExpr);
      own.push(this.relation(item, scope()));
      return own.slice(-1);
    };
    items.forEach(add);
    require(where);
    return scope();
  }

  private relation(item: Node, scope: Scope): Relation {
    if ('RangeVar' in item) {
      const { relname = '', alias } = item.RangeVar;
      return {
        alias: alias?.aliasname ?? relname,
        columns: renamed(scope.ctes.get(relname) ?? this.table(relname), alias?.colnames),
      };
    }
    if ('RangeSubselect' in item) {
      const { subquery, alias } = item.RangeSubselect;
      return { alias: alias?.aliasname, columns: renamed(this.of(subquery!, scope), alias?.colnames) };
    }
    const alias = 'RangeFunction' in item ? item.RangeFunction.alias : undefined;
    return {
      alias: alias?.aliasname,
      columns: wordsOf(alias?.colnames).map((name) => ({ name, nullable: false })),
    };
  }

  private table(name: string): Output[] {
    const table = this.catalog.tables.get(name);
    if (!table?.view) return table?.columns ?? [];
    return new Nullability(this.catalog, table.view).of(parseSync(table.view).stmts![0]!.stmt!);
  }

  private outputs(targets: Node[] | undefined, scope: Scope, outer: Scope): Output[] {
    const own = scope.relations.filter((relation) => !outer.relations.includes(relation));
    return targetsOf(targets).flatMap(({ name, val, location }) => {
      const fields = val && 'ColumnRef' in val ? val.ColumnRef.fields! : [];
      if (fields.some((part) => 'A_Star' in part)) {
        const [alias] = wordsOf(fields);
        return (alias ? [scope.relations.find((relation) => relation.alias === alias)!] : own).flatMap(
          (relation) =>
            relation.columns.map((column) => ({
              name: column.name,
              nullable: canBeNull([relation, column], scope),
            })),
        );
      }
      const isPromised = this.bytes.toString('utf8', 0, location).trimEnd().endsWith(NOT_NULL);
      return [{ name: name ?? nameOf(val!), nullable: !isPromised && this.isNullable(val, scope) }];
    });
  }

  private isNullable(node: Node | undefined, scope: Scope): boolean {
    const isNullable = (part: Node | undefined): boolean => this.isNullable(part, scope);
    if (!node) return false;
    if ('A_Const' in node) return node.A_Const.isnull === true;
    if ('TypeCast' in node) return isNullable(node.TypeCast.arg);
    if ('A_Indirection' in node) return isNullable(node.A_Indirection.arg);
    if ('BoolExpr' in node) return node.BoolExpr.args!.some(isNullable);
    if ('CoalesceExpr' in node) return node.CoalesceExpr.args!.every(isNullable);
    if ('MinMaxExpr' in node) return node.MinMaxExpr.args!.every(isNullable);
    if ('FuncCall' in node) return this.isCallNullable(node.FuncCall, scope);
    if ('ColumnRef' in node) {
      const found = find(node.ColumnRef, scope);
      return found !== undefined && canBeNull(found, scope);
    }
    if ('A_Expr' in node) {
      const { kind, lexpr, rexpr } = node.A_Expr;
      return kind === 'AEXPR_NULLIF' || (!kind!.endsWith('DISTINCT') && [lexpr, rexpr].some(isNullable));
    }
    if ('CaseExpr' in node) {
      const { args = [], defresult } = node.CaseExpr;
      const isBranchNullable = (branch: Node): boolean =>
        'CaseWhen' in branch &&
        this.isNullable(branch.CaseWhen.result, this.from([], branch.CaseWhen.expr, scope));
      return !defresult || isNullable(defresult) || args.some(isBranchNullable);
    }
    if ('SubLink' in node && node.SubLink.subLinkType === 'EXPR_SUBLINK')
      return this.of(node.SubLink.subselect!, scope)[0]?.nullable ?? false;
    return false;
  }

  private isCallNullable({ funcname, args = [], agg_filter, over }: FuncCall, scope: Scope): boolean {
    const name = wordsOf(funcname).at(-1)!;
    if (NEVER_NULL.test(name)) return false;
    if (NULL_WITHOUT_ROWS.test(name)) {
      if (agg_filter || !(scope.isGrouped || over)) return true;
      if (/^(array|json).*_agg$/.test(name)) return false;
    }
    return args.some((arg) => this.isNullable(arg, scope));
  }
}

function canBeNull([relation, column]: [Relation, Output], { present }: Scope): boolean {
  return (column.nullable && !present.has(column)) || (relation.optional === true && !present.has(relation));
}

function find({ fields }: ColumnRef, { relations }: Scope): [Relation, Output] | undefined {
  const [name, alias] = wordsOf(fields).reverse();
  for (const relation of relations) {
    if (alias !== undefined && alias !== relation.alias) continue;
    const column = relation.columns.find((other) => other.name === name);
    if (column) return [relation, column];
    if (alias !== undefined) break;
  }
  return undefined;
}

/** The columns that are not null wherever the condition holds. */
function requiredBy(condition: Node | undefined): ColumnRef[] {
  if (!condition) return [];
  if ('ColumnRef' in condition) return [condition.ColumnRef];
  if ('NullTest' in condition)
    return condition.NullTest.nulltesttype === 'IS_NOT_NULL' ? operands(condition.NullTest.arg) : [];
  if ('BoolExpr' in condition)
    return condition.BoolExpr.boolop === 'AND_EXPR' ? condition.BoolExpr.args!.flatMap(requiredBy) : [];
  if ('SubLink' in condition)
    return condition.SubLink.subLinkType === 'ANY_SUBLINK' ? operands(condition.SubLink.testexpr) : [];
  if (!('A_Expr' in condition) || /DISTINCT|ALL/.test(condition.A_Expr.kind!)) return [];
  return [condition.A_Expr.lexpr, condition.A_Expr.rexpr].flatMap(operands);
}

function operands(node: Node | undefined): ColumnRef[] {
  return node && 'ColumnRef' in node ? [node.ColumnRef] : [];
}

/** Copies the columns, so that what is learnt of one use of a table says nothing of another. */
function renamed(columns: Output[], names: Node[] | undefined): Output[] {
  return columns.map(({ name, nullable }, position) => ({
    name: wordsOf(names)[position] ?? name,
    nullable,
  }));
}

function nameOf(node: Node): string | undefined {
  if ('TypeCast' in node) return nameOf(node.TypeCast.arg!);
  return wordsOf(
    'ColumnRef' in node ? node.ColumnRef.fields : 'FuncCall' in node ? node.FuncCall.funcname : [],
  ).at(-1);
}

function wordsOf(nodes: Node[] = []): string[] {
  return nodes.flatMap((node) => ('String' in node ? [node.String.sval!] : []));
}

function targetsOf(nodes: Node[] = []): ResTarget[] {
  return nodes.flatMap((node) => ('ResTarget' in node ? [node.ResTarget] : []));
}
