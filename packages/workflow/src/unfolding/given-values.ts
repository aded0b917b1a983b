import { msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';

import { stringsIn, type Value } from '../config';
import { parseIfJson } from '../operators/fields';

// A workflow declares no parameters, and its variables reach the environment. Names such as BASH_ENV or
// https_proxy would let whoever may start a run decide what its scripts do.
const PLAIN_NAME = /^(?!npm_)[a-z]\w*(?<!_proxy)$/;

/** Also the start of a reference, which the next value in a text could finish. */
const SECRET_REFERENCE = /\$\{(secret|connection):|\$(\{\w*)?$/;

/** A value, and what a loop or an expression may take from it: the items of JSON, or the parts between separators. */
export function piecesOf(value: string): string[] {
  const separators = [...new Set(value.match(/[\s,;|:/]/g))];
  const parts = [value, ...separators.flatMap((separator) => value.split(separator))];
  return [
    ...new Set([...parts, ...parts.map((part) => part.trim()), ...stringsIn(parseIfJson(value) as Value)]),
  ];
}

/** Whether an operator could take it, or a piece of it, for a reference to a secret. */
export const mayNameSecret = (value: string): boolean =>
  piecesOf(value).some((piece) => SECRET_REFERENCE.test(piece));

/** Refuses values for a run that a workflow must not receive. */
export function checkWorkflowValues(given: Record<string, string>): void {
  for (const [name, value] of Object.entries(given)) {
    if (!PLAIN_NAME.test(name)) {
      throw new Refusal('invalid', msg('given_name_refused', { name }));
    }
    if (value.includes('\0') || mayNameSecret(value)) {
      throw new Refusal('invalid', msg('given_value_not_text', { name }));
    }
  }
}
