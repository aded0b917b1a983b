import ts from 'typescript';
import { RUN_TIME_FRAGMENTS } from '../exceptions';
import type { Choose } from './choices';
import { membersOf, qualifiedName, type Source } from './source';

/** A value that is worked out only on demand: of a query's parameters, the types are enough. */
export interface Term {
  value(): Value;
  type?(): ts.Type;
}

/** The arguments of each function that the evaluation has entered. */
type Scope = ReadonlyMap<ts.Node, Term[]>;
type Callable = (args: Term[]) => Value;
type Value = string | number | boolean | null | undefined | Term[] | Map<string, Term> | Callable;

export class NotConstant extends Error {
  constructor(node: ts.Node) {
    super(node.getText().replace(/\s+/g, ' ').slice(0, 60));
  }
}

const known = (value: Value): Term => ({ value: () => value });
const CHANGES_A_LIST = /^(push|unshift|splice|pop|shift)$/;

/**
 * Works out expressions without running the program: constants, templates, and the functions that put them together.
 * Where the source allows several values, as a condition or a function with several callers does, `choose` picks one.
 */
export class Evaluation {
  /** Whether a sample has taken the place of SQL that is put together at run time. */
  usedSample = false;
  /** The calls through which the evaluation has left a function to find its arguments. */
  readonly callers = new Map<ts.Node, ts.CallExpression>();

  constructor(
    private readonly source: Source,
    private readonly choose: Choose,
  ) {}

  term(node: ts.Expression, scope: Scope = new Map()): Term {
    return {
      value: () => this.evaluate(node, scope),
      type: () => this.source.checker.getTypeAtLocation(node),
    };
  }

  /** The items of an array. A tuple's type tells them where its value is not known. */
  items(node: ts.Expression, scope: Scope = new Map()): Term[] {
    const list = attempt(() => this.evaluate(node, scope));
    return Array.isArray(list) ? list : (this.tuple(node) ?? fail(node));
  }

  callerOf(callee: ts.SignatureDeclaration): ts.CallExpression | undefined {
    const calls = this.source
      .callsOf(callee)
      .filter((call) => !ts.findAncestor(call, (node) => node === callee));
    if (calls.length === 0) return undefined;
    this.callers.set(callee, this.choose(callee, calls));
    return this.callers.get(callee);
  }

  private tuple(node: ts.Expression, values?: Term[]): Term[] | undefined {
    const { checker } = this.source;
    const type = checker.getTypeAtLocation(node);
    if (!checker.isTupleType(type)) return undefined;
    return checker.getTypeArguments(type as ts.TupleTypeReference).map((item, position) => ({
      value: () => (values?.[position] ?? fail(node)).value(),
      type: () => item,
    }));
  }

  private evaluate(node: ts.Expression, scope: Scope): Value {
    if (ts.isStringLiteralLike(node)) return node.text;
    if (ts.isNumericLiteral(node)) return Number(node.text);
    if (
      ts.isParenthesizedExpression(node) ||
      ts.isAssertionExpression(node) ||
      ts.isSatisfiesExpression(node) ||
      ts.isNonNullExpression(node)
    )
      return this.evaluate(node.expression, scope);
    if (ts.isTemplateExpression(node))
      return (
        node.head.text +
        node.templateSpans.map((span) => this.text(span.expression, scope) + span.literal.text).join('')
      );
    if (ts.isConditionalExpression(node))
      return this.evaluate(this.holds(node.condition, scope) ? node.whenTrue : node.whenFalse, scope);
    if (ts.isBinaryExpression(node)) return this.binary(node, scope);
    if (ts.isArrayLiteralExpression(node)) return this.list(node.elements, scope);
    if (ts.isObjectLiteralExpression(node)) return this.record(node, scope);
    if (ts.isArrowFunction(node)) return this.callable(node, scope);
    if (ts.isCallExpression(node)) return this.call(node, scope);
    if (ts.isPropertyAccessExpression(node))
      return field(this.evaluate(node.expression, scope), node.name.text, node);
    if (ts.isElementAccessExpression(node))
      return field(this.evaluate(node.expression, scope), this.text(node.argumentExpression, scope), node);
    if (node.kind === ts.SyntaxKind.TrueKeyword) return true;
    if (node.kind === ts.SyntaxKind.FalseKeyword) return false;
    if (node.kind === ts.SyntaxKind.NullKeyword) return null;
    if (!ts.isIdentifier(node)) return fail(node);
    return node.text === 'undefined'
      ? undefined
      : this.declared(this.source.declarationOf(node) ?? fail(node), scope);
  }

