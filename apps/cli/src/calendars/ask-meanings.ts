import type { CalendarDay } from '@daywheel/core/calendar/calendar';
import {
  type Answer,
  describeQuestion,
  type Meaning,
  MEANINGS,
  type Question,
  UnclearDays,
} from '@daywheel/core/calendar/questions';
import { msg, sentences } from '@daywheel/core/messages/message';
import { Refusal } from '@daywheel/core/refusal';
import { ask } from '../client/ask';
import { printError } from '../client/printable';
import { t } from '../language';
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
        const cure = msg('label_flags_hint');
        throw new Refusal('invalid', sentences(error.detail, cure), error.problems);
      }
      for (const question of error.questions)
        answers.push({ label: question.label, meaning: await askMeaning(question) });
    }
  }
}

async function askMeaning(question: Question): Promise<Meaning> {
  printError(t('ask_label', { label: describeQuestion(question) }));
  for (;;) {
    const typed = await ask(t('label_choices'));
    if (typed === null) throw new Refusal('invalid', msg('nothing_was_changed'));
    const meaning = MEANINGS.find(([initial]) => initial === typed[0]?.toLowerCase());
    if (meaning) return meaning;
  }
}
