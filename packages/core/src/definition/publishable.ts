import { MAX_PROBLEMS } from '../limits';
import { misreadingOf } from '../schedule/cron-misreadings';
import type { Fault, ReadTaskFile } from './fault';
import { placeholderFaults } from './placeholder-faults';
import type { TaskDefinition } from './task';

type Check = (definition: TaskDefinition, read?: ReadTaskFile) => Fault[];

/** A workflow's cron is read as Digdag reads it. */
function cronFaults({ schedule, workflow }: TaskDefinition): Fault[] {
  const message = schedule?.cron && !workflow && misreadingOf(schedule.cron);
  return message ? [{ path: ['schedule', 'cron'], message }] : [];
}

const CHECKS: Check[] = [cronFaults, placeholderFaults];

/**
 * What keeps a well-formed definition from being published. The schema cannot refuse these,
 * because a draft that has them can still be saved, and a stored version that has them keeps running.
 */
export function publishingFaults(definition: TaskDefinition, read?: ReadTaskFile): Fault[] {
  return CHECKS.flatMap((check) => check(definition, read)).slice(0, MAX_PROBLEMS);
}
