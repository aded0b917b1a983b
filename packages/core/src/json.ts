import { DIGITS_KEY, exactNumber, jsonSpelling } from './exact-number';

// JSON in which numbers keep their digits. Node 20 shows a reviver no source text, and parsers written in
// JavaScript are too slow for large answers, so the text is rewritten around the built-in functions.

const EXACT_NUMBER = new RegExp(`\\{\\s*"${DIGITS_KEY}": ?"([\\w.+-]+)"\\s*\\}`, 'g');

/** `isKept` chooses the numbers that keep their digits; by default all do. */
export function parseJson(text: string, isKept: (digits: string) => boolean = () => true): unknown {
  // This comes first, because the scan is only right on valid JSON.
  const rounded: unknown = JSON.parse(text);
  let exact = '';
  let position = 0;
  forEachNumber(text, (token, index) => {
    const number = exactNumber(token);
    if (typeof number === 'number' || !isKept(token)) return;
    exact += text.slice(position, index) + JSON.stringify(number);
    position = index + token.length;
  });
  return position === 0 ? rounded : JSON.parse(exact + text.slice(position));
}

/** A regular expression would run out of stack on a long text with many escapes. */
function forEachNumber(json: string, visit: (token: string, index: number) => void): void {
  for (let at = 0; at < json.length; at++) {
    const first = json[at]!;
    if (first === '"') {
      for (at++; json[at] !== '"'; at++) if (json[at] === '\\') at++;
    } else if (first === '-' || (first >= '0' && first <= '9')) {
      const start = at;
      while (at + 1 < json.length && '0123456789.eE+-'.includes(json[at + 1]!)) at++;
      visit(json.slice(start, at + 1), start);
    }
  }
}

interface Layout {
  indent?: number;
  /** Writes a number such as 007, which JSON cannot. By default it becomes text. */
  writeCode?: (digits: string) => string;
}

export function writeJson(value: unknown, { indent, writeCode = JSON.stringify }: Layout = {}): string {
  return JSON.stringify(value ?? null, null, indent).replace(
    EXACT_NUMBER,
    (_, digits: string) => jsonSpelling(digits) ?? writeCode(digits),
  );
}
