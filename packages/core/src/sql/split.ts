import { type Dialect, isBlank, openingOf, type Token, tokensOf } from './tokens';

export interface Piece {
  text: string;
  /** Only a piece that a semicolon ended can be sent together with the next. */
  end: string;
  /** The line of the script on which its text begins. */
  line: number;
  /** Where in the text ClickHouse's `INSERT ... FORMAT` has its rows, which are not SQL. */
  dataAt?: number;
}

/** Where a statement's text stops, and where the next begins. */
interface Cut {
  at: number;
  next: number;
  end: string;
  dataAt?: number;
}

const CUTS: Record<Dialect, (script: string) => Iterable<Cut>> = {
  postgres: postgresCuts,
  mysql: mysqlCuts,
  trino: trinoCuts,
  clickhouse: clickhouseCuts,
};

const DELIMITER_LINE = /[ \t]*delimiter[ \t]+(\S+)[ \t]*(?:[ \t](?:-- |#).*)?$/imy;

/** Cuts a script at the ends of its statements, as each database's own client does. */
export function* splitScript(script: string, dialect: Dialect, line = 1): Generator<Piece> {
  let start = 0;
  for (const { at, next, end, dataAt } of CUTS[dialect](script)) {
    const text = script.slice(start, at);
    yield dataAt === undefined ? { text, end, line } : { text, end, line, dataAt: dataAt - start };
    line += lineBreaksIn(text);
    start = next;
  }
  yield { text: script.slice(start), end: '', line };
}

export function lineBreaksIn(text: string): number {
  return text.split('\n').length - 1;
}

/** A semicolon ends nothing inside brackets, as in a rule, or inside a routine's `BEGIN ATOMIC`. */
function* postgresCuts(script: string): Generator<Cut> {
  let [start, brackets, blocks] = [0, 0, 0];
  let previous = '';
  for (const token of tokensOf(script, 'postgres', /[;().]|[\w$]+/.source)) {
    if (token.kind !== 'code') continue;
    const word = token.text.toLowerCase();
    if (word === '(') brackets++;
    else if (word === ')') brackets--;
    else if (word === ';' && brackets <= 0 && blocks === 0) {
      yield { at: token.start, next: token.end, end: ';' };
      start = token.end;
    } else if (word === 'atomic' && previous === 'begin') {
      const opening = openingOf(script.slice(start, token.start), 'postgres');
      if (/^create (or replace )?(function|procedure) /.test(opening)) blocks++;
    } else if (blocks > 0 && previous !== '.' && previous !== 'as') {
      if (word === 'case') blocks++;
      if (word === 'end') blocks--;
    }
    previous = word;
  }
}

/** A `DELIMITER` line changes what ends a statement. */
function* mysqlCuts(script: string): Generator<Cut> {
  let [start, end] = [0, ';'];
  const tokensFromStart = (): Generator<Token> =>
    tokensOf(script, 'mysql', `${end.replace(/\W/g, '\\$&')}|^[ \\t]*[Dd]`, start);
  for (let tokens = tokensFromStart(), step; !(step = tokens.next()).done;) {
    const token = step.value;
    if (token.kind !== 'code') continue;
    if (token.text === end) {
      start = token.end;
      yield { at: token.start, next: start, end };
      continue;
    }
    const [line, delimiter] = Object.assign(DELIMITER_LINE, { lastIndex: token.start }).exec(script) ?? [];
    // In the middle of a statement, the word is the name of a column.
    if (!line || !isBlank(script.slice(start, token.start), 'mysql')) continue;
    [start, end] = [token.start + line.length, delimiter!];
    yield { at: token.start, next: start, end: '' };
    tokens = tokensFromStart();
  }
}

/** The words and signs outside comments, in lower case, each with the two before it. A quoted text is `''`. */
function* wordsOf(
  script: string,
  dialect: Dialect,
  from = 0,
): Generator<Pick<Token, 'start' | 'end'> & { word: string; before: [string, string] }> {
  let before: [string, string] = ['', ''];
  for (const token of tokensOf(script, dialect, /\w+|\S/.source, from)) {
    if (token.kind === 'comment') continue;
    const word = token.kind === 'code' ? token.text.toLowerCase() : "''";
    // Spreading the token takes ten times as long as finding it.
    yield { start: token.start, end: token.end, word, before };
    before = [word, before[0]];
  }
}

const OPENS_BLOCK = /^(declare|return|set|if|case|loop|while|repeat|begin)$/;
const NOT_COUNTED = /^(if|loop|while|repeat)$/;

/** A semicolon ends nothing between a function's `BEGIN` and its `END`. */
function* trinoCuts(script: string): Generator<Cut> {
  let [hasFunction, blocks] = [false, 0];
  for (const { word, before, start, end } of wordsOf(script, 'trino')) {
    const [previous, earlier] = before;
    if (word === ';' && blocks <= 0) {
      yield { at: start, next: end, end: ';' };
      [hasFunction, blocks] = [false, 0];
    } else if (!hasFunction) hasFunction = word === 'function' && /^(create|replace|with)$/.test(previous);
    else {
      // BEGIN may be the name of a column, so it counts by what follows: a statement, or a label.
      if ((previous === 'begin' && OPENS_BLOCK.test(word)) || (earlier === 'begin' && word === ':')) blocks++;
      if (word === 'end') blocks--;
      if (previous === 'end' ? NOT_COUNTED.test(word) : word === 'case') blocks++;
    }
  }
}

function* clickhouseCuts(script: string): Generator<Cut> {
  for (let cut = nextClickhouseCut(script, 0); cut; cut = nextClickhouseCut(script, cut.next)) yield cut;
}

/** The rows after `INSERT ... FORMAT` last until an empty line, or in JSON until a semicolon. */
function nextClickhouseCut(script: string, from: number): Cut | undefined {
  let [takesRows, brackets] = [false, 0];
  let dataAt: number | undefined;
  for (const { word, before, start, end } of wordsOf(script, 'clickhouse', from)) {
    const [previous, earlier] = before;
    if (word === ';') return { at: start, next: end, end: ';', dataAt };
    if (dataAt !== undefined) continue;
    if (previous === '') takesRows = word === 'insert';
    if (brackets === 0 && /^(select|with|values|infile)$/.test(word)) takesRows = false;
    if (word === '(' && previous === 'input' && earlier === 'from') takesRows = true;
    if (word === '(') brackets++;
    if (word === ')') brackets--;
    const isFormat = previous === 'format' && !/^(into|table|\.)$/.test(earlier) && /^\w/.test(word);
    if (!takesRows || brackets > 0 || !isFormat || word === 'from') continue;
    dataAt = end;
    if (word.startsWith('json')) continue;
    const at = Object.assign(/(?<=\n)\r?\n/g, { lastIndex: end }).exec(script)?.index ?? script.length;
    return { at, next: at, end: '', dataAt };
  }
  return dataAt === undefined ? undefined : { at: script.length, next: script.length, end: '', dataAt };
}
