import { FIRST_YEAR, MAX_CALENDAR_DAYS, MAX_CALENDAR_FILE_LENGTH, MAX_NAME_LENGTH } from '../limits';
import { type Message, msg, sentences } from '../messages/message';
import { Refusal } from '../refusal';
import { dateOfDay } from '../time/date';
import type { DateOrder } from '../time/date-order';
import { type CalendarDay, mergeDays } from './calendar';
import { readIcs } from './ics';
import { type Answer, settle, type SettledEntry } from './questions';
import { readTable } from './table';

export interface DaysRead {
  days: CalendarDay[];
  notes: Message[];
}

const SKIPPED_SHOWN = 5;
const ENDLESS_WORK_DAYS = 14;
/** Full-width digits, letters and signs, and the spaces that come with pasted text. */
const WIDE = /[\uFF01-\uFF5E\u3000\u00A0\u202F]/g;

/** The holidays and extra working days in an ICS file, a CSV table or typed lines. Throws `UnclearDays` for answers that it lacks. */
export function readDays(file: string, now: number, order?: DateOrder, answers: Answer[] = []): DaysRead {
  if (file.length > MAX_CALENDAR_FILE_LENGTH) {
    throw new Refusal('too_large', msg('holiday_file_too_long', { limit: MAX_CALENDAR_FILE_LENGTH }));
  }
  // With its labels garbled, an extra working day would be taken for a holiday.
  if (file.includes('\uFFFD') || file.includes('\0')) {
    throw new Refusal('invalid', msg('holiday_file_not_utf8'));
  }
  const text = file.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  // Read line by line, such a file would give its dates without what it says of them.
  if (/^\s*(\{|\[\s*\{|<)|^[- ]*"?date"?: /im.test(text.slice(0, 1000))) {
    throw new Refusal('invalid', msg('holiday_file_format'));
  }
  const {
    entries,
    skipped,
    notes = [],
  } = /^\s*BEGIN:VCALENDAR/i.test(text)
    ? readIcs(text.trim(), new Date(now).getUTCFullYear())
    : readTable(
        text.replace(WIDE, (character) => character.normalize('NFKC')),
        order,
      );

  if (skipped.length > 0) {
    notes.push(
      msg('entries_left_out', {
        shown: skipped.slice(0, SKIPPED_SHOWN),
        more: Math.max(0, skipped.length - SKIPPED_SHOWN),
      }),
    );
  }
  if (entries.some(({ first }) => first < 0))
    notes.push(msg('early_dates_left_out', { firstYear: FIRST_YEAR }));
  const days = daysOf(settle(entries, answers));
  if (days.length === 0) throw new Refusal('invalid', sentences(msg('no_dates_found'), ...notes));
  return { days, notes };
}

function daysOf(entries: SettledEntry[]): CalendarDay[] {
  const days = new Map<number, CalendarDay>();
  let listed = 0;
  for (const { first, last, working, name, line } of entries) {
    const refuse = (message: Message): never => {
      throw new Refusal('invalid', msg('dates_unreadable'), [{ line, message }]);
    };
    if (last < first) refuse(msg('date_range_reversed', { date: dateOfDay(first) }));
    listed += last - first + 1;
    if (listed > 2 * MAX_CALENDAR_DAYS)
      throw new Refusal('too_large', msg('calendar_too_many_dates', { limit: MAX_CALENDAR_DAYS }));
    for (let day = Math.max(first, 0); day <= last; day++) {
      const date = dateOfDay(day);
      if (days.get(day)?.working === !working) refuse(msg('date_both_kinds', { date }));
      if (!days.has(day))
        days.set(day, {
          date,
          working,
          name: Array.from(name.slice(0, MAX_NAME_LENGTH))
            .slice(0, MAX_NAME_LENGTH / 2)
            .join(''),
        });
    }
  }
  refuseEndlessWork(days);
  return mergeDays([...days.values()]);
}

/** A table that lists every date marks weekends as "not a holiday" too, which would turn them into working days. */
function refuseEndlessWork(days: Map<number, CalendarDay>): void {
  for (const [first, { date }] of days) {
    let length = 0;
    while (length < ENDLESS_WORK_DAYS && days.get(first + length)?.working) length++;
    if (length < ENDLESS_WORK_DAYS) continue;
    throw new Refusal('invalid', msg('endless_working_days', { date, count: length }));
  }
}
