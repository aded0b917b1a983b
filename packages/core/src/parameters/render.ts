import { Refusal } from '../refusal';
import { type Part, partsOf, type Variables } from './variables';

/** What to write in place of the two things that must not simply be pasted into code. */
export interface Writers {
  /** A value given at run time that is not plain. Without this, it is refused. */
  data?: (value: string, name: string) => string;
  /** Without this, the reference stays as it is. */
  secret?: (name: string) => string;
}

/** Replaces `${name}` for the names in `variables`, and leaves any other, such as a shell's `${HOME}`. */
export function renderCode(code: string, variables: Variables, writers: Writers = {}): string {
  return write(
    partsOf(code, (name) => variables.get(name)),
    writers,
  );
}

/** Every variable and the task's `env`, as text. In an environment all values are data already. */
export function environmentOf(
  variables: Variables,
  env: Record<string, string> = {},
  secret?: Writers['secret'],
): Record<string, string> {
  const writers = { data: (value: string) => value, secret };
  const environment: Record<string, string> = {};
  for (const [name, parts] of variables) environment[name] = write(parts, writers);
  for (const [name, value] of Object.entries(env)) environment[name] = renderCode(value, variables, writers);
  return environment;
}

/** The secrets that these texts refer to. Pass a task's code, `params` and `env`, never a given value. */
export function secretNames(texts: string[]): string[] {
  const parts = texts.flatMap((text) => partsOf(text, () => undefined));
  return [
    ...new Set(parts.flatMap((part) => (typeof part !== 'string' && 'secret' in part ? part.secret : []))),
  ];
}

function write(
  parts: Part[],
  { data = refuseData, secret = (name) => `\${secret:${name}}` }: Writers,
): string {
  let text = '';
  for (const part of parts) {
    if (typeof part === 'string') text += part;
    else text += 'secret' in part ? secret(part.secret) : data(part.value, part.data);
  }
  return text;
}

function refuseData(_value: string, name: string): never {
  throw new Refusal(
    'invalid',
    `The value given for "${name}" is not written into code, because it is empty or has characters other than A-Z, a-z, 0-9 and _ . : / -. Read it from the environment variable ${name} ("$${name}" in a shell), or use a bind parameter.`,
  );
}
