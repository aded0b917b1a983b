import { MAX_VARIABLE_NAME_LENGTH } from '../limits';
import { CONNECTION_PART } from './connection-parts';

/** Something in a task's text that may be replaced. It has one of `literal`, `secret`, `variable`, `name`, `value` and `date`. */
export interface Placeholder {
  index: number;
  written: string;
  literal?: string;
  secret?: string;
  /** A variable of the project, from `${var:NAME}`. */
  variable?: string;
  name?: string;
  /** What may be a date expression. A JSON path and bash's arithmetic have the same brackets. */
  date?: string;
  /** A value of another instance, such as `up.extract.rows` or `previous.max_id`. */
  value?: string;
  /** What stands in for a value that is not there. */
  fallback?: string;
}

export type Reference = Required<Pick<Placeholder, 'value'>> & Pick<Placeholder, 'fallback'>;

/** Bash's `${var:1}`, `${var:-x}` and `${var:from:length}` have no such name. */
export const VARIABLE_NAME = String.raw`[A-Za-z_]\w{0,${MAX_VARIABLE_NAME_LENGTH - 1}}`;

// Between PostgreSQL's dollar quotes, as in $${"a"}$$, the braces are those of an array.
const NOT_AN_ARRAY = String.raw`(?!(?<=\$\w*\$\{)"[^"]*"\}\$)`;
// A literal dollar sign takes a following "{secret:" along, so that the two never make a reference.
const LITERAL = String.raw`\$\{${NOT_AN_ARRAY}(?<quoted>'[^']*'|"[^"]*")\}(?<tail>\{(?:secret|connection):)?`;
const REFERENCE = String.raw`\$\{(?:secret:(?<secret>[^\s{}]{1,1000})|var:(?<variable>${VARIABLE_NAME})|(?<part>${CONNECTION_PART})|(?<name>[A-Za-z_]\w*))\}`;
const FALLBACK = String.raw`'(?<single>[^'{}\n]*)'|"(?<double>[^"{}\n]*)"|(?<word>[\w.:/+-]+)`;
const VALUE = String.raw`\$\{ *(?<value>(?:up|previous)\.[\w./\x80-\uffff-]{1,1000}) *(?:\?\? *(?:${FALLBACK}) *)?\}`;
const CALL = String.raw`(?:first|last)_day_of_\w+\([^()]*\)`;
const DATE = String.raw`\$\[(?<bracketed>[^[\]$]*)\]|\$\{\s*(?<braced>${CALL})\s*\}|^\s*(?<bare>${CALL})\s*$`;
const PLACEHOLDER = new RegExp(`${LITERAL}|${REFERENCE}|${VALUE}|${DATE}`, 'g');

/** A quick test that passes any text with a value in it. */
export const MAY_READ_VALUES = /\$\{ *(up|previous)\./;

function placeholderOf({ 0: written, index, groups = {} }: RegExpExecArray): Placeholder {
  const {
    quoted,
    tail = '',
    part,
    secret = part,
    variable,
    name,
    bracketed,
    braced,
    bare,
    value,
    single,
    double,
    word,
  } = groups;
  if (value) return { index, written, value, fallback: single ?? double ?? word };
  const literal = quoted && quoted.slice(1, -1) + tail;
  return { index, written, literal, secret, variable, name, date: (bracketed ?? braced ?? bare)?.trim() };
}

export function placeholdersIn(text: string): Placeholder[] {
  // `matchAll` copies its pattern, which takes longer than searching a short text.
  return text.search(PLACEHOLDER) < 0 ? [] : Array.from(text.matchAll(PLACEHOLDER), placeholderOf);
}

/** Placeholders for which `replace` gives nothing stay as they are. */
export function replacePlaceholders(
  text: string,
  replace: (placeholder: Placeholder) => string | undefined,
): string {
  let result = '';
  let position = 0;
  for (const placeholder of placeholdersIn(text)) {
    result += text.slice(position, placeholder.index) + (replace(placeholder) ?? placeholder.written);
    position = placeholder.index + placeholder.written.length;
  }
  return result + text.slice(position);
}

/** The text with its literals blotted out, and everything else in the same place. */
export function withoutLiterals(text: string): string {
  if (!/\$\{['"]/.test(text)) return text;
  return replacePlaceholders(text, ({ literal, written }) =>
    literal === undefined ? undefined : '~'.repeat(written.length),
  );
}

/** How to write this so that it is neither replaced nor refused. */
export function asLiteral(text: string): string {
  if (!text.includes("'")) return `\${'${text}'}`;
  return text.includes('"') ? `\${'${text[0]}'}${text.slice(1)}` : `\${"${text}"}`;
}
