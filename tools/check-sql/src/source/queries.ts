import ts from 'typescript';
import { everyChoice } from './choices';
import { Evaluation, fail } from './evaluation';
import { qualifiedName, type Source } from './source';

/** One text that a call can send. */
export interface Query {
  text: string;
  /** The name under which it is prepared. */
  name?: string;
  row: ts.Type;
  /** Absent where the values are collected at run time. */
  parameters?: ts.Type[];
  /** The calls that supplied the text, where it is an argument. */
  callers: ts.Node[];
}

const MOST_VARIANTS = 2000;
const DRIVERS = /\/node_modules\/(@types\/pg|typeorm)\//;

function isQueryable(node: ts.Node): boolean {
  if (!ts.isClassLike(node) && !ts.isInterfaceDeclaration(node)) return false;
  const bases = node.heritageClauses?.flatMap(({ types }) => types.map(({ expression }) => expression)) ?? [];
  return [node.name, ...bases].some((name) => name?.getText() === 'Queryable');
}

function calleeOf({ checker }: Source, call: ts.CallExpression): ts.Declaration | undefined {
  return checker.getTypeAtLocation(call.expression).getNonNullableType().getCallSignatures()[0]?.declaration;
}

/** Whether a call sends SQL, through a `Queryable`, the driver or TypeORM. */
export function isQuery(source: Source, call: ts.CallExpression): boolean {
  if (!/\b(query|run)$/.test(call.expression.getText())) return false;
  // A batch hands itself to the driver, and holds only statements that were checked where they were made.
  if (call.arguments[0]?.kind === ts.SyntaxKind.ThisKeyword) return false;
  const callee = calleeOf(source, call);
  if (!callee || !(isQueryable(callee.parent) || DRIVERS.test(callee.getSourceFile().fileName))) return false;
  return !ts.findAncestor(call, passesSqlOn);
}

/** A `Queryable` sends what it is given, and that is checked where it is given. */
function passesSqlOn(node: ts.Node): boolean {
  if (ts.isPropertyAssignment(node)) return node.name.getText() === 'query';
  return (
    ts.isMethodDeclaration(node) && isQueryable(node.parent) && /^(query|run|send)$/.test(node.name.getText())
  );
}

/** Whether a call hands TypeORM a piece of SQL, which no whole query then shows. */
export function isOrmFragment(source: Source, call: ts.CallExpression): boolean {
  if (
    !/\b(Raw|(and|or|add)?(where|having|select|orderBy|groupBy)|(left|inner)Join\w*)$/i.test(
      call.expression.getText(),
    )
  )
    return false;
  const callee = calleeOf(source, call);
  if (!callee || !DRIVERS.test(callee.getSourceFile().fileName)) return false;
  const isText = (node: ts.Node): boolean =>
    Boolean(source.checker.getTypeAtLocation(node).flags & ts.TypeFlags.StringLike);
  return qualifiedName(callee) === 'Raw' || call.arguments.some(isText);
}

/** Every text that a call can send. Throws `NotConstant` if one of them cannot be worked out. */
export function queriesOf(source: Source, call: ts.CallExpression): Query[] {
  const queries: Query[] = [];
  for (const query of everyChoice((choose) => readQuery(source, call, new Evaluation(source, choose)))) {
    if (queries.push(query) > MOST_VARIANTS) return fail(call);
  }
  return queries;
}

function readQuery(source: Source, call: ts.CallExpression, evaluation: Evaluation): Query {
  const [sql = call, values] = call.arguments;
  const statement = evaluation.term(sql).value();
  const [text, name] =
    statement instanceof Map ? ['text', 'name'].map((key) => statement.get(key)?.value()) : [statement];
  if (typeof text !== 'string') return fail(sql);
  const given = (): Query['parameters'] =>
    values && !ts.isArrowFunction(values)
      ? evaluation.items(values).map((item) => item.type?.() ?? fail(values))
      : [];
  return {
    text,
    name: typeof name === 'string' ? name : undefined,
    parameters: evaluation.usedSample ? undefined : given(),
    row: instantiate(source, rowOf(source, call), evaluation),
    callers: [...evaluation.callers.values()],
  };
}

function rowOf({ checker }: Source, call: ts.CallExpression): ts.Type {
  const result = checker.getAwaitedType(checker.getTypeAtLocation(call))!.getNonNullableType();
  const rows = result.getProperty('rows');
  return (rows ? checker.getTypeOfSymbol(rows) : result).getNumberIndexType() ?? checker.getUnknownType();
}

/** The row type of a generic function is the one that its caller asks for. */
function instantiate(source: Source, row: ts.Type, evaluation: Evaluation): ts.Type {
  const parameter = row.flags & ts.TypeFlags.TypeParameter ? row.symbol.declarations?.[0] : undefined;
  if (!parameter) return row;
  const owner = parameter.parent;
  const call = ts.isFunctionLike(owner) && evaluation.callerOf(owner);
  if (!call) return fail(parameter);
  const types = source.checker.getTypeArgumentsForResolvedSignature(
    source.checker.getResolvedSignature(call)!,
  )!;
  return instantiate(
    source,
    types[owner.typeParameters!.findIndex((other) => other === parameter)]!,
    evaluation,
  );
}
