import type { Problem } from '../refusal';
import { misreadingOf } from '../schedule/cron-misreadings';
import { settingAt } from './problems';
import type { TaskDefinition } from './task';

/** A file that a task names, with its path from the project's root. Refuses one that is not there. */
export type ReadTaskFile = (name: string) => { path: string; text: string };

/** What is wrong with one setting. With `file`, the fault is in the file that the setting names. */
export interface Fault extends Pick<Problem, 'message' | 'file' | 'line'> {
  path: (string | number)[];
}

type Check = (definition: TaskDefinition, read?: ReadTaskFile) => Fault[];

/** A workflow's cron is read as Digdag reads it. */
function cronFaults({ schedule, workflow }: TaskDefinition): Fault[] {
  const message = schedule?.cron && !workflow && misreadingOf(schedule.cron);
  return message ? [{ path: ['schedule', 'cron'], message }] : [];
}

const CHECKS: Check[] = [cronFaults];

/**
 * What keeps a well-formed definition from being published. The schema cannot refuse these,
 * because a draft that has them can still be saved, and a stored version that has them keeps running.
 */
export function publishingFaults(definition: TaskDefinition, read?: ReadTaskFile): Fault[] {
  return CHECKS.flatMap((check) => check(definition, read));
}

/** A problem that names its setting, unless it has a file of its own. */
export function problemOfFault({ path, message, file, line }: Fault): Problem {
  if (file) return { path, message, file, line };
  return { path, message: `${settingAt(path)}${line ? `, line ${line}` : ''}: ${message}` };
}
