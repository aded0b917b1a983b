import { Refusal } from '@daywheel/core/refusal';
import { SAFE_IN_CODE } from '@daywheel/core/parameters/variables';

import { stringsIn, type Value } from '../config';
import { parseIfJson } from '../operators/fields';

// A workflow declares no parameters, and its variables reach the environment. Names such as BASH_ENV or
// https_proxy would let whoever may start a run decide what its scripts do.
const PLAIN_NAME = /^(?!npm_)[a-z]\w*(?<!_proxy)$/;

/** Refuses values for a run that a workflow must not receive. */
export function checkWorkflowValues(given: Record<string, string>): void {
  for (const [name, value] of Object.entries(given)) {
    if (!PLAIN_NAME.test(name)) {
      throw new Refusal(
        'invalid',
        `"${name}" cannot be given to a workflow. A name starts with a-z, has only letters, digits and _, and is not a setting of other programs, such as https_proxy.`,
      );
    }
    if (value.includes('\0') || value.includes('${secret:')) {
      throw new Refusal(
        'invalid',
        `The value of "${name}" must be plain text, with no NUL and no \${secret:...}.`,
      );
    }
  }
}

/** Refuses a command or query into which an expression has written a given value, or an item of it, that is not plain. */
export function checkGivenStayData(given: Record<string, string>, template: string, code: string): void {
  for (const [name, value] of Object.entries(given)) {
    const risky = [value, ...stringsIn(parseIfJson(value) as Value)].filter(
      (text) => text !== '' && !SAFE_IN_CODE.test(text),
    );
    if (!risky.some((text) => code.split(text).length > template.split(text).length)) continue;
    throw new Refusal(
      'invalid',
      `The value given for "${name}" is not written into code, because it has characters other than A-Z, a-z, 0-9 and _ . : / -. In a shell, read it as "$${name}".`,
    );
  }
}
