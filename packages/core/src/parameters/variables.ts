import { MAX_CODE_LENGTH } from '../limits';
import { Refusal } from '../refusal';
import { didYouMean } from '../suggestion';
import { builtInVariables, type RunContext } from './built-in';
import { expandDates } from './date-expression';

/** A value is kept in parts, so that data and secrets are still known for what they are inside other values. */
export type Part = string | { data: string; value: string } | { secret: string };
export type Variables = ReadonlyMap<string, Part[]>;

const REFERENCE = /\$\{(?:secret:([^\s{}]+)|([A-Za-z_]\w*))\}/g;

/** Whether a value given at run time may be written into code. */
export type IsPlain = (value: string) => boolean;

export const isPlainInCode: IsPlain = (value) => /^[\w.:/-]+$/.test(value);

/** Two dashes would make a comment of the rest of the line, and the template may hold one of them. */
export function plainInSql(template: string): IsPlain {
  const dashes = template.includes('-${') ? /^-|--|-$/ : /--|-$/;
  return (value) => isPlainInCode(value) && !dashes.test(value);
}

/**
 * The built-in variables and the task's `params`, with the values given at run time in place of the latter.
 * A given name that the task does not declare is dropped: as an environment variable it could run code.
 */
export function variablesFor(
  context: RunContext,
  params: Record<string, string> = {},
  given: Record<string, string> = {},
  isPlain = isPlainInCode,
): Variables {
  const builtIn = new Map(Object.entries(builtInVariables(context)).map(([name, value]) => [name, [value]]));
  const givenParts = new Map(
    Object.entries(given).map(([name, value]) => [name, [isPlain(value) ? value : { data: name, value }]]),
  );
  const declared = resolveParams(params, givenParts, builtIn, (text) =>
    expandDates(text, context.planTime, context.timezone),
  );
  return new Map([...builtIn, ...declared]);
}

function resolveParams(
  params: Record<string, string>,
  given: Variables,
  builtIn: Variables,
  withDates: (text: string) => string,
): Variables {
  const resolved = new Map<string, Part[]>();
  const resolve = (name: string, path: string[]): Part[] | undefined => {
    if (!Object.hasOwn(params, name)) return builtIn.get(name);
    if (path.includes(name)) {
      throw new Refusal('invalid', `These parameters refer to each other: ${[...path, name].join(' → ')}.`);
    }
    const parts = resolved.get(name) ?? given.get(name) ?? read(name, [...path, name]);
    resolved.set(name, parts);
    return parts;
  };
  const read = (name: string, path: string[]): Part[] => {
    const text = withDates(params[name] ?? '');
    return partsOf(text, (other) => (other === name ? builtIn.get(name) : resolve(other, path)));
  };
  for (const name of Object.keys(params)) resolve(name, []);
  return resolved;
}

/** Splits a text at its references, in one pass, so that no value is ever read as a reference itself. */
export function partsOf(text: string, lookUp: (name: string) => Part[] | undefined): Part[] {
  const parts: Part[] = [];
  let position = 0;
  let added = 0;
  for (const { 0: reference, 1: secret, 2: name = '', index } of text.matchAll(REFERENCE)) {
    parts.push(text.slice(position, index));
    position = index + reference.length;
    for (const part of secret ? [{ secret }] : (lookUp(name) ?? [reference])) {
      parts.push(part);
      added += typeof part === 'string' ? part.length : 'value' in part ? part.value.length + 1 : 1;
    }
    if (added > MAX_CODE_LENGTH) {
      throw new Refusal('too_large', `Parameters add more than ${MAX_CODE_LENGTH} characters to one text.`);
    }
  }
  return [...parts, text.slice(position)].filter((part) => part !== '');
}

/** Refuses `params` whose references to each other could not be worked out. */
export function checkParams(params: Record<string, string>): void {
  resolveParams(params, new Map(), new Map(), (text) => text);
}

/** Refuses values for a run that the task would not receive. */
export function checkGivenValues(given: Record<string, string>, params: Record<string, string> = {}): void {
  for (const [name, value] of Object.entries(given)) {
    if (value.includes('\0')) throw new Refusal('invalid', `The value of "${name}" holds a NUL character.`);
    if (Object.hasOwn(params, name)) continue;
    const advice = didYouMean(name, Object.keys(params)) || ' Declare it under params, with a default.';
    throw new Refusal('invalid', `The task has no parameter "${name}".${advice}`);
  }
}
