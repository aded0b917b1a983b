import ts from 'typescript';
import type { SqlType } from './database/catalog';
import type { Column, Description } from './database/describe';
import { NOT_NULL } from './database/nullability';
import type { Query } from './source/queries';
import { membersOf } from './source/source';

const { Any, Unknown, Never, Null, Undefined, StringLike, NumberLike, BooleanLike } = ts.TypeFlags;

/** What the driver makes of each type, set up as in the engine's `connection.ts`. Any other type arrives as a string. */
const READ_AS: [RegExp, string][] = [
  [/^(int[248]|float[48]|oid)$/, 'number'],
  [/^bool$/, 'boolean'],
  [/^bytea$/, 'Buffer'],
  [/^timestamp(tz)?$/, 'Date'],
  [/^jsonb?$/, 'JSON'],
];
/** Where the driver reads the elements of an array otherwise than a single value. */
const ELEMENT_READ_AS: Record<string, string> = { int8: 'string', numeric: 'number', date: 'Date' };

function readAs({ name, element }: SqlType): string {
  // The driver does not know the arrays of our own types, and leaves them as text.
  if (element && !element.labels) return `${ELEMENT_READ_AS[element.name] ?? readAs(element)}[]`;
  return READ_AS.find(([names]) => names.test(name))?.[1] ?? 'string';
}

function sqlName({ name, element }: SqlType): string {
  return element ? `${element.name}[]` : name;
}

/** Compares the types in the source with those that PostgreSQL gives a statement. */
export class Comparison {
  constructor(private readonly checker: ts.TypeChecker) {}

  disagreements({ row, parameters }: Query, described: Description): string[] {
    return [
      ...this.ofRow(row, described.columns),
      ...(parameters ? this.ofParameters(parameters, described.parameters) : []),
    ];
  }

  private *ofRow(row: ts.Type, columns: Column[]): Generator<string> {
    if (row.flags & (Any | Unknown)) return;
    const names = columns.map(({ name }) => name);
    for (const { name, flags } of this.checker.getPropertiesOfType(row)) {
      if (!names.includes(name) && !(flags & ts.SymbolFlags.Optional))
        yield `The row type has "${name}", which the query does not return.`;
    }
    for (const [position, { name, type, nullable }] of columns.entries()) {
      const property = this.checker.getPropertyOfType(row, name);
      const declared = property ? this.checker.getTypeOfSymbol(property) : row.getStringIndexType();
      if (names.indexOf(name) < position) yield `The query returns "${name}" twice.`;
      else if (!declared) yield `The query returns "${name}", which the row type lacks.`;
      else if (!this.fits(declared, readAs(type), type.labels))
        yield `"${name}" is ${sqlName(type)}, which arrives as ${type.labels?.join(' | ') ?? readAs(type)}, but the row type says ${this.checker.typeToString(declared)}.`;
      else if (nullable && !membersOf(declared).some(({ flags }) => flags & (Null | Unknown)))
        yield `"${name}" can be null, but the row type says ${this.checker.typeToString(declared)}. If it never is, write ${NOT_NULL} before it.`;
    }
  }

  private *ofParameters(given: ts.Type[], expected: SqlType[]): Generator<string> {
    if (given.length !== expected.length) {
      yield `The query takes ${expected.length} parameters, but is given ${given.length}.`;
      return;
    }
    for (const [position, type] of given.entries()) {
      if (!this.canSend(type, expected[position]!))
        yield `$${position + 1} is ${sqlName(expected[position]!)}, but is given ${this.checker.typeToString(type)}.`;
    }
  }

  private fits(type: ts.Type, kind: string, labels?: string[]): boolean {
    if (kind === 'JSON') return true;
    return this.valuesOf(type).every((member) => {
      const element = this.elementOf(member);
      if (element) return kind.endsWith('[]') && this.fits(element, kind.slice(0, -2));
      if (labels && member.isStringLiteral()) return labels.includes(member.value);
      return kindOf(member) === kind;
    });
  }

  private canSend(type: ts.Type, expected: SqlType): boolean {
    const kind = expected.name === 'numeric' ? 'number' : readAs(expected);
    return this.valuesOf(type).every((member) => {
      const element = this.elementOf(member);
      // The driver writes an array in PostgreSQL's syntax, which is not JSON.
      if (element) return expected.element !== undefined && this.canSend(element, expected.element);
      return expected.element ? kindOf(member) === 'string' : this.fits(member, kind, expected.labels);
    });
  }

  /** The members of a union that say something about a value. */
  private valuesOf(type: ts.Type): ts.Type[] {
    const members = membersOf(this.checker.getBaseConstraintOfType(type) ?? type);
    return members.filter(({ flags }) => !(flags & (Null | Undefined | Unknown | Never)));
  }

  private elementOf(type: ts.Type): ts.Type | undefined {
    return this.checker.isArrayLikeType(type) ? type.getNumberIndexType() : undefined;
  }
}

function kindOf(type: ts.Type): string | undefined {
  if (type.isIntersection()) return kindOf(type.types[0]!);
  if (type.flags & StringLike) return 'string';
  if (type.flags & NumberLike) return 'number';
  if (type.flags & BooleanLike) return 'boolean';
  const name = type.getSymbol()?.name;
  return name === 'Uint8Array' ? 'Buffer' : name;
}
