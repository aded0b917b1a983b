import { msg } from '../messages/message';
import { replacePlaceholders } from '../parameters/placeholders';
import { Refusal } from '../refusal';
import { DECIMAL, scaledAlike } from './decimal';

const COMPARISONS = {
  '=': (a: bigint, b: bigint) => a === b,
  '!=': (a: bigint, b: bigint) => a !== b,
  '>': (a: bigint, b: bigint) => a > b,
  '>=': (a: bigint, b: bigint) => a >= b,
  '<': (a: bigint, b: bigint) => a < b,
  '<=': (a: bigint, b: bigint) => a <= b,
};
type Comparison = keyof typeof COMPARISONS;

const OTHER_SPELLINGS: Partial<Record<string, Comparison>> = { '': '=', '==': '=', '<>': '!=' };

/** Each operand is a number, or one placeholder that is to give a number. */
export interface Expectation {
  kind: 'no_rows' | 'true' | Comparison | 'between' | 'within';
  operands: string[];
}

/** Stands for a placeholder while the text is read, so that no value can change what kind of expectation it is. */
const MARK = '\uE000';
const OPERAND = `(${DECIMAL}|${MARK})`;
const form = (pattern: string): RegExp => new RegExp(`^${pattern}$`, 'i');
const COMPARISON = form(String.raw`(==?|!=|<>|[<>]=?|)\s*${OPERAND}`);
const BETWEEN = form(String.raw`between\s+${OPERAND}\s+and\s+${OPERAND}`);
const WITHIN = form(String.raw`within\s+(?!-)${OPERAND}\s*%\s+of\s+previous`);

export function parseExpectation(typed: string): Expectation {
  const placeholders: string[] = [];
  const text = replacePlaceholders(typed.replaceAll(MARK, '?'), ({ written, secret, literal }) =>
    (secret ?? literal) === undefined && placeholders.push(written) ? MARK : undefined,
  ).trim();
  const of = (kind: Expectation['kind'], operands: string[] = []): Expectation => ({
    kind,
    operands: operands.map((operand) => (operand === MARK ? placeholders.shift()! : operand)),
  });

  if (/^no[-_ ]?rows$/i.test(text)) return of('no_rows');
  if (/^true$/i.test(text)) return of('true');
  const [, sign = '', operand] = COMPARISON.exec(text) ?? [];
  if (operand) return of(OTHER_SPELLINGS[sign] ?? (sign as Comparison), [operand]);
  const within = WITHIN.exec(text);
  if (within) return of('within', within.slice(1));
  const bounds = BETWEEN.exec(text)?.slice(1);
  if (!bounds) throw new Refusal('invalid', msg('expect_unreadable', { text: typed }));
  if (bounds.includes(MARK) || holds({ kind: '<=', operands: bounds.slice(1) }, bounds[0]!))
    return of('between', bounds);
  throw new Refusal('invalid', msg('expect_bounds_reversed', { text: typed }));
}

/** In its one spelling. `previous` stands in for that word. */
export function formatExpectation(
  { kind, operands: [first, second] }: Expectation,
  previous = 'previous',
): string {
  if (kind === 'between') return `between ${first} and ${second}`;
  if (kind === 'within') return `within ${first}% of ${previous}`;
  return first === undefined ? kind : `${kind} ${first}`;
}

const magnitude = (number: bigint): bigint => (number < 0n ? -number : number);

/**
 * Judges a number, once the operands are filled in. For `no_rows` it is the count of rows. With no `previous`
 * measure, any number is within range of it.
 */
export function holds({ kind, operands }: Expectation, measured: string, previous?: string): boolean {
  const [value = 0n, hundred = 0n, before = 0n, first = 0n, second = 0n] = scaledAlike(
    measured,
    '100',
    previous ?? '0',
    ...operands,
  );
  if (kind === 'no_rows') return value === 0n;
  if (kind === 'true') return value !== 0n;
  if (kind === 'between') return first <= value && value <= second;
  if (kind !== 'within') return COMPARISONS[kind](value, first);
  return previous === undefined || magnitude(value - before) * hundred <= first * magnitude(before);
}
