import { ApiError } from '@daywheel/core/api/client';
import { type Problem, Refusal } from '@daywheel/core/refusal';
import { printError } from './client/printable';

/** `file:line: message`, the form that editors and terminals link to. */
function formatProblem({ file, line, message }: Problem): string {
  const place = [file, line].filter((part) => part !== undefined).join(':');
  return place ? `${place}: ${message}` : message;
}

export function reportNotes(notes: Problem[]): void {
  for (const note of notes) printError(`note: ${formatProblem(note)}`);
}

/** A refusal is told in the user's terms. Anything else is our fault, and keeps its stack. */
export function reportFailure(error: unknown): void {
  if (!(error instanceof Refusal || error instanceof ApiError)) return console.error(error);
  printError(`daywheel: ${error.message}`);
  for (const line of error.problems.map(formatProblem)) {
    if (line !== error.message) printError(`  ${line}`);
  }
}
