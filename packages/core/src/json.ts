import { DIGITS_KEY, exactNumber, jsonSpelling } from './exact-number';

// JSON in which numbers keep their digits. Node 20 shows a reviver no source text, and parsers written in
// JavaScript are too slow for large answers, so the text is rewritten around the built-in functions.

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
const EXACT_NUMBER = new RegExp(`\\{\\s*"${DIGITS_KEY}": ?"([\\w.+-]+)"\\s*\\}`, 'g');

/** `isKept` chooses the numbers that keep their digits; by default all do. */
export function parseJson(text: string, isKept: (digits: string) => boolean = () => true): unknown {
  // This comes first, because the pattern is only right, and only quick, on valid JSON.
  const rounded: unknown = JSON.parse(text);
  let exact = '';
  let position = 0;
  for (const { 0: token, index } of text.matchAll(STRING_OR_NUMBER)) {
    if (token.startsWith('"')) continue;
    const number = exactNumber(token);
    if (typeof number === 'number' || !isKept(token)) continue;
    exact += text.slice(position, index) + JSON.stringify(number);
    position = index + token.length;
  }
  return position === 0 ? rounded : JSON.parse(exact + text.slice(position));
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
