import ts from 'typescript';

/** The files to check, with what the compiler knows of their names and types. */
export class Source {
  readonly checker: ts.TypeChecker;
  readonly calls: ts.CallExpression[] = [];
  private readonly identifiers = new Map<string, ts.Identifier[]>();

  constructor(program: ts.Program) {
    this.checker = program.getTypeChecker();
    const visit = (node: ts.Node): void => {
      if (ts.isImportDeclaration(node) || ts.isTypeNode(node)) return;
      if (ts.isCallExpression(node)) this.calls.push(node);
      if (ts.isIdentifier(node)) {
        if (!this.identifiers.has(node.text)) this.identifiers.set(node.text, []);
        this.identifiers.get(node.text)!.push(node);
      }
      ts.forEachChild(node, visit);
    };
    for (const name of program.getRootFileNames()) visit(program.getSourceFile(name)!);
  }

  declarationOf(name: ts.Node): ts.Declaration | undefined {
    const symbol = ts.isShorthandPropertyAssignment(name.parent)
      ? this.checker.getShorthandAssignmentValueSymbol(name.parent)
      : this.checker.getSymbolAtLocation(name);
    const isImported = symbol && symbol.flags & ts.SymbolFlags.Alias;
    return (isImported ? this.checker.getAliasedSymbol(symbol) : symbol)?.valueDeclaration;
  }

  /** The expressions that stand for what is declared: `name`, or `object.name`. */
  usesOf(declaration: ts.NamedDeclaration): ts.Expression[] {
    return (this.identifiers.get(declaration.name?.getText() ?? '') ?? [])
      .filter((name) => name !== declaration.name && this.declarationOf(name) === declaration)
      .map((name) =>
        ts.isPropertyAccessExpression(name.parent) && name.parent.name === name ? name.parent : name,
      );
  }

  /** Gives none if the function is also passed around, since its calls cannot all be found then. */
  callsOf(callee: ts.SignatureDeclaration): ts.CallExpression[] {
    const uses = this.usesOf(ts.isVariableDeclaration(callee.parent) ? callee.parent : callee);
    const calls = uses.flatMap((use) =>
      ts.isCallExpression(use.parent) && use.parent.expression === use ? [use.parent] : [],
    );
    return calls.length === uses.length ? calls : [];
  }
}

/** `name` for a function, and `Owner.name` for a method. */
export function qualifiedName(declaration: ts.Declaration): string {
  const { parent } = declaration;
  const owner = ts.isClassLike(parent) || ts.isInterfaceDeclaration(parent) ? `${parent.name?.text}.` : '';
  return `${owner}${ts.getNameOfDeclaration(declaration)?.getText()}`;
}

export function membersOf(type: ts.Type): ts.Type[] {
  return type.isUnion() ? type.types : [type];
}
