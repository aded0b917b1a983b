import { type Message, msg, sentences } from '../messages/message';
import { Refusal } from '../refusal';
import { hasPartOfDate, type Run } from './dates-in-text';
import type { Entry, Verdict } from './entry';
import { isOnWeekend } from './labels';

export const YES = /^(yes|y|true|t|1|2|x|是)$/i;
export const NO = /^(no|n|false|f|0|否)$/i;
/** A heading over dates on which people work. */
export const DAYS_WORKED =
  /((?<!non[- ])\b(work(ing)?|business|make-?up) ?da(y|te)s?( date)?|[补補上]班(日期?)?|(?<!非)工作日)( \d{4})?$/i;

/** What one line or row holds. */
export interface Reading {
  entries: Omit<Entry, 'line'>[];
  skipped?: Message;
}

export function refusePart(text: string): never {
  const cure = /^\W*\d{5}\b/.test(text) ? msg('spreadsheet_day_number') : msg('write_date_like');
  throw new Refusal('invalid', sentences(msg('no_whole_date', { text: text.slice(0, 80) }), cure));
}

export function withoutDate(text: string): Reading {
  if (hasPartOfDate(text)) refusePart(text);
  return { entries: [], skipped: /[\p{L}\d]/u.test(text) ? msg('skipped_no_date') : undefined };
}

/** One line may have very many dates and labels, so it is judged at most once for weekends and once for the rest. */
export function entriesOf(runs: Run[], name: string, judge: (onWeekend: boolean) => Verdict): Reading {
  const verdicts = new Map(
    [...new Set(runs.map(isOnWeekend))].map((onWeekend) => [onWeekend, judge(onWeekend)]),
  );
  return {
    entries: runs.map((run) => ({
      first: run[0],
      last: run[1],
      name,
      verdict: verdicts.get(isOnWeekend(run))!,
    })),
  };
}
