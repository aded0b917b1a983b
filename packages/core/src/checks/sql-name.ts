import { DATABASES, type DatabaseType } from '../sql/databases';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';

const PART = String.raw`[\p{L}\p{N}_]+|"[^"$\0]+"|` + '`[^`$\\0]+`';
const NAME = new RegExp(`^(?:${PART})(?:\\.(?:${PART})){0,2}$`, 'u');

/**
 * The name of a table or a column, quoted so that it is never read as SQL. A part that was written without quotes
 * means what it would in that database.
 */
export function quotedName(name: string, dialect: DatabaseType): string {
  if (!NAME.test(name)) throw new Refusal('invalid', msg('not_sql_name', { text: name }));
  const { quote: mark, foldsNames } = DATABASES[dialect];
  return name.replace(new RegExp(PART, 'gu'), (part) => {
    const folded = foldsNames ? part.replace(/[A-Z]+/g, (letters) => letters.toLowerCase()) : part;
    const own = /^["`]/.test(part) ? part.slice(1, -1) : folded;
    // In ClickHouse a backslash escapes the closing mark.
    const escaped = dialect === 'clickhouse' ? own.replaceAll('\\', '\\\\') : own;
    return mark + escaped.replaceAll(mark, mark + mark) + mark;
  });
}
