import { about, type Message } from '../messages/message';
import { type Problem, Refusal } from '../refusal';
import { settingAt } from './problems';

/** A file that a task names, with its path from the project's root. Refuses one that is not there. */
export type ReadTaskFile = (name: string) => { path: string; text: string };

/** Gives the refusal in place of throwing it, and nothing if there are no files to read. */
export function tryToRead(
  read: ReadTaskFile | undefined,
  name: string,
): ReturnType<ReadTaskFile> | Refusal | undefined {
  try {
    return read?.(name);
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** What is wrong with one setting. With `file`, the fault is in a file that the setting names. */
export interface Fault extends Pick<Problem, 'file'> {
  message: Message;
  path: (string | number)[];
  /** The setting's text or the file's, up to and including the first character at fault. */
  upTo?: string;
}

/** Counted in the setting's text, or in the file. */
export function lineOf({ upTo = '' }: Fault): number {
  return upTo.split('\n').length;
}

/** A problem with its own file and line, or else one that names its setting. */
export function problemOfFault(fault: Fault): Problem {
  const { path, message, file } = fault;
  return file
    ? { path, message, file, line: lineOf(fault) }
    : { path, message: about(settingAt(path), message) };
}
