import { ApiError } from '@daywheel/core/api/client';
import type { Message } from '@daywheel/core/messages/message';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import { printError } from './client/printable';
import { say, t } from './language';

/** Those from the server are translated already. */
type Told = Omit<Problem, 'message'> & { message: Message | string };

/** `file:line: message`, the form that editors and terminals link to. */
function formatProblem({ file, line, message }: Told): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return place ? `${place}: ${say(message)}` : say(message);
}

export function reportNotes(notes: Told[]): void {
  for (const note of notes) printError(`${t('note')}: ${formatProblem(note)}`);
}

/** A refusal is printed as its message. Any other error is a bug, and is printed with its stack. */
export function reportFailure(error: unknown): void {
  if (!(error instanceof Refusal || error instanceof ApiError)) return console.error(error);
  const detail = error instanceof Refusal ? say(error.detail) : error.message;
  printError(`daywheel: ${detail}`);
  for (const line of error.problems.map(formatProblem)) {
    if (line !== detail) printError(`  ${line}`);
  }
}
