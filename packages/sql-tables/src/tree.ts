/** A node of a parser's tree, of a kind that is not known yet. */
export type Branch = Record<string, unknown>;

export function isBranch(value: unknown): value is Branch {
  return typeof value === 'object' && value !== null;
}

/** The names of the common table expressions that a query can see. */
export type Scope = ReadonlySet<string>;

/** Visits the body of each expression of a `WITH` with the names that it sees, and gives the names that the query sees. */
export function enterWith(
  expressions: { name: string; body: unknown }[],
  isRecursive: boolean,
  outer: Scope,
  visit: (body: unknown, scope: Scope) => void,
): Scope {
  const scope = new Set(outer);
  if (isRecursive) for (const { name } of expressions) scope.add(name);
  for (const { name, body } of expressions) {
    visit(body, scope);
    scope.add(name);
  }
  return scope;
}
