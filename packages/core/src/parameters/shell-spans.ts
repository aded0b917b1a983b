import { firstIndex } from '../binary-search';
import { groupsByKey } from '../group-by';

/** How a shell reads a stretch of a script. A document is the body of a here-document. */
export type Quoting = 'none' | 'double' | 'single' | 'comment' | 'document' | 'quoted document';

export interface Span {
  start: number;
  end: number;
  quoting: Quoting;
}

const HERE_DOCUMENT = String.raw`(?<!<)<<-?[ \t]*(?<quote>['"\\]?)(?<word>[\w!][\w-]*)['"]?`;
const IN_DOUBLE_QUOTES = /\\[^]|"|\$\(/g;
const IN_CODE = new RegExp(
  String.raw`\\[^]|(?<=^|[\s;])#.*|\$'[^]*?(?:(?<!\\)(?:\\\\)*'|$)|'[^']*'|${HERE_DOCUMENT}|["()\n]`,
  'g',
);

/** Cuts a script into stretches that are each quoted in one way. Together they cover it. */
export function shellSpans(script: string): Span[] {
  const spans: Span[] = [];
  const reach = (end: number, quoting: Quoting): void => {
    const last = spans.at(-1);
    if (last?.quoting === quoting) last.end = end;
    else spans.push({ start: last?.end ?? 0, end, quoting });
  };
  const open: string[] = [];
  const documents: { word: string; quoting: Quoting }[] = [];
  const endOfDocument = documentEnds(script);
  for (let position = 0; ;) {
    const isInQuotes = open.at(-1) === '"';
    const around = isInQuotes ? 'double' : 'none';
    const pattern = isInQuotes ? IN_DOUBLE_QUOTES : IN_CODE;
    pattern.lastIndex = position;
    const match = pattern.exec(script);
    reach(match?.index ?? script.length, around);
    if (!match) return spans;

    const [token] = match;
    const { word, quote } = match.groups ?? {};
    position = match.index + token.length;
    reach(position, quotingOf(token) ?? around);
    if (word) documents.push({ word, quoting: quote ? 'quoted document' : 'document' });
    else if (token === ')' || (token === '"' && isInQuotes)) open.pop();
    else if (['"', '(', '$('].includes(token)) open.push(token);
    for (const document of token === '\n' ? documents.splice(0) : []) {
      position = endOfDocument(document.word, position);
      reach(position, document.quoting);
    }
  }
}

function quotingOf(token: string): Quoting | undefined {
  if (token === '"') return 'double';
  if (token.startsWith('#')) return 'comment';
  if (/^\$?'/.test(token)) return 'single';
  return token === '$(' ? 'none' : undefined;
}

/** Finds the line that closes a here-document. Without one, the << was a shift, and there is no body. */
function documentEnds(script: string): (word: string, from: number) => number {
  let linesByWord: Map<string | undefined, RegExpExecArray[]> | undefined;
  return (word, from) => {
    linesByWord ??= groupsByKey(script.matchAll(/^\t*([\w!-]+)$/gm), (line) => line[1]);
    const lines = linesByWord.get(word) ?? [];
    return lines[firstIndex(lines, ({ index }) => index >= from)]?.index ?? from;
  };
}
