import { type Dialect, isBlank, openingOf, type Token, tokensOf } from './tokens';

export interface Piece {
  text: string;
  /** Only a piece that a semicolon ended can be sent together with the next. */
  end: string;
  /** The line of the script on which its text begins. */
  line: number;
}

/** Where a statement's text stops, and where the next begins. */
interface Cut {
  at: number;
  next: number;
  end: string;
}

const DELIMITER_LINE = /[ \t]*delimiter[ \t]+(\S+)[ \t]*(?:[ \t](?:-- |#).*)?$/imy;

/** Cuts a script at the ends of its statements, as `psql` and `mysql` do. */
export function* splitScript(script: string, dialect: Dialect, line = 1): Generator<Piece> {
  let start = 0;
  for (const { at, next, end } of dialect === 'mysql' ? mysqlCuts(script) : postgresCuts(script)) {
    const text = script.slice(start, at);
    yield { text, end, line };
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
