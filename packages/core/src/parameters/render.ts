import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { referenceTo } from './connection-parts';
import { isDateInCode } from './date-expression';
import { type Environment, expandInherited } from './inherited';
import { type Language, readingOf } from './mistakes/reading';
import {
  asLiteral,
  MAY_READ_VALUES,
  type Placeholder,
  placeholdersIn,
  replacePlaceholders,
} from './placeholders';
import { VARIABLE_OPENING, variableNamedBy } from './project-variables';
import { isForShell, ShellScript } from './shell-script';
import { type Part, partsOf, type Variables } from './variables';

/** What to write in place of the things that must not simply be pasted into code. */
export interface Writers {
  /** The text of a parameter or a date. Without this, it is written as it is. */
  value?: (text: string) => string;
  /** A value given at run time that is not plain. Without this, it is refused. */
  data?: (value: string, name: string) => string;
  /** Without this, the reference stays as it is, for `fillSecrets`. */
  secret?: (name: string) => string;
}

/** Replaces date expressions and `${name}` for the names in `variables`, and leaves a shell's `${HOME}`. */
export function renderCode(code: string, variables: Variables, writers: Writers = {}): string {
  const { value = (text) => text } = writers;
  const parts = partsOf(code, (placeholder) =>
    valueOf(placeholder, variables)?.map((part) => (typeof part === 'string' ? value(part) : part)),
  );
  return write(parts, writers);
}

/** The code with the values and variables in its comments made literal, so that a line which is commented out needs none. */
export function withoutValuesInComments(code: string, language: Language): string {
  const mayRead = MAY_READ_VALUES.test(code) || code.includes(VARIABLE_OPENING);
  if (!mayRead || !/#|--|\/[*/]/.test(code)) return code;
  const reading = readingOf(code, language);
  return replacePlaceholders(code, ({ value, variable, index, written }) =>
    (value ?? variable) && reading.isComment(index) ? asLiteral(written) : undefined,
  );
}

/** As `renderCode`, but a variable that the script assigns is the shell's to read. It starts with our value. */
export function renderScript(code: string, variables: Variables): string {
  if (!isForShell(code)) return renderCode(code, variables);
  let script: ShellScript | undefined;
  const parts = partsOf(code, (placeholder) => {
    const value = valueOf(placeholder, variables);
    // A value that is not plain is refused either way, since the script may pass it on as code.
    if (!value || value.some((part) => typeof part !== 'string' && 'data' in part)) return value;
    if (placeholder.value ?? placeholder.variable) return value;
    return (script ??= new ShellScript(code)).readsItself(placeholder) ? undefined : value;
  });
  return write(parts, {});
}

function valueOf(placeholder: Placeholder, variables: Variables): Part[] | undefined {
  const { name, value, variable, date = '' } = placeholder;
  if (value ?? variable) return variables.passedOn(placeholder);
  if (name) return variables.get(name);
  return isDateInCode(date) ? variables.dateOf(date) : undefined;
}

/** Every variable and the task's `env`, as text. In an environment all values are data already. */
export function environmentOf(
  variables: Variables,
  env: Record<string, string> = {},
  secret?: Writers['secret'],
  inherited: Environment = {},
): Record<string, string> {
  const expand = (part: Part): Part => (typeof part === 'string' ? expandInherited(part, inherited) : part);
  const writers: Writers = { data: (value) => value, secret };
  const textOf = (parts: Part[]): string => write(parts.map(expand), writers);
  const environment: Record<string, string> = {};
  for (const [name, parts] of variables) environment[name] = textOf(parts);
  for (const [name, text] of Object.entries(env))
    environment[name] = textOf(partsOf(text, (placeholder) => valueOf(placeholder, variables)));
  return environment;
}

/** The secrets that these texts refer to. Pass a task's code, `params` and `env`, never a given value. */
export function secretNames(texts: string[]): string[] {
  return [...new Set(texts.flatMap(placeholdersIn).flatMap(({ secret }) => secret ?? []))];
}

/** Fills the secrets into a text in which all else has been replaced. */
export function fillSecrets(text: string, valueOfSecret: (name: string) => string): string {
  return replacePlaceholders(text, ({ secret, literal = '' }) => {
    if (secret) return valueOfSecret(secret);
    return looksLikeSecret(literal) ? literal : undefined;
  });
}

/** Such a literal stays quoted for as long as the real references stay, or it would be taken for one. */
function looksLikeSecret(literal: string): boolean {
  return /\{(secret|connection):/.test(literal);
}

function write(parts: Part[], { data = refuseData, secret }: Writers): string {
  let text = '';
  for (const part of parts) {
    if (typeof part === 'string') text += part;
    else if ('data' in part) text += data(part.value, part.data);
    else if ('secret' in part) text += secret?.(part.secret) ?? referenceTo(part.secret);
    else text += !secret && looksLikeSecret(part.literal) ? part.written : part.literal;
  }
  return text;
}

export function refuseData(_value: string, name: string): never {
  const variable = variableNamedBy(name);
  if (variable) throw new Refusal('invalid', msg('variable_not_for_code', { name: variable }));
  throw new Refusal(
    'invalid',
    msg(name.includes('.') ? 'value_not_for_code' : 'given_value_not_for_code', { name }),
  );
}
