import { weekdayOf } from '../time/date';
import type { Run } from './dates-in-text';

/** One event or row of a file of holidays: a run of days, both ends included. */
export interface Entry {
  first: number;
  last: number;
  working: boolean;
  name: string;
  line?: number;
}

export interface Entries {
  entries: Entry[];
  /** What was passed over, in a few words each. */
  skipped: string[];
}

const OFF =
  /non[-_ ]?(work|business)|not? (a )?work|(next|following|previous|preceding) (work|business)|[非下上前]一?[个個]?工作|[不停止]上班|无需补班|不[补補]班/i;
const WORKING =
  /[补補上]班|工作日|(^|[\s(（【[])班($|[\s)）】\]])|\b(work(ing)?|business|make-?up)[-_ ]?days?\b|^work(ing)?\b|\bworking\W*$|(^|\()(open|work|worked)($|\))/i;

/** Whether a label such as `春节 补班` or `Working day` marks these days as ones on which people work. */
export function marksWorkingDays(label: string, [first, last]: Run): boolean {
  if (OFF.test(label)) return false;
  // 调休 names both ends of a swap: the days off, and the weekend day that pays for them.
  const isWeekend = last - first < 2 && weekdayOf(first) % 6 === 0 && weekdayOf(last) % 6 === 0;
  const paysForDayOff = /[调調]休/.test(label) && !/放假|休息/.test(label) && isWeekend;
  return paysForDayOff || WORKING.test(label);
}
