import { distance } from 'fastest-levenshtein';
import { type Message, msg } from './messages/message';

/** "Did you mean …?", if one of `known` is a likely spelling of `typed`. */
export function suggestion(typed: string, known: Iterable<string>): Message | undefined {
  let best = '';
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of known) {
    const edits = distance(typed.toLowerCase(), candidate.toLowerCase());
    if (edits < bestDistance && edits < candidate.length) [best, bestDistance] = [candidate, edits];
  }
  return best ? msg('did_you_mean', { name: best }) : undefined;
}
