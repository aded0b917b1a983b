import { Refusal } from '@daywheel/core/refusal';
import { isPlainInCode } from '@daywheel/core/parameters/variables';

import { stringsIn, type Value } from '../config';
import { parseIfJson } from '../operators/fields';

// A workflow declares no parameters, and its variables reach the environment. Names such as BASH_ENV or
// https_proxy would let whoever may start a run decide what its scripts do.
const PLAIN_NAME = /^(?!npm_)[a-z]\w*(?<!_proxy)$/;

/** Also the start of a reference, which the next value in a text could finish. */
const SECRET_REFERENCE = /\$\{secret:|\$(\{\w*)?$/;

/** A value, and what a loop or an expression may take from it: the items of JSON, or the parts between separators. */
function piecesOf(value: string): string[] {
  const separators = [...new Set(value.match(/[\s,;|:/]/g))];
  const parts = [value, ...separators.flatMap((separator) => value.split(separator))];
  return [
    ...new Set([...parts, ...parts.map((part) => part.trim()), ...stringsIn(parseIfJson(value) as Value)]),
  ];
}

/** Refuses values for a run that a workflow must not receive. */
export function checkWorkflowValues(given: Record<string, string>): void {
  for (const [name, value] of Object.entries(given)) {
    if (!PLAIN_NAME.test(name)) {
      throw new Refusal(
        'invalid',
        `"${name}" cannot be given to a workflow. A name starts with a-z, has only letters, digits and _, and is not a setting of other programs, such as https_proxy.`,
      );
    }
    if (value.includes('\0') || piecesOf(value).some((piece) => SECRET_REFERENCE.test(piece))) {
      throw new Refusal(
        'invalid',
        `The value of "${name}" must be plain text, with no NUL, no \${secret:...} and no word that ends in $.`,
      );
    }
  }
}

/** Refuses a command or query into which an expression has written a given value, or a piece of it, that is not plain. */
export function checkGivenStayData(
  given: Record<string, string>,
  template: string,
  code: string,
  isPlain = isPlainInCode,
): void {
  const [before, after] = [template.toLowerCase(), code.toLowerCase()];
  const isWritten = (text: string): boolean =>
    after.includes(text) && after.split(text).length > before.split(text).length;
  for (const [name, value] of Object.entries(given)) {
    const risky = piecesOf(value).filter((piece) => piece !== '' && !isPlain(piece));
    if (!risky.some((piece) => isWritten(piece.toLowerCase()))) continue;
    throw new Refusal(
      'invalid',
      `The value given for "${name}" is not written into code, because it has characters other than A-Z, a-z, 0-9 and _ . : / -, or dashes that could start a comment in SQL. In a shell, read it as "$${name}".`,
    );
  }
}

/** Refuses an address whose host is written from a given value. For a request that carries a secret. */
export function checkHostIsNotGiven(given: Record<string, string>, template: string): void {
  const [server] = /^(?:\w+:\/\/)?(?:\$\{[^}]*\}|[^/?#])*/.exec(template)!;
  const expressions = server.match(/\$\{[^}]*\}/g) ?? [];
  const name = expressions.flatMap((text) => text.split(/\W+/)).find((word) => Object.hasOwn(given, word));
  if (name === undefined) return;
  throw new Refusal(
    'invalid',
    `The request carries a secret, so the value given for "${name}" cannot choose its server.`,
  );
}
