import { once } from 'es-toolkit/function/once';
import { LRUCache } from 'lru-cache';
import { msg, sentences } from '../../messages/message';
import { isMeantAsDate } from '../date-expression';
import { type Placeholder, placeholdersIn } from '../placeholders';
import { substringsIn } from '../project-variables';
import { ShellScript } from '../shell-script';
import type { Mistake } from './find';
import type { Names } from './names';
import { readingOf } from './reading';

// Placeholders are filled into a task's own code, and not into the files that this code hands to a program.

export interface CalledFile {
  name: string;
  index: number;
  /** `sourced` runs in the script's own shell. `query` goes to a database's client as it is. */
  use: 'run' | 'sourced' | 'query';
}

const FILE = String.raw`[\p{L}\p{N}_./-]{1,200}`;
const START = String.raw`(?<=(?:^|[;&|({]|\b(?:then|do|else|exec))[ \t]{0,40})`;
const USES = [
  ['sourced', String.raw`${START}(?:source|\.) +['"]?(${FILE})`],
  ['run', String.raw`${START}(?:(?:/bin/)?(?:ba)?sh (?:-\w+ )?)?['"]?(${FILE}\.sh)\b`],
  [
    'query',
    String.raw`${START}(?:\w+=\S* )?(?:psql|mysql|mariadb) [^|;\n]{0,500}?(?:-f|--file|<)[ =]?['"]?(${FILE}\.sql)\b`,
  ],
] as const;
const PATTERNS = USES.map(([use, source]) => [use, new RegExp(source, 'gmu')] as const);
const MOST_FILES = 50;

export function filesCalledBy(script: string): CalledFile[] {
  const called = PATTERNS.flatMap(([use, pattern]) =>
    script.search(pattern) < 0
      ? []
      : Array.from(script.matchAll(pattern), ({ 1: name = '', index }) => ({ name, index, use })),
  );
  // The script may fill the file in by itself.
  const edits = called.length > 0 && /\b(sed|perl) +-\w*i/.test(script);
  return edits ? [] : [...new Map(called.map((file) => [file.name, file])).values()].slice(0, MOST_FILES);
}

/** Many tasks call the same file, which is then read once. */
const shellScripts = new LRUCache<string, ShellScript>({
  maxSize: 1_000_000,
  sizeCalculation: (_, text) => text.length + 100,
  memoMethod: (text) => new ShellScript(text),
});

/** The first placeholder in such a file that would not get its value. */
export function unfilledIn(text: string, use: CalledFile['use'], names: Names): Mistake | undefined {
  const shell = use === 'query' ? undefined : shellScripts.memo(text);
  const isSubstring = once(() => substringsIn(text, (name) => names.isGiven(name)));
  const asQuery = once(() => readingOf(text, 'sql'));
  const isUnfilled = ({ index, name, value, variable, date = '' }: Placeholder): boolean => {
    if (variable) {
      if (!shell) return !asQuery().isComment(index);
      // In quotes it is meant for another program, such as Impala's shell.
      const isExpanded = shell.expandsAt(index) && !shell.isEscapedAt(index);
      return isExpanded && !isSubstring()(variable, index);
    }
    if (value) return shell?.quotingAt(index) !== 'comment';
    if (!shell) return name ? names.isOurs(name) : isMeantAsDate(date);
    return isMeantAsDate(date) && shell.quotingAt(index) !== 'comment' && !shell.readsItself({ index, date });
  };
  const found = placeholdersIn(text).find(isUnfilled);
  if (!found) return undefined;
  const advice = shell ? msg('read_from_environment') : msg('run_as_sql_task');
  const message = sentences(msg('placeholder_in_called_file', { written: found.written }), advice);
  return { index: found.index, message };
}

/** The first placeholder in a script whose variable a sourced file sets, so that it would have two values. */
export function overriddenBy(sourced: string, script: string, names: Names): Placeholder | undefined {
  const [theirs, own] = [shellScripts.memo(sourced), new ShellScript(script)];
  return placeholdersIn(script).find(
    ({ name = '', index }) =>
      names.isOurs(name) && theirs.assigns(name) && !own.assigns(name) && own.quotingAt(index) !== 'comment',
  );
}
