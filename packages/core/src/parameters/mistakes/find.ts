import { type Message, msg } from '../../messages/message';
import { withoutLiterals } from '../placeholders';
import type { Names } from './names';
import { type Language, type Reading, readingOf } from './reading';
import { RULES } from './rules';

export interface Mistake {
  index: number;
  message: Message;
}

const MOST_PER_RULE = 20;
const HAS_MARKS = /[${]|_day_of_/;

/** What looks like a placeholder and would reach the program, the database or the server as something else. */
export function mistakesIn(written: string, language: Language, names: Names): Mistake[] {
  if (!HAS_MARKS.test(written)) return [];
  const text = withoutLiterals(written);
  const reading = readingOf(text, language);
  const mistakes = argumentMistakes(reading, names);
  for (const { pattern, judge } of RULES) {
    if (text.search(pattern) < 0) continue;
    const enough = mistakes.length + MOST_PER_RULE;
    for (const match of text.matchAll(pattern)) {
      const { 0: marked, index } = match;
      if (reading.isComment(index)) continue;
      const inner = match.slice(1).join('');
      const message = judge({ written: marked.trim(), inner, index, text, reading, names });
      if (message && mistakes.push({ index, message }) === enough) break;
    }
  }
  return mistakes.sort((a, b) => a.index - b.index);
}

/** Other schedulers pass parameters as arguments, so a script from one of them often starts with `bizdate=$1`. */
function argumentMistakes({ shell }: Reading, names: Names): Mistake[] {
  return (shell?.assignments ?? [])
    .filter(({ name, from }) => from === 'argument' && names.isOurs(name))
    .slice(0, MOST_PER_RULE)
    .map(({ name, index }) => ({
      index,
      message: msg('script_has_no_arguments', { name }),
    }));
}
