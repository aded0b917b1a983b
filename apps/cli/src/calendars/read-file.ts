import { readFileSync, statSync } from 'node:fs';
import type { CalendarDay } from '@daywheel/core/calendar/calendar';
import type { Answer } from '@daywheel/core/calendar/questions';
import { readDays } from '@daywheel/core/calendar/read-days';
import { MAX_FILE_BYTES } from '@daywheel/core/limits';
import { about, msg } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import type { DateOrder } from '@daywheel/core/time/date-order';
import { reportNotes } from '../report-failure';

export interface FileFlags {
  encoding?: string;
  dateOrder?: DateOrder;
}

/** Reads a file of holidays, and prints the notes on it. */
export function readCalendarFile(
  file: string,
  { encoding, dateOrder }: FileFlags = {},
  answers: Answer[] = [],
): CalendarDay[] {
  try {
    if (statSync(file).size > MAX_FILE_BYTES) throw new Refusal('too_large', msg('holiday_file_too_large'));
    const { days, notes } = readDays(
      new TextDecoder(encoding).decode(readFileSync(file)),
      Date.now(),
      dateOrder,
      answers,
    );
    reportNotes(notes.map((message) => ({ file, message })));
    return days;
  } catch (error) {
    if (error instanceof Refusal) {
      error.detail = about(file, error.detail);
      for (const problem of error.problems) problem.file = file;
      throw error;
    }
    throw new Refusal('invalid', msg('file_unreadable', { file, cause: (error as Error).message }));
  }
}
