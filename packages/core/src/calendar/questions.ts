import { groupBy } from '../group-by';
import { MAX_PROBLEMS } from '../limits';
import { type Message, msg } from '../messages/message';
import { Refusal } from '../refusal';
import { dateOfDay } from '../time/date';
import type { Entry } from './entry';

export const MEANINGS = ['holiday', 'working', 'leave_out'] as const;
export type Meaning = (typeof MEANINGS)[number];

/** The rows or events with one label, which may or may not make them working days. */
export interface Question {
  label: string;
  count: number;
  /** Of the first of them. */
  date: string;
  name: string;
  line?: number;
}

export interface Answer {
  label: string;
  meaning: Meaning;
}

export function describeQuestion({ label, count, date, name }: Question): Message {
  const example = [date, label.includes(name) ? '' : name].join(' ').trim();
  return msg('label_with_example', { label, example, more: count - 1 });
}

export class UnclearDays extends Refusal {
  constructor(readonly questions: Question[]) {
    super(
      'invalid',
      msg('days_unclear'),
      questions.map((question) => ({
        line: question.line,
        message: msg('label_unclear', { label: describeQuestion(question) }),
      })),
    );
  }
}

export type SettledEntry = Omit<Entry, 'verdict'> & { working: boolean };

/** Throws the questions that are still open. */
export function settle(entries: Entry[], answers: Answer[]): SettledEntry[] {
  const meanings = new Map(answers.map(({ label, meaning }) => [label.toLowerCase(), meaning]));
  const settled: SettledEntry[] = [];
  const open: (Entry & { label: string })[] = [];
  for (const entry of entries) {
    const { verdict } = entry;
    if ('working' in verdict) {
      settled.push({ ...entry, ...verdict });
      continue;
    }
    const meaning = meanings.get(verdict.label.toLowerCase());
    if (!meaning) open.push({ ...entry, ...verdict });
    else if (meaning !== 'leave_out') settled.push({ ...entry, working: meaning === 'working' });
  }
  if (open.length === 0) return settled;
  const groups = groupBy(open, ({ label }) => label.toLowerCase()).slice(0, MAX_PROBLEMS);
  throw new UnclearDays(
    groups.map((group) => {
      const [{ label, first, name, line }] = group;
      return { label, count: group.length, date: dateOfDay(first), name, line };
    }),
  );
}