  /** What a template writes. Each value of a union of literals is tried, and one number is as good as another. */
  private text(node: ts.Expression, scope: Scope): string {
    try {
      const value = this.evaluate(node, scope);
      return typeof value === 'object' || typeof value === 'function' ? fail(node) : String(value);
    } catch (error) {
      if (!(error instanceof NotConstant)) throw error;
      const type = this.source.checker.getTypeAtLocation(node);
      const members = membersOf(type);
      if (members.every((member) => member.isStringLiteral())) return this.choose(type, members).value;
      if (members.every(({ flags }) => flags & ts.TypeFlags.NumberLike)) return '1';
      throw error;
    }
  }

  private holds(condition: ts.Expression, scope: Scope): boolean {
    return (
      attempt(() => Boolean(this.evaluate(condition, scope))) ??
      this.choose(condition.getText(), [true, false])
    );
  }

  private binary(node: ts.BinaryExpression, scope: Scope): Value {
    const operator = node.operatorToken.getText();
    const left = this.evaluate(node.left, scope);
    if (operator === '??') return left ?? this.evaluate(node.right, scope);
    const right = this.evaluate(node.right, scope);
    if (operator === '===') return left === right;
    if (operator === '!==') return left !== right;
    return operator === '+' && typeof left === 'string' && typeof right === 'string'
      ? left + right
      : fail(node);
  }

  private list(nodes: readonly ts.Expression[], scope: Scope): Term[] {
    return nodes.flatMap((node) =>
      ts.isSpreadElement(node) ? this.items(node.expression, scope) : [this.term(node, scope)],
    );
  }

  private record(node: ts.ObjectLiteralExpression, scope: Scope): Value {
    return new Map(
      node.properties.map((property) => {
        if (ts.isShorthandPropertyAssignment(property))
          return [property.name.text, this.term(property.name, scope)];
        if (ts.isSpreadAssignment(property) || ts.isComputedPropertyName(property.name))
          return fail(property);
        const term = ts.isPropertyAssignment(property)
          ? this.term(property.initializer, scope)
          : { value: () => fail(property) };
        return [property.name.text, term];
      }),
    );
  }

  private declared(node: ts.Node, scope: Scope): Value {
    if (ts.isFunctionDeclaration(node)) return this.callable(node, scope);
    if (ts.isVariableDeclaration(node)) return this.constant(node, scope);
    if (!ts.isParameter(node) && !ts.isBindingElement(node)) return fail(node);
    if (this.isChanged(node)) return fail(node.name);
    const value = ts.isParameter(node) ? this.argument(node, scope) : this.part(node, scope);
    return value === undefined && node.initializer ? this.evaluate(node.initializer, scope) : value;
  }

  private constant(node: ts.VariableDeclaration, scope: Scope): Value {
    if (!(node.parent.flags & ts.NodeFlags.Const) || this.isChanged(node)) return fail(node.name);
    const statement = node.parent.parent;
    if (ts.isForOfStatement(statement))
      return this.choose(node, this.items(statement.expression, scope)).value();
    return this.evaluate(node.initializer ?? fail(node), scope);
  }

