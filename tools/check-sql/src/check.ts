import { relative } from 'node:path';
import type pg from 'pg';
import type ts from 'typescript';
import { Comparison } from './compare';
import { readCatalog } from './database/catalog';
import { describe, type Description } from './database/describe';
import { OTHER_SCHEMAS } from './exceptions';
import { NotConstant } from './source/evaluation';
import { isOrmFragment, isQuery, queriesOf, type Query } from './source/queries';
import { Source } from './source/source';

export interface Report {
  calls: number;
  statements: number;
  /** Each begins with its file and line. */
  problems: string[];
}

/** Checks every query in the program's own files against the database. It changes nothing there. */
export async function checkSql(program: ts.Program, client: pg.Client): Promise<Report> {
  const source = new Source(program);
  const catalog = await readCatalog(client);
  const comparison = new Comparison(source.checker);
  const described = new Map<string, Description | string>();
  const prepared = new Map<string, string>();

  async function* problemsOfQuery(query: Query): AsyncGenerator<string> {
    const { name, text } = query;
    if (name && (prepared.get(name) ?? text) !== text)
      yield `Another statement is prepared as "${name}" too.`;
    else if (name) prepared.set(name, text);
    const description =
      described.get(text) ??
      (await describe(client, catalog, text).catch(
        ({ message }: Error) => `PostgreSQL refuses it: ${message}.`,
      ));
    described.set(text, description);
    yield* typeof description === 'string' ? [description] : comparison.disagreements(query, description);
  }

  async function* problemsOfCall(call: ts.CallExpression): AsyncGenerator<string> {
    if (call.getSourceFile().fileName.endsWith('.controller.ts'))
      yield 'A controller holds no SQL. Move the query to a file of its own.';
    try {
      for (const query of queriesOf(source, call)) {
        const from = query.callers.length > 0 ? ` (called from ${placeOf(query.callers[0]!)})` : '';
        for await (const problem of problemsOfQuery(query)) yield problem + from;
      }
    } catch (error) {
      if (!(error instanceof NotConstant)) throw error;
      yield `The query cannot be checked, because \`${error.message}\` is known only at run time. Write constant SQL, and list its parameters.`;
    }
  }

  const problems = new Set<string>();
  let calls = 0;
  for (const call of source.calls) {
    if (OTHER_SCHEMAS.some((path) => call.getSourceFile().fileName.includes(path))) continue;
    if (isOrmFragment(source, call))
      problems.add(
        `${placeOf(call)}: SQL inside TypeORM cannot be checked. Use find options, or a whole query.`,
      );
    if (!isQuery(source, call)) continue;
    calls++;
    for await (const problem of problemsOfCall(call)) problems.add(`${placeOf(call)}: ${problem}`);
  }
  return { calls, statements: described.size, problems: [...problems] };
}

function placeOf(node: ts.Node): string {
  const file = node.getSourceFile();
  return `${relative('.', file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}
