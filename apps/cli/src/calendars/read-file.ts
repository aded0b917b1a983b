import { readFileSync, statSync } from 'node:fs';
import type { CalendarDay } from '@daywheel/core/calendar/calendar';
import { readDays } from '@daywheel/core/calendar/read-days';
import { MAX_FILE_BYTES } from '@daywheel/core/limits';
import { Refusal } from '@daywheel/core/refusal';
import type { DateOrder } from '@daywheel/core/time/date';
import { reportNotes } from '../report-failure';

export interface FileFlags {
  encoding?: string;
  dateOrder?: DateOrder;
}

/** Reads a file of holidays, and prints the notes on it. */
export function readCalendarFile(file: string, { encoding, dateOrder }: FileFlags = {}): CalendarDay[] {
  try {
    if (statSync(file).size > MAX_FILE_BYTES)
      throw new Refusal('too_large', 'This is too large for a list of holidays.');
    const { days, notes } = readDays(
      new TextDecoder(encoding).decode(readFileSync(file)),
      Date.now(),
      dateOrder,
    );
    reportNotes(notes.map((message) => ({ file, message })));
    return days;
  } catch (error) {
    if (error instanceof Refusal) {
      const problems = error.problems.map((problem) => ({ ...problem, file }));
      throw new Refusal(error.kind, `${file}: ${error.message}`, problems);
    }
    throw new Refusal('invalid', `Cannot read ${file}: ${(error as Error).message}.`);
  }
}
