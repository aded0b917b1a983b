import type { CalendarDay } from '@daywheel/core/calendar/calendar';
import {
  type Answer,
  describeQuestion,
  type Meaning,
  MEANINGS,
  type Question,
  UnclearDays,
} from '@daywheel/core/calendar/questions';
import { Refusal } from '@daywheel/core/refusal';
import { ask } from '../client/ask';
import { printError } from '../client/printable';
import { type FileFlags, readCalendarFile } from './read-file';

export interface MeaningFlags {
  asHoliday?: string[];
  asWorking?: string[];
  leaveOut?: string[];
}

/** Reads a file of holidays. What is unclear in it, and no flag settles, is asked on the terminal. */
export async function readAndAsk(
  file: string,
  flags: FileFlags & MeaningFlags & { yes?: boolean },
): Promise<CalendarDay[]> {
  const labels = { holiday: flags.asHoliday, working: flags.asWorking, leave_out: flags.leaveOut };
  const answers: Answer[] = MEANINGS.flatMap((meaning) =>
    (labels[meaning] ?? []).map((label) => ({ label, meaning })),
  );
  for (;;) {
    try {
      return readCalendarFile(file, flags, answers);
    } catch (error) {
      if (!(error instanceof UnclearDays)) throw error;
      if (flags.yes || !process.stdin.isTTY) {
        const cure = 'Give each quoted label to --as-holiday, --as-working or --leave-out.';
        throw new Refusal('invalid', `${error.message} ${cure}`, error.problems);
      }
      for (const question of error.questions)
        answers.push({ label: question.label, meaning: await askMeaning(question) });
    }
  }
}

async function askMeaning(question: Question): Promise<Meaning> {
  printError(`What does ${describeQuestion(question)} mean?`);
  for (;;) {
    const typed = await ask('[h]oliday, [w]orking day, or [l]eave it out: ');
    if (typed === null) throw new Refusal('invalid', 'Nothing was changed.');
    const meaning = MEANINGS.find(([initial]) => initial === typed[0]?.toLowerCase());
    if (meaning) return meaning;
  }
}
