import { weekdayOf } from '../time/date';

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

const OFF = /non[-_ ]?(work|business)|not? (a )?work|非工作|[不停止]上班|无需补班|不[补補]班/i;
const WORKING =
  /[补補上]班|工作日|(^|[\s(（【[])班($|[\s)）】\]])|\b(work(ing)?|business|make-?up)[-_ ]?days?\b|^work(ing)?\b/i;

/** Whether a label such as `春节 补班` or `Working day` marks the day as one on which people work. */
export function marksWorkingDay(label: string, day: number): boolean {
  if (OFF.test(label)) return false;
  // 调休 names both ends of a swap: the day off, and the weekend day that pays for it.
  const paysForDayOff = /[调調]休/.test(label) && !/放假|休息/.test(label) && weekdayOf(day) % 6 === 0;
  return paysForDayOff || WORKING.test(label);
}