  private isChanged(declaration: ts.NamedDeclaration): boolean {
    return this.source.usesOf(declaration).some((use) => {
      const target =
        ts.isPropertyAccessExpression(use.parent) || ts.isElementAccessExpression(use.parent)
          ? use.parent
          : use;
      if (ts.isPropertyAccessExpression(target) && CHANGES_A_LIST.test(target.name.text)) return true;
      const { parent } = target;
      if (!ts.isBinaryExpression(parent) || parent.left !== target) return false;
      const { kind } = parent.operatorToken;
      return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
    });
  }

  private part(node: ts.BindingElement, scope: Scope): Value {
    const pattern = node.parent;
    const key = ts.isArrayBindingPattern(pattern)
      ? String(pattern.elements.indexOf(node))
      : (node.propertyName ?? node.name).getText();
    return node.dotDotDotToken ? fail(node) : field(this.declared(pattern.parent, scope), key, node);
  }

  private argument(node: ts.ParameterDeclaration, scope: Scope): Value {
    const args =
      scope.get(node.parent) ??
      this.list((this.callerOf(node.parent) ?? fail(node.name)).arguments, new Map());
    const position = node.parent.parameters.indexOf(node);
    return node.dotDotDotToken ? args.slice(position) : args[position]?.value();
  }

  private callable(node: ts.ArrowFunction | ts.FunctionDeclaration, outer: Scope): Callable {
    return (args) => {
      const scope = new Map([...outer, [node, args]]);
      const body = node.body ?? fail(node.name ?? node);
      return this.evaluate(ts.isBlock(body) ? (this.returned(body, scope) ?? fail(body)) : body, scope);
    };
  }

  private returned(node: ts.Statement | undefined, scope: Scope): ts.Expression | undefined {
    if (!node || ts.isVariableStatement(node)) return undefined;
    if (ts.isReturnStatement(node)) return node.expression;
    if (ts.isIfStatement(node))
      return this.returned(
        this.holds(node.expression, scope) ? node.thenStatement : node.elseStatement,
        scope,
      );
    if (!ts.isBlock(node)) return fail(node);
    return node.statements.reduce<ts.Expression | undefined>(
      (found, next) => found ?? this.returned(next, scope),
      undefined,
    );
  }

  private call(node: ts.CallExpression, scope: Scope): Value {
    const callee = node.expression;
    const declaration = this.source.declarationOf(callee);
    const sample = declaration && RUN_TIME_FRAGMENTS.get(qualifiedName(declaration));
    if (sample) {
      this.usedSample = true;
      return sample;
    }
    const args = this.list(node.arguments, scope);
    if (declaration?.getSourceFile().isDeclarationFile && ts.isPropertyAccessExpression(callee))
      return this.builtIn(callee, args, scope);
    const target = this.evaluate(callee, scope);
    const result = typeof target === 'function' ? target(args) : fail(node);
    return Array.isArray(result) ? (this.tuple(node, result) ?? result) : result;
  }

  private builtIn(method: ts.PropertyAccessExpression, args: Term[], scope: Scope): Value {
    const name = method.name.text;
    if (!['entries', 'keys', 'map', 'join'].includes(name)) return fail(method.parent);
    const first = args[0]?.value();
    if (first instanceof Map)
      return [...first].map(([key, term]) => known(name === 'keys' ? key : [known(key), term]));
    const items = this.items(method.expression, scope);
    if (typeof first === 'function')
      return items.map((item, index) => ({ value: () => first([item, known(index)]) }));
    const texts = items.map((item) => item.value());
    if (name !== 'join' || !texts.every((text) => typeof text === 'string')) return fail(method.parent);
    return texts.join(first as string | undefined);
  }
}

function field(owner: Value, key: string, node: ts.Node): Value {
  if (owner instanceof Map) return owner.get(key)?.value();
  return Array.isArray(owner) && /^\d+$/.test(key) ? owner[Number(key)]?.value() : fail(node);
}

export function fail(node: ts.Node): never {
  throw new NotConstant(node);
}

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof NotConstant) return undefined;
    throw error;
  }
}
