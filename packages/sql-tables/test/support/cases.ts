import type { Namespace } from '../../src/names';
import { readTables } from '../../src/read-tables';
import type { ScriptTables, SqlScript } from '../../src/script';

/** A promise, a script, and its tables as `reads -> writes`, with any cause after a question mark. */
export type Case = [promise: string, script: string | Partial<SqlScript>, tables: string];

export function summaryOf({ reads, writes, unknown }: ScriptTables): string {
  const cause = unknown ? ['?', unknown.cause, unknown.line, unknown.near] : [];
  return [...reads, '->', ...writes, ...cause].filter((word) => word !== undefined).join(' ');
}

/** Parses all the cases in one call, and compares them by their promises. */
export async function expectTables(namespace: Namespace, cases: Case[]): Promise<void> {
  const results = await readTables(
    cases.map(([, script]) => ({
      text: '',
      ...namespace,
      ...(typeof script === 'string' ? { text: script } : script),
    })),
  );
  expect(results.map((tables, index) => `${cases[index]![0]}: ${summaryOf(tables)}`)).toEqual(
    cases.map(([promise, , tables]) => `${promise}: ${tables}`),
  );
}
