import { msg } from '@daywheel/core/messages/message';
import { type Quoting, shellSpans } from '@daywheel/core/parameters/shell-spans';
import { Refusal } from '@daywheel/core/refusal';
import { SECRET_VARIABLE } from './secret-variables';

/** Gives the value as one word, both inside double quotes and outside them. */
const asWord = (variable: string): string => `\${${variable}+"$${variable}"}`;

const READERS: Record<Quoting, (variable: string) => string> = {
  none: asWord,
  double: asWord,
  single: (variable) => `'"$${variable}"'`,
  comment: (variable) => variable,
  document: (variable) => `\${${variable}}`,
  'quoted document': () => {
    throw new Refusal('invalid', msg('secret_in_quoted_document'));
  },
};

/** Turns the bare names of secrets' variables into what reads them, in whatever quotes each one stands. */
export function expandSecretVariables(script: string): string {
  return shellSpans(script)
    .map(({ start, end, quoting }) => script.slice(start, end).replace(SECRET_VARIABLE, READERS[quoting]))
    .join('');
}
