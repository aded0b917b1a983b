import { msg } from '../messages/message';
import { Refusal } from '../refusal';

const PART = String.raw`[\p{L}\p{N}_]+|"[^"$\0]+"|` + '`[^`$\\0]+`';
const NAME = new RegExp(`^(?:${PART})(?:\\.(?:${PART})){0,2}$`, 'u');

/**
 * The name of a table or a column, quoted so that it is never read as SQL. A part that was written without quotes
 * means what it would in that database.
 */
export function quotedName(name: string, dialect: 'postgres' | 'mysql'): string {
  if (!NAME.test(name)) throw new Refusal('invalid', msg('not_sql_name', { text: name }));
  const mark = dialect === 'mysql' ? '`' : '"';
  return name.replace(new RegExp(PART, 'gu'), (part) => {
    const folded = dialect === 'mysql' ? part : part.replace(/[A-Z]+/g, (letters) => letters.toLowerCase());
    const own = /^["`]/.test(part) ? part.slice(1, -1) : folded;
    return mark + own.replaceAll(mark, mark + mark) + mark;
  });
}
