import { firstIndex } from '../../binary-search';
import { ShellScript } from '../shell-script';

/**
 * `request` is a part of an HTTP request. `value` is a parameter or variable that a process gets,
 * and `program` is a script for an interpreter that we do not know.
 */
export type Language = 'shell' | 'python' | 'sql' | 'request' | 'value' | 'program';

/** What a text's own language makes of the marks that templates use too. */
export interface Reading {
  language: Language;
  shell?: ShellScript;
  /** Whether `$name` may reach something that looks the name up in the environment, where ours all are. */
  readsEnvironment: boolean;
  isComment: (index: number) => boolean;
  /** Whether the code has a variable of this name, which a `$` here may stand for. */
  hasVariable: (name: string, index: number) => boolean;
  /** Whether the language itself reads the braces here, as in an f-string. */
  ownsBraces: (index: number) => boolean;
}

const never = (): boolean => false;

export function readingOf(text: string, language: Language): Reading {
  const plain = {
    language,
    readsEnvironment: language === 'shell' || language === 'program',
    isComment: never,
    hasVariable: never,
    ownsBraces: never,
  };
  if (language === 'shell') return { ...plain, ...shellReading(text) };
  if (language === 'python') return { ...plain, ...pythonReading(text) };
  if (language === 'sql') return { ...plain, ...sqlReading(text) };
  if (language !== 'program') return plain;
  const assigned = namesIn(text, /\b(\w+) *=(?!=)/g);
  return { ...plain, hasVariable: (name) => assigned.has(name) };
}

function namesIn(text: string, pattern: RegExp): Set<string | undefined> {
  return new Set(Array.from(text.matchAll(pattern), (match) => match[1]));
}

/** Finds the token that covers a position. */
function tokenFinder(text: string, pattern: RegExp): (index: number) => RegExpExecArray | undefined {
  const tokens = [...text.matchAll(pattern)];
  return (index) => {
    const token = tokens[firstIndex(tokens, (it) => it.index + it[0].length > index)];
    return token && token.index <= index ? token : undefined;
  };
}

/** Such as `hive -d day=1` or `ssh host 'day=1; ...'`, but not the `day='${day}'` of a query. */
const SET_FOR_ANOTHER = /(?<![\w$])(\w+)=(?!['"]?\\?\$\{\1\})/g;

function shellReading(text: string): Partial<Reading> {
  const shell = new ShellScript(text);
  const setForAnother = namesIn(text, SET_FOR_ANOTHER);
  const isHandedOn = (index: number): boolean => !shell.expandsAt(index) || shell.isEscapedAt(index);
  return {
    shell,
    isComment: (index) => shell.quotingAt(index) === 'comment',
    hasVariable: (name, index) => shell.assigns(name) || (isHandedOn(index) && setForAnother.has(name)),
  };
}

const pythonString = (quote: string): string =>
  String.raw`${quote.repeat(3)}[^]*?(?:(?<!\\)${quote.repeat(3)}|$)|${quote}.*?(?:(?<!\\)(?:\\\\)*${quote}|(?!.))`;
const PYTHON_TOKEN = new RegExp(
  String.raw`#.*|(?<prefix>\b[a-zA-Z]{1,2})?(?:${pythonString('"')}|${pythonString("'")})(?<formatted>[\s)]{0,80}\.format\b)?`,
  'g',
);
/** A name that is assigned, looped over or passed by keyword, unless its value is our own placeholder. */
const PYTHON_NAME = /(?:\b(?:for|as) +|\b(?=\w+ *(?:: *\w+ *)?=(?!=)))(\w+)\b(?! *= *['"]?\$\{\1\})/g;

function pythonReading(text: string): Partial<Reading> {
  const tokenAt = tokenFinder(text, PYTHON_TOKEN);
  const assigned = namesIn(
    text.replace(PYTHON_TOKEN, (token) => (/^['"]\$\{\w+\}['"]$/.test(token) ? token : '""')),
    PYTHON_NAME,
  );
  const rendersTemplates = /^[ \t]*(from|import) +(jinja2|airflow)\b/m.test(text);
  return {
    readsEnvironment: /\b(subprocess|system|popen|expandvars|Template)\b/.test(text),
    isComment: (index) => tokenAt(index)?.[0].startsWith('#') ?? false,
    hasVariable: (name) => assigned.has(name),
    ownsBraces: (index) => {
      const token = tokenAt(index);
      if (!token) return text.startsWith('{{', index);
      const { prefix = '', formatted } = token.groups ?? {};
      return /f/i.test(prefix) || !!formatted || (rendersTemplates && text.startsWith('{{', index));
    },
  };
}

const SQL_TOKEN = /'[^']*'|"[^"]*"|--.*|^[ \t]*#.*|\/\*(?!!)[^]*?(?:\*\/|$(?![^]))/gm;

function sqlReading(text: string): Partial<Reading> {
  const tokenAt = tokenFinder(text, SQL_TOKEN);
  const hasJavaScript = /\blanguage\s+'?(plv8|pljs|javascript)\b/i.test(text);
  const declared = hasJavaScript ? namesIn(text, /\b(?:const|let|var) +(\w+)/g) : new Set();
  return {
    isComment: (index) => /^[^'"]/.test(tokenAt(index)?.[0] ?? ''),
    hasVariable: (name) => declared.has(name),
  };
}
