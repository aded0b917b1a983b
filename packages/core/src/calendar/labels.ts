import { weekdayOf } from '../time/date';
import type { Run } from './dates-in-text';
import type { Verdict } from './entry';

// Whether the words beside a date make it a working day. Only a plain mark does; a mention is asked about.

/** Words that bear on whether people work, such as a cell or a heading. */
export interface Clue {
  text: string;
  says: 'working' | 'off' | 'perhaps working';
}

const OFF =
  /^(closed?|shut|(day )?off|(\w+ )?holiday|non[-_ ]?(work(ing)?|business)([-_ ]?day)?|休|休息日?|放假|[节節]?假日|非工作日)$/i;
const WORKING =
  /^([a-z]+day |extra |special |additional |compensatory |adjusted |make-?up )?((work(ing)?|business)[-_ ]?days?|working)$|^(open|work|worked|班)$/i;
const WORKING_IN_CHINESE = /[补補上]班|工作日/;
/** As in 10月1日放假，9日上班, where the work is on another day. */
const OTHER_DAYS = /放假|休息|\d ?[月日号]/;
/** These words describe both sides of a swap: the days off, and the weekend day that is worked in exchange. */
const SWAP = /^(?!.*(放假|休息)).*[调調]休|^make-?up[-_ ]?days?$/i;
const MENTION =
  /\b(work|business|make-?up)[-_ ]?days?\b|(\b|_)(working|worked|open)(\b|_)|\bwork$|(^|\s)班(\s|$)/i;
/** A short day is worked in some places, and in others taken off. */
const PART_OF_DAY = /half[- ]?day|early[-_ ]clos|short(ened)? day|半天|сокращ[её]нн/i;
const DENIAL =
  /non[-_ ]?(work|business)|not? (a )?(work|open)|(next|following|previous|preceding) (work|business)|[非下上前]一?[个個]?工作|[不停止]上班|无需补班|不[补補]班/i;

const MAX_LABEL_LENGTH = 2000;

export function isOnWeekend([first, last]: Run): boolean {
  return last - first < 2 && weekdayOf(first) % 6 === 0 && weekdayOf(last) % 6 === 0;
}

/** A label may hold a name and a mark: `National Day (working)`. */
export function cluesIn(label: string, onWeekend: boolean): Clue[] {
  return label.split(/[()（）【】[\]:：]| [-–—] /).flatMap((part) => {
    const says = meaningOf(part.trim(), onWeekend);
    return says ? [{ text: label, says }] : [];
  });
}

function meaningOf(words: string, onWeekend: boolean): Clue['says'] | null {
  if (OFF.test(words)) return 'off';
  if (DENIAL.test(words)) return null;
  if (WORKING.test(words)) return 'working';
  if (WORKING_IN_CHINESE.test(words)) return OTHER_DAYS.test(words) ? 'perhaps working' : 'working';
  if (onWeekend && SWAP.test(words)) return 'working';
  return MENTION.test(words) || PART_OF_DAY.test(words) ? 'perhaps working' : null;
}

/** A date is a holiday if nothing speaks of work, and a working day if something says so and nothing denies it. */
export function verdictOf(clues: Clue[]): Verdict {
  const said = new Set(clues.map(({ says }) => says));
  if (!said.has('working') && !said.has('perhaps working')) return { working: false };
  if (said.has('working') && !said.has('off')) return { working: true };
  return { label: [...new Set(clues.map(({ text }) => text))].join(', ').slice(0, MAX_LABEL_LENGTH) };
}
