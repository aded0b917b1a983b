import { distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?` if one of `known` is a likely spelling of `typed`, else nothing. */
export function didYouMean(typed: string, known: Iterable<string>): string {
  let best = '';
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of known) {
    const edits = distance(typed.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance && edits < candidate.length) [best, bestDistance] = [candidate, edits];
  }
  return best && ` Did you mean "${best}"?`;
}
