import { Refusal } from '@daywheel/core/refusal';
import { SECRET_VARIABLE } from './secret-variables';

const VARIABLE = `(?<variable>${SECRET_VARIABLE.source})`;
const HERE_DOCUMENT = String.raw`(?<!<)<<-?[ \t]*(?<quote>['"\\]?)(?<word>[A-Za-z_][\w-]*)['"]?`;
const IN_DOUBLE_QUOTES = new RegExp(String.raw`${VARIABLE}|\\[^D]|"|\$\(`, 'g');
const IN_CODE = new RegExp(
  String.raw`${VARIABLE}|\\[^D]|(?<=^|[\s;])#.*|'[^']*'|${HERE_DOCUMENT}|["()\n]`,
  'g',
);

/** Gives the value as one word, both inside double quotes and outside them. */
const asWord = (variable: string): string => `\${${variable}+"$${variable}"}`;

/** Turns the bare names of secrets' variables into what reads them, in whatever quotes each one stands. */
export function expandSecretVariables(script: string): string {
  const open: string[] = [];
  const documents: HereDocument[] = [];
  let written = '';
  let position = 0;
  for (;;) {
    const pattern = open.at(-1) === '"' ? IN_DOUBLE_QUOTES : IN_CODE;
    pattern.lastIndex = position;
    const match = pattern.exec(script);
    if (!match) return written + script.slice(position);

    const [token] = match;
    const { variable, word, quote } = match.groups ?? {};
    written += script.slice(position, match.index) + (variable ? asWord(variable) : outOfSingleQuotes(token));
    position = match.index + token.length;

    if (word) documents.push({ word, isLiteral: quote !== '' });
    else if (token === ')' || (token === '"' && open.at(-1) === '"')) open.pop();
    else if (['"', '(', '$('].includes(token)) open.push(token);
    for (const document of token === '\n' ? documents.splice(0) : []) {
      const body = bodyOf(document, script.slice(position));
      written += inHereDocument(body, document);
      position += body.length;
    }
  }
}

interface HereDocument {
  word: string;
  isLiteral: boolean;
}

function outOfSingleQuotes(token: string): string {
  return token.startsWith("'") ? token.replace(SECRET_VARIABLE, (variable) => `'"$${variable}"'`) : token;
}

function bodyOf({ word }: HereDocument, rest: string): string {
  return rest.slice(0, new RegExp(`^\\t*${word}$`, 'm').exec(rest)?.index ?? 0);
}

function inHereDocument(body: string, { word, isLiteral }: HereDocument): string {
  return body.replace(SECRET_VARIABLE, (variable) => {
    if (!isLiteral) return `\${${variable}}`;
    throw new Refusal(
      'invalid',
      `A secret cannot go into the quoted here-document ${word}. Remove the quotes, or pass the secret under env.`,
    );
  });
}
