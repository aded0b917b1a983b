import { about, type Message } from '@daywheel/core/messages/message';
import type { Problem } from '@daywheel/core/refusal';
import { once } from 'es-toolkit/function/once';
import type { Candidate } from '../candidates';
import { problemOf } from '../problems';
import type { PublishRequest } from '../request';
import type { requiredIn } from '../required-tasks';
import { type Lookup, rulesOf } from '../upstream-lookup';

/** Nobody reads more notes on old names than this. */
const MOST_NAME_NOTES = 50;

/** A note for each old name that these tasks use, with the new one. */
export function notesOnNames(
  { oldNames, meaningOf, offersOf }: Lookup,
  candidates: Candidate[],
  required: ReturnType<typeof requiredIn>,
  files: PublishRequest['files'],
): Problem[] {
  const noteOn = (reference: string, dependent?: Candidate): Message[] => {
    const meaning = meaningOf(reference, dependent);
    const note = meaning && oldNames.noteOn(reference, meaning);
    return note ? [note] : [];
  };
  const notes: Problem[] = required.flatMap(({ reference, ...place }) =>
    noteOn(reference).map((message) => ({ ...place, message: about('require>', message) })),
  );
  for (const task of candidates.filter((candidate) => rulesOf(candidate).length > 0)) {
    if (notes.length >= MOST_NAME_NOTES) break;
    const messages = [
      ...rulesOf(task).flatMap((rule) => (rule.task ? noteOn(rule.task, task) : [])),
      ...oldNames.notesOnValues(
        task,
        once(() => offersOf(task)),
        files,
      ),
    ];
    for (const message of messages) notes.push(problemOf(task, about(task.name, message)));
  }
  return notes.slice(0, MOST_NAME_NOTES);
}
