import { FIRST_YEAR } from '../limits';
import { msg } from '../messages/message';
import { Refusal } from '../refusal';
import { dayNumber, parseDate } from '../time/date';
import type { DateOrder } from '../time/date-order';

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}';
const DAY_OF_MONTH = String.raw`\d\d?(?:st|nd|rd|th)?`;
/** As spreadsheets write dates: 1-Jan-27 and 1/25/27. */
const SHORT_YEAR = [
  String.raw`\d\d?[-/]${MONTH}[-/]\d\d`,
  ...['-', '/', '[.]'].map((sign) => String.raw`(?<!\d${sign})\d\d?${sign}\d\d?${sign}\d\d(?!${sign}\d)`),
].join('|');
const WITH_SHORT_YEAR = new RegExp(`^(${SHORT_YEAR})$`, 'i');
const FORMS = [
  String.raw`\d{4} ?[-/.年] ?\d\d? ?[-/.月] ?\d\d?(?: ?[日号])?`,
  String.raw`\d\d?[-/.]\d\d?[-/.]\d{4}`,
  String.raw`\d{8}`,
  String.raw`${DAY_OF_MONTH}[-/. ]{1,2}${MONTH}[-/., ]{1,2}\d{4}`,
  String.raw`${MONTH}[-/. ]{1,2}${DAY_OF_MONTH}[-/., ]{1,2}\d{4}`,
  SHORT_YEAR,
];
/** Spreadsheets and databases add a time of midnight. */
const MIDNIGHT = String.raw`(?:[T ](?:0?0:00(?::00)?(?:\.0+)?(?:Z|[-+]\d\d:\d\d)?|12:00(?::00)? AM))?`;
const DATE = new RegExp(String.raw`(?<!\d)(${FORMS.join('|')})(?!\d)${MIDNIGHT}`, 'i');
const RANGE_SIGN = /^\s*(\.{2,3}|[-–—~〜]{1,2}|to|through|until|至|到)\s*$/i;
/** What is left of a date that lacks its year, or of a range whose end is cut short. */
const PART_OF_DATE = new RegExp(
  String.raw`\d[-/.月]\d|\b${MONTH}\.? ?\d\d?\b|\b${DAY_OF_MONTH}[- ]${MONTH}\b|(\.\.|[~至到])\s*\d|^\s*[-–—]\s*\d|^\W*\d{5}\b`,
  'i',
);

export function hasDate(text: string): boolean {
  return DATE.test(text);
}

export function hasPartOfDate(text: string): boolean {
  return PART_OF_DATE.test(text);
}

/** The order that a file's own dates prove: 25/12/2027 shows that 1/5/2027 is in May. */
export function provenOrder(text: string): DateOrder | undefined {
  const dates = [...text.matchAll(/(?<![\d/.-])(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)(?!\d)/g)];
  // 25/12/27 proves nothing, since it may have the year first.
  const dayFirst = dates.some(([, first, , year]) => Number(first) > 12 && year?.length === 4);
  const monthFirst = dates.some(([, , second]) => Number(second) > 12);
  if (dayFirst === monthFirst) return undefined;
  return dayFirst ? 'day_first' : 'month_first';
}

export type Run = [first: number, last: number];

/** The dates and ranges of dates in a text, and the text around them. */
export function runsIn(text: string, order?: DateOrder): { runs: Run[]; rest: string } {
  const pieces = text.split(DATE);
  const runs: Run[] = [];
  const rest = [pieces[0]];
  for (let index = 1; index < pieces.length; index += 2) {
    const first = dayOf(pieces[index] ?? '', order);
    const isRange = index + 2 < pieces.length && RANGE_SIGN.test(pieces[index + 1] ?? '');
    if (isRange) index += 2;
    runs.push([first, isRange ? dayOf(pieces[index] ?? '', order) : first]);
    rest.push(pieces[index + 1]);
  }
  // A name may be a date, as "4th July" is; a cut-off range or a bare number is no name.
  if (
    runs.length > 0 &&
    rest.some((piece = '') => /^\s*(\.\.|[-–—~至到、]|to )\s*\d[-\d/.月日]*(?![\da-z])/i.test(piece))
  ) {
    throw new Refusal('invalid', msg('dates_not_in_full', { text: text.slice(0, 80) }));
  }
  return { runs, rest: rest.join(' ') };
}

/** Official lists reach back further than schedules do. All such dates come out as the day before the first. */
function dayOf(text: string, order?: DateOrder): number {
  if (Number(/19\d\d/.exec(text.slice(0, 4))?.[0]) < FIRST_YEAR) return -1;
  return dayNumber(parseDate(WITH_SHORT_YEAR.test(text) ? withCentury(text, order) : text, order));
}

function withCentury(text: string, order?: DateOrder): string {
  if (!order && !/[a-z]/i.test(text)) {
    throw new Refusal('invalid', msg('short_date_unclear', { text }));
  }
  return text.replace(/\d\d$/, (year) => `${Number(year) < FIRST_YEAR % 100 ? 20 : 19}${year}`);
}
