import { type Config, configOf, mapStrings } from '../config';

// Exported templates and data (query results, loop items, values given at run time) merge into one set of
// variables. A leading private-use character marks the strings that must never be evaluated.
const MARK = '\uE000';

export function asData(values: Config): Config {
  return configOf(
    mapStrings(values, (text) => (text.includes('$') || text.startsWith(MARK) ? MARK + text : text)),
  );
}

/** The string itself if it is data, or null if it is a template. */
export function dataIn(text: string): string | null {
  if (text.startsWith(MARK)) return text.slice(1);
  return text.includes('$') ? null : text;
}
