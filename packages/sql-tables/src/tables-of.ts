import { Effects, type Gap, Unparsed } from './effects';
import { FilledText } from './filled-text';
import { follow } from './grammar/statements';
import type { SqlDialect } from './names';
import { MAX_SCRIPT_LENGTH, noTables, type ScriptTables, type SqlScript, type Unknown } from './script';

export type Parser = (text: string, effects: Effects) => void;

/** PostgreSQL's is WebAssembly, and is loaded only for a script that needs it. */
export async function parserFor(dialect: SqlDialect): Promise<Parser> {
  return dialect === 'postgres' ? (await import('./postgres')).load() : follow;
}

/** Throws if the parser runs out of stack or memory, and the parser must not be used after that. */
export function tablesOf(script: SqlScript, parse: Parser): ScriptTables {
  if (script.text.length > MAX_SCRIPT_LENGTH) return noTables({ cause: 'too_large' });
  const filled = new FilledText(script);
  const effects = new Effects(script);
  const unknown = ({ cause, index, near }: Gap): Unknown => ({
    cause,
    line: filled.lineAt(index),
    ...(near && { near: filled.asWritten(near) }),
  });
  // PostgreSQL's parser would stop there, and a NUL cannot be stored in a result.
  if (filled.text.includes('\0'))
    return noTables(unknown({ cause: 'syntax', index: filled.text.indexOf('\0') }));
  try {
    parse(filled.text, effects);
  } catch (error) {
    if (!(error instanceof Unparsed)) throw error;
    const index = Math.min(error.index, filled.text.trimEnd().length);
    const [word = ''] = /^(?:[\p{L}\p{N}_]{1,60}|\S)/u.exec(filled.text.slice(index)) ?? [];
    return noTables(unknown({ cause: 'syntax', index, near: word }));
  }
  return { ...effects.result(), ...(effects.gap && { unknown: unknown(effects.gap) }) };
}
